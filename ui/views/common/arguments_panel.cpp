#include "ui/views/common/arguments_panel.h"

#include <QComboBox>
#include <QGridLayout>
#include <QLineEdit>
#include <QPushButton>
#include <algorithm>

#include "gpu/lower/compiled_kernel.h"
#include "gpu/run/argument_binder.h"
#include "gpu/source/outline.h"
#include "ui/files/launch_request.h"
#include "ui/files/typed_data.h"
#include "ui/session/run_model.h"
#include "ui/session/scenario_model.h"
#include "ui/views/common/buffer_menu.h"
#include "ui/widgets/basics.h"
#include "ui/wording/errors.h"
#include "ui/wording/quantities.h"

namespace gridlens::ui {

ArgumentsPanel::ArgumentsPanel(const Models& models, QWidget* parent)
    : QWidget(parent), models_(models), kernel_(new QComboBox) {
    setObjectName("arguments");
    kernel_->setAccessibleName(tr("Kernel"));
    kernel_->setToolTip(tr("The kernel to launch. Type a template's arguments here, and press Enter."));
    kernel_->setEditable(true);
    kernel_->setInsertPolicy(QComboBox::NoInsert);
    kernel_->setCompleter(nullptr);
    kernel_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(4);
    column->addWidget(kernel_);
    const auto choose = [this] { models_.scenario.choose_kernel(kernel_->currentText().trimmed().toStdString()); };
    connect(kernel_, &QComboBox::activated, this, choose);
    connect(kernel_->lineEdit(), &QLineEdit::returnPressed, this, choose);
    connect(&models.scenario, &ScenarioModel::changed, this, &ArgumentsPanel::refresh);
    connect(&models.run, &RunModel::outcome_changed, this, &ArgumentsPanel::refresh);
    connect(&models.run, &RunModel::outcome_changed, this, &ArgumentsPanel::refresh_kernels);
}

void ArgumentsPanel::refresh_kernels() {
    const Scenario& scenario = models_.scenario.current();
    kernel_->clear();
    // The compiler's list is preferred, because it includes kernels in namespaces, headers and macros. It is missing if
    // the chosen kernel did not compile.
    const Outcome* outcome = models_.run.outcome();
    for (const std::string& name : outcome != nullptr
                                       ? outcome->kernel->kernels_in_file
                                       : source::Outline(models_.scenario.draft().text).names_of(source::Item::Kernel))
        kernel_->addItem(wording::text(name));
    kernel_->setEditText(wording::text(scenario.kernel));
    kernel_->setVisible(kernel_->count() > 1 || scenario.kernel.ends_with('>'));
    set_role(kernel_, scenario.guesses.template_arguments ? "guessed" : "");
}

void ArgumentsPanel::rebuild(const Signature& parameters) {
    shown_ = parameters;
    rows_.clear();
    // The old form is deleted later, because one of its own menus or fields may have triggered this call.
    if (form_ != nullptr) {
        form_->hide();
        form_->setParent(nullptr);
        form_->deleteLater();
    }
    form_ = new QWidget;
    grid_ = new QGridLayout(form_);
    grid_->setContentsMargins({});
    grid_->setSpacing(3);
    grid_->setColumnStretch(1, 1);
    layout()->addWidget(form_);
    for (const Parameter& parameter : parameters) add_row(parameter);
    if (parameters.empty()) grid_->addWidget(make_label(tr("This kernel has no parameters."), "muted"), 0, 0);
}

void ArgumentsPanel::add_row(const Parameter& parameter) {
    const int line = static_cast<int>(rows_.size());
    const Row row = rows_.emplace_back(Row{parameter, new QLineEdit, make_label({}, "muted")});
    const QString name =
        parameter.name.empty() ? tr("shared bytes") : wording::as_written(wording::text(parameter.name));
    QLabel* label = make_label(fontMetrics().elidedText(name, Qt::ElideMiddle, em(this, 7)));
    label->setToolTip(
        (wording::text(parameter.type.name + (parameter.is_pointer ? "* " : " ")) + name).toHtmlEscaped());
    row.value->setAccessibleName(name);
    row.value->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    grid_->addWidget(label, line, 0);
    grid_->addWidget(row.value, line, 1);
    grid_->addWidget(row.remark, line, 2);
    // A buffer's shape is taken only when editing ends. A half-typed shape is valid too, and would stop the buffer from
    // following the size arguments.
    if (parameter.is_pointer)
        connect(row.value, &QLineEdit::editingFinished, this, [this, row] { take_value(row); });
    else
        connect(row.value, &QLineEdit::textEdited, this, [this, row] { take_value(row); });
    if (!parameter.is_pointer || variable_named(parameter) != nullptr) return;
    auto* more = new QPushButton(QStringLiteral("▾"));
    set_role(more, "small-tool");
    more->setAccessibleName(tr("Data of %1").arg(name));
    more->setToolTip(tr("Fill, load, save, or show as a picture"));
    more->setMenu(new BufferMenu({models_.scenario, models_.run}, parameter, more));
    grid_->addWidget(more, line, 3);
}

const KernelVariable* ArgumentsPanel::variable_named(const Parameter& parameter) const {
    const auto found = std::ranges::find(variables_, parameter.name, &KernelVariable::name);
    return parameter.place == no_place && found != variables_.end() ? &*found : nullptr;
}

void ArgumentsPanel::show_variable(const Row& row) {
    const std::map<std::string, BufferSpec>& given = models_.scenario.current().variables;
    const auto found = given.find(row.parameter.name);
    if (!(row.value->hasFocus() && row.value->isModified()))
        row.value->setText(found != given.end() ? wording::text(files::variable_text(found->second)) : QString());
    set_role(row.value, "");
    row.value->setPlaceholderText(tr("as in the code"));
    row.value->setToolTip(tr("Type its values, such as [1,2,1]"));
}

void ArgumentsPanel::take_value(const Row& row) {
    const std::string& name = row.parameter.name;
    const std::string text = row.value->text().trimmed().toStdString();
    if (!row.value->isModified() || models_.scenario.signature() == nullptr ||
        (!name.empty() && variable_named(row.parameter) == nullptr &&
         std::ranges::count(*models_.scenario.signature(), row.parameter) == 0))
        return;
    try {
        if (name.empty()) {
            const std::uint32_t bytes = files::parse_count(text, row.value->accessibleName().toStdString());
            models_.scenario.change([&](Scenario& scenario) { scenario.set_shared_bytes(bytes); });
        } else if (const KernelVariable* variable = variable_named(row.parameter)) {
            const std::optional<BufferSpec> values =
                text.empty() ? std::nullopt : std::optional(files::parse_variable(text, *variable));
            row.value->setModified(false);
            models_.scenario.change([&](Scenario& scenario) {
                if (values)
                    scenario.variables[name] = *values;
                else
                    scenario.variables.erase(name);
            });
        } else if (row.parameter.is_pointer && (files::is_typed_data(text) || files::is_bare_list(text))) {
            const BufferSpec values =
                files::parse_typed_data(files::is_typed_data(text) ? text : '[' + text + ']', row.parameter);
            row.value->setModified(false);
            models_.scenario.change([&](Scenario& scenario) { files::use_data(scenario, name, values); });
        } else if (row.parameter.is_pointer) {
            const std::vector<std::uint32_t> axes = files::parse_axes(text, name);
            row.value->setModified(false);
            models_.scenario.change([&](Scenario& scenario) {
                scenario.buffers.at(name).set_axes(axes);
                scenario.buffers.at(name).follows = {};
                scenario.guesses.arguments.erase(name);
            });
        } else {
            scalar_bytes(row.parameter, text);
            models_.scenario.change([&](Scenario& scenario) { scenario.set_scalar(name, text); });
        }
        refresh();
    } catch (const Error& error) {
        set_role(row.value, "invalid");
        row.value->setToolTip(wording::describe(error).toHtmlEscaped());
    }
}

void ArgumentsPanel::refresh() {
    const Scenario& scenario = models_.scenario.current();
    Signature parameters = models_.scenario.signature() != nullptr ? *models_.scenario.signature() : Signature();
    const Outcome* outcome = models_.run.outcome();
    if (scenario.launch.shared_bytes != 0 ||
        (outcome != nullptr && std::ranges::count(outcome->kernel->optimised->shared, MemoryKind::DynamicShared,
                                                  &KernelVariable::memory) != 0))
        parameters.emplace_back();
    // After a failed run the variables stay, since one of their values may be what the user has to mend.
    if (outcome != nullptr || models_.scenario.signature() == nullptr)
        variables_ = outcome != nullptr && !scenario.recorded ? settable_variables(*outcome->kernel)
                                                              : std::vector<KernelVariable>();
    for (const KernelVariable& variable : variables_)
        parameters.push_back({variable.name, variable.type, true, false, no_place});
    if (form_ == nullptr || parameters != shown_) rebuild(parameters);
    for (const Row& row : rows_) {
        const std::string& name = row.parameter.name;
        if (variable_named(row.parameter) != nullptr) {
            show_variable(row);
            continue;
        }
        std::string value = std::to_string(scenario.launch.shared_bytes);
        std::string follows = scenario.shared_formula;
        if (const auto buffer = scenario.buffers.find(name); buffer != scenario.buffers.end()) {
            value = files::shape_text(buffer->second);
            follows = buffer->second.follows[0];
            for (int axis = 1; axis < 3 && !buffer->second.follows[axis].empty(); ++axis)
                follows += " × " + buffer->second.follows[axis];
        } else if (row.parameter.is_pointer && scenario.recorded) {
            const auto target = scenario.recorded->pointers.find(name);
            value = target != scenario.recorded->pointers.end() ? "→ " + target->second.buffer : "—";
            follows.clear();
        } else if (scenario.scalars.contains(name)) {
            value = scenario.scalars.at(name);
            follows = scenario.scalar_formulas.contains(name) ? scenario.scalar_formulas.at(name) : "";
        }
        const bool is_guessed = name.empty() ? scenario.guesses.shared : scenario.guesses.arguments.contains(name);
        if (!(row.value->hasFocus() && row.value->isModified()) && row.value->text() != wording::text(value))
            row.value->setText(wording::text(value));
        row.value->setReadOnly(row.parameter.is_pointer && !scenario.buffers.contains(name));
        set_role(row.value, is_guessed ? "guessed" : "");
        row.value->setToolTip(
            follows.empty()
                ? (row.parameter.is_pointer ? tr("Type a shape, or values such as [3,1,7] or \"text\"") : QString())
                : tr("Takes its value from %1 until you type one").arg(wording::text(follows)).toHtmlEscaped());
        row.remark->setText(is_guessed ? tr("guessed") : follows.empty() ? QString() : tr("follows"));
    }
}

}  // namespace gridlens::ui
