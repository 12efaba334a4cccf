#pragma once

#include <QWidget>

#include "gpu/lower/kernel.h"
#include "gpu/model/scenario.h"

class QComboBox;
class QGridLayout;
class QLabel;
class QLineEdit;

namespace gridlens::ui {

class RunModel;
class ScenarioModel;

/// The form for the kernel's arguments, made from its signature.
class ArgumentsPanel : public QWidget {
    Q_OBJECT

public:
    struct Models {
        ScenarioModel& scenario;
        RunModel& run;
    };

    explicit ArgumentsPanel(const Models& models, QWidget* parent = nullptr);

private:
    struct Row {
        Parameter parameter;  ///< Without a name, it stands for the dynamic shared memory.
        QLineEdit* value;
        QLabel* remark;
    };

    /// The `Parameter::place` of a row that stands for a `__constant__` or `__device__` variable.
    static constexpr std::size_t no_place = SIZE_MAX;

    /// Null for a real parameter.
    [[nodiscard]] const KernelVariable* variable_named(const Parameter& parameter) const;
    void show_variable(const Row& row);
    void refresh();
    void refresh_kernels();
    void rebuild(const Signature& parameters);
    void add_row(const Parameter& parameter);
    void take_value(const Row& row);

    Models models_;
    QComboBox* kernel_;
    QWidget* form_ = nullptr;
    QGridLayout* grid_ = nullptr;
    Signature shown_;
    std::vector<KernelVariable> variables_;
    std::vector<Row> rows_;
};

}  // namespace gridlens::ui
