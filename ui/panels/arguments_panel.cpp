#include "ui/panels/arguments_panel.h"

#include <QComboBox>
#include <QGridLayout>
#include <QLineEdit>
#include <QPushButton>
#include <algorithm>

#include "gpu/compile/compiled_kernel.h"
#include "gpu/run/binder.h"
#include "gpu/source/outline.h"
#include "ui/files/launch_request.h"
#include "ui/panels/buffer_menu.h"
#include "ui/style/widgets.h"
#include "ui/wording/errors.h"
#include "ui/wording/quantities.h"
#include "ui/workspace/workspace.h"

namespace gridlens::ui {

ArgumentsPanel::ArgumentsPanel(Workspace& workspace, QWidget* parent)
    : QWidget(parent), workspace_(workspace), kernel_(new QComboBox) {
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
    const auto choose = [this] { workspace_.choose_kernel(kernel_->currentText().trimmed().toStdString()); };
    connect(kernel_, &QComboBox::activated, this, choose);
    connect(kernel_->lineEdit(), &QLineEdit::returnPressed, this, choose);
    for (const auto changed : {&Workspace::scenario_changed, &Workspace::outcome_changed})
        connect(&workspace, changed, this, &ArgumentsPanel::refresh);
    connect(&workspace, &Workspace::outcome_changed, this, &ArgumentsPanel::refresh_kernels);
}

void ArgumentsPanel::refresh_kernels() {
    const Scenario& scenario = workspace_.scenario();
    kernel_->clear();
    // The compiler also knows those in namespaces, headers and macros; but the chosen one may not have got that far.
    const Outcome* outcome = workspace_.outcome();
    for (const std::string& name : outcome != nullptr
                                       ? outcome->kernel->neighbours
                                       : source::Outline(workspace_.draft().text).names_of(source::Item::Kernel))
        kernel_->addItem(wording::text(name));
    kernel_->setEditText(wording::text(scenario.kernel));
    kernel_->setVisible(kernel_->count() > 1 || scenario.kernel.ends_with('>'));
    set_role(kernel_, scenario.guesses.template_arguments ? "guessed" : "");
}

void ArgumentsPanel::rebuild(const Signature& parameters) {
    shown_ = parameters;
    rows_.clear();
    // One of its own menus or fields may be what led here.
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
    if (parameters.empty()) grid_->addWidget(make_label(tr("This kernel takes none."), "muted"), 0, 0);
}

void ArgumentsPanel::add_row(const Parameter& parameter) {
    const int line = static_cast<int>(rows_.size());
    const Row row = rows_.emplace_back(Row{parameter, new QLineEdit, make_label({}, "muted")});
    const QString name = parameter.name.empty() ? tr("shared bytes") : wording::text(parameter.name);
    QLabel* label = make_label(fontMetrics().elidedText(name, Qt::ElideMiddle, em(this, 7)));
    label->setToolTip(
        (wording::text(parameter.type.name + (parameter.is_pointer ? "* " : " ")) + name).toHtmlEscaped());
    row.value->setAccessibleName(name);
    row.value->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    grid_->addWidget(label, line, 0);
    grid_->addWidget(row.value, line, 1);
    grid_->addWidget(row.remark, line, 2);
    // Half a shape is a shape too, and would untie the buffer.
    if (parameter.is_pointer)
        connect(row.value, &QLineEdit::editingFinished, this, [this, row] { take_value(row); });
    else
        connect(row.value, &QLineEdit::textEdited, this, [this, row] { take_value(row); });
    if (!parameter.is_pointer) return;
    auto* more = new QPushButton(QStringLiteral("▾"));
    set_role(more, "small-tool");
    more->setAccessibleName(tr("Data of %1").arg(name));
    more->setToolTip(tr("Fill, load, save, or show as a picture"));
    more->setMenu(new BufferMenu(workspace_, parameter, more));
    grid_->addWidget(more, line, 3);
}

void ArgumentsPanel::take_value(const Row& row) {
    const std::string& name = row.parameter.name;
    const std::string text = row.value->text().trimmed().toStdString();
    if (!row.value->isModified() || workspace_.signature() == nullptr ||
        (!name.empty() && std::ranges::count(*workspace_.signature(), row.parameter) == 0))
        return;
    try {
        if (name.empty()) {
            const std::uint32_t bytes = files::parse_count(text, row.value->accessibleName().toStdString());
            workspace_.change_scenario([&](Scenario& scenario) { scenario.set_shared_bytes(bytes); });
        } else if (row.parameter.is_pointer) {
            const Dim3 shape = files::parse_shape(text, name);
            if (shape.count() == 0) throw Error(Problem::EmptyBuffer, {name});
            row.value->setModified(false);
            workspace_.change_scenario([&](Scenario& scenario) {
                scenario.buffers.at(name).shape = shape;
                scenario.buffers.at(name).follows = {};
                scenario.guesses.arguments.erase(name);
            });
        } else {
            scalar_bytes(row.parameter, text);
            workspace_.change_scenario([&](Scenario& scenario) { scenario.set_scalar(name, text); });
        }
        refresh();
    } catch (const Error& error) {
        set_role(row.value, "invalid");
        row.value->setToolTip(wording::describe(error).toHtmlEscaped());
    }
}

void ArgumentsPanel::refresh() {
    const Scenario& scenario = workspace_.scenario();
    Signature parameters = workspace_.signature() != nullptr ? *workspace_.signature() : Signature();
    const Outcome* outcome = workspace_.outcome();
    if (scenario.launch.shared_bytes != 0 ||
        (outcome != nullptr && std::ranges::count(outcome->kernel->optimised->shared, MemoryKind::DynamicShared,
                                                  &KernelVariable::memory) != 0))
        parameters.emplace_back();
    if (form_ == nullptr || parameters != shown_) rebuild(parameters);
    for (const Row& row : rows_) {
        const std::string& name = row.parameter.name;
        std::string value = std::to_string(scenario.launch.shared_bytes);
        std::string follows = scenario.shared_formula;
        if (const auto buffer = scenario.buffers.find(name); buffer != scenario.buffers.end()) {
            value = to_string(buffer->second.shape);
            follows = buffer->second.follows[0];
            for (int axis = 1; axis < 3 && !buffer->second.follows[axis].empty(); ++axis)
                follows += " × " + buffer->second.follows[axis];
        } else if (row.parameter.is_pointer && scenario.recorded) {
            const auto target = scenario.recorded->pointers.find(name);
            value = target != scenario.recorded->pointers.end() ? "→ " + target->second.buffer : "—";
            follows.clear();
        } else if (scenario.scalars.contains(name)) {
            value = scenario.scalars.at(name);
            follows = scenario.ties.contains(name) ? scenario.ties.at(name) : "";
        }
        const bool is_guessed = name.empty() ? scenario.guesses.shared : scenario.guesses.arguments.contains(name);
        if (!(row.value->hasFocus() && row.value->isModified()) && row.value->text() != wording::text(value))
            row.value->setText(wording::text(value));
        row.value->setReadOnly(row.parameter.is_pointer && !scenario.buffers.contains(name));
        set_role(row.value, is_guessed ? "guessed" : "");
        row.value->setToolTip(
            follows.empty() ? QString()
                            : tr("Follows %1 until you type a value").arg(wording::text(follows)).toHtmlEscaped());
        row.remark->setText(is_guessed ? tr("guessed") : follows.empty() ? QString() : tr("follows"));
    }
}

}  // namespace gridlens::ui
