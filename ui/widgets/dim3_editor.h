#pragma once

#include <QSpinBox>
#include <array>

#include "gpu/model/launch.h"

namespace gridlens::ui {

/// Edits the x, y and z of a block or a grid. It accepts illegal sizes too, so that gridlens can explain why they fail.
class Dim3Editor : public QWidget {
    Q_OBJECT

public:
    /// `name` is the CUDA variable, such as `blockDim`.
    explicit Dim3Editor(const QString& name, QWidget* parent = nullptr);

    /// Does not emit `edited`.
    void set_value(Dim3 value);

Q_SIGNALS:
    void edited(gridlens::Dim3 value);

private:
    std::array<QSpinBox*, 3> fields_{};
    Dim3 value_;
};

}  // namespace gridlens::ui
