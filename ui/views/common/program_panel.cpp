#include "ui/views/common/program_panel.h"

#include <QHeaderView>
#include <QInputDialog>
#include <QLineEdit>
#include <QPushButton>
#include <QScopedValueRollback>
#include <QTreeView>
#include <QVBoxLayout>

#include "ui/session/program_model.h"
#include "ui/views/common/call_list.h"
#include "ui/widgets/basics.h"
#include "ui/wording/program.h"

namespace gridlens::ui {

ProgramPanel::ProgramPanel(ProgramModel& program, QWidget* parent)
    : QWidget(parent),
      program_(program),
      run_(new QPushButton),
      input_(new QPushButton),
      arguments_(new QLineEdit),
      status_(make_paragraph({}, "muted")),
      view_(new QTreeView),
      steps_(new CallList(this)) {
    setObjectName("program");
    set_role(this, "panel");
    setAttribute(Qt::WA_StyledBackground);
    run_->setObjectName("run program");
    run_->setToolTip(tr("Run the whole program (Ctrl+R)"));
    set_role(input_, "tool");
    input_->setObjectName("program input");
    input_->setToolTip(tr("What the program reads from standard input"));
    for (QPushButton* button : {run_, input_}) button->setFocusPolicy(Qt::TabFocus);
    arguments_->setAccessibleName(tr("The program's arguments"));
    arguments_->setPlaceholderText(tr("Arguments"));
    arguments_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    status_->setAlignment(Qt::AlignTop);
    view_->setAccessibleName(tr("The program's steps"));
    view_->setModel(steps_);
    view_->setHeaderHidden(true);
    view_->setRootIsDecorated(false);
    view_->setUniformRowHeights(true);
    view_->setFrameShape(QFrame::NoFrame);
    view_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    view_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    view_->header()->setMinimumSectionSize(0);
    auto* controls = new QHBoxLayout;
    controls->addWidget(run_);
    controls->addWidget(arguments_, 1);
    controls->addWidget(input_);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(12, 8, 8, 0);
    column->setSpacing(5);
    column->addLayout(controls);
    column->addWidget(status_);
    column->addWidget(view_, 1);

    connect(run_, &QPushButton::clicked, this,
            [&program] { program.state() == ProgramModel::State::Idle ? program.run() : program.stop(); });
    connect(input_, &QPushButton::clicked, this, &ProgramPanel::ask_for_input);
    connect(arguments_, &QLineEdit::textEdited, this, [&program](const QString& text) { program.arguments = text; });
    connect(arguments_, &QLineEdit::returnPressed, this, [&program] { program.run(); });
    const auto choose = [this, &program](const QModelIndex& row) {
        if (!is_refreshing_ && row.isValid()) program.choose(row.row());
    };
    connect(view_->selectionModel(), &QItemSelectionModel::selectionChanged, this, [=](const QItemSelection& now) {
        if (!now.isEmpty()) choose(now.indexes().front());
    });
    connect(view_, &QTreeView::clicked, this, choose);
    connect(&program, &ProgramModel::changed, this, &ProgramPanel::refresh);
    refresh();
}

void ProgramPanel::ask_for_input() {
    auto* dialog = new QInputDialog(this);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setOption(QInputDialog::UsePlainTextEditForTextInput);
    dialog->setWindowTitle(tr("Standard input"));
    dialog->setLabelText(tr("What the program reads, as if it were typed:"));
    dialog->setTextValue(program_.input);
    connect(dialog, &QInputDialog::textValueSelected, this, [this](const QString& text) {
        program_.input = text;
        refresh();
    });
    dialog->open();
}

QString ProgramPanel::status() const {
    const ProgramModel& program = program_;
    if (program.state() == ProgramModel::State::Building) return tr("Building…");
    if (program.state() == ProgramModel::State::Running) return tr("Running…");
    if (program.failure()) return tr("The program could not be built.");
    if (!program.transcript() && program.is_project())
        return tr(
            "Run the program to see its launches, with their real sizes and data. It needs no GPU, and its host code "
            "runs on this computer like any other program.");
    if (!program.transcript())
        return tr(
            "This file has a main(). Run it to see its real launches, sizes and data instead of guesses. It needs no "
            "GPU, and its host code runs on this computer like any other program.");
    return program.is_stale() ? tr("The code has changed since this run.")
                              : wording::describe_ending(*program.transcript());
}

void ProgramPanel::refresh() {
    const QScopedValueRollback refreshing(is_refreshing_, true);
    const ProgramModel& program = program_;
    const bool is_idle = program.state() == ProgramModel::State::Idle;
    setVisible(program.is_offered());
    run_->setText(is_idle ? tr("▶ Run program") : tr("■ Stop"));
    set_role(run_, is_idle && program.transcript() && !program.is_stale() ? "tool" : "fix");
    input_->setText(program.input.isEmpty() ? tr("Input…") : tr("Input ✓"));
    if (arguments_->text() != program.arguments) arguments_->setText(program.arguments);
    status_->setText(status());
    set_role(status_, is_idle && program.is_stale() ? "hint" : "muted");
    steps_->show(program.transcript());
    fold_library_launches();
    fit_columns();
    if (const auto chosen = program.chosen(); chosen && (view_->currentIndex().row() != static_cast<int>(*chosen) ||
                                                         !view_->selectionModel()->hasSelection()))
        view_->setCurrentIndex(steps_->index(static_cast<int>(*chosen), 0));
}

/// One call of Thrust or CUB launches several kernels. Only the first is listed, and any that has an error.
void ProgramPanel::fold_library_launches() {
    const auto& transcript = program_.transcript();
    std::optional<SourceLine> listed;
    for (int row = 0; row < steps_->rowCount({}); ++row) {
        const record::RuntimeCall& step = transcript->steps[row];
        if (listed != step.where) listed.reset();
        if (!step.is_library_launch()) continue;
        view_->setRowHidden(row, {}, listed && step.report->outcome.findings.empty());
        listed = step.where;
    }
}

void ProgramPanel::fit_columns() {
    for (const int column : {CallList::Line, CallList::Call}) view_->resizeColumnToContents(column);
    view_->setColumnWidth(CallList::Call, std::min(view_->columnWidth(CallList::Call), width() * 2 / 5));
}

void ProgramPanel::resizeEvent(QResizeEvent* event) {
    QWidget::resizeEvent(event);
    fit_columns();
}

}  // namespace gridlens::ui
