#pragma once

#include <QWidget>

#include "gpu/model/scenario.h"

class QComboBox;
class QGridLayout;
class QLabel;
class QLineEdit;

namespace gridlens::ui {

class Workspace;

/// The form for the kernel's arguments, made from its signature.
class ArgumentsPanel : public QWidget {
    Q_OBJECT

public:
    explicit ArgumentsPanel(Workspace& workspace, QWidget* parent = nullptr);

private:
    struct Row {
        Parameter parameter;  ///< Without a name, it stands for the dynamic shared memory.
        QLineEdit* value;
        QLabel* remark;
    };

    void refresh();
    void refresh_kernels();
    void rebuild(const Signature& parameters);
    void add_row(const Parameter& parameter);
    void take_value(const Row& row);

    Workspace& workspace_;
    QComboBox* kernel_;
    QWidget* form_ = nullptr;
    QGridLayout* grid_ = nullptr;
    Signature shown_;
    std::vector<Row> rows_;
};

}  // namespace gridlens::ui
