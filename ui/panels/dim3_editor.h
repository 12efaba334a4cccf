#pragma once

#include <QSpinBox>
#include <array>

#include "gpu/model/launch.h"

namespace gridlens::ui {

/// x, y and z by typing, wheel or arrow keys. It takes illegal sizes too, so that they can be explained.
class Dim3Editor : public QWidget {
    Q_OBJECT

public:
    /// `name` is the CUDA variable, such as `blockDim`.
    explicit Dim3Editor(const QString& name, QWidget* parent = nullptr);

    /// Emits nothing.
    void set_value(Dim3 value);

Q_SIGNALS:
    void edited(gridlens::Dim3 value);

private:
    std::array<QSpinBox*, 3> fields_{};
    Dim3 value_;
};

}  // namespace gridlens::ui
