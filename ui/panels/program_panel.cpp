#include "ui/panels/program_panel.h"

#include <QHeaderView>
#include <QInputDialog>
#include <QLineEdit>
#include <QPushButton>
#include <QScopedValueRollback>
#include <QTreeView>
#include <QVBoxLayout>

#include "ui/panels/step_list.h"
#include "ui/style/widgets.h"
#include "ui/wording/program.h"
#include "ui/workspace/program.h"
#include "ui/workspace/workspace.h"

namespace gridlens::ui {

ProgramPanel::ProgramPanel(Workspace& workspace, QWidget* parent)
    : QWidget(parent),
      workspace_(workspace),
      run_(new QPushButton),
      input_(new QPushButton),
      arguments_(new QLineEdit),
      status_(make_paragraph({}, "muted")),
      view_(new QTreeView),
      steps_(new StepList(this)) {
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

    Program& program = workspace.program();
    connect(run_, &QPushButton::clicked, this,
            [&program] { program.state() == Program::State::Idle ? program.run() : program.stop(); });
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
    connect(&workspace, &Workspace::program_changed, this, &ProgramPanel::refresh);
    refresh();
}

void ProgramPanel::ask_for_input() {
    auto* dialog = new QInputDialog(this);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setOption(QInputDialog::UsePlainTextEditForTextInput);
    dialog->setWindowTitle(tr("Standard input"));
    dialog->setLabelText(tr("What the program reads, as if it were typed:"));
    dialog->setTextValue(workspace_.program().input);
    connect(dialog, &QInputDialog::textValueSelected, this, [this](const QString& text) {
        workspace_.program().input = text;
        refresh();
    });
    dialog->open();
}

QString ProgramPanel::status() const {
    const Program& program = workspace_.program();
    if (program.state() == Program::State::Building) return tr("Building…");
    if (program.state() == Program::State::Running) return tr("Running…");
    if (program.failure()) return tr("The program could not be built.");
    if (!program.transcript())
        return tr(
            "This file has a main(). Run it to see its real launches, sizes and data in place of guesses. It needs no "
            "card, and its host code runs on this computer like any other program.");
    return program.is_stale() ? tr("The text has changed since this run.")
                              : wording::describe_ending(*program.transcript());
}

void ProgramPanel::refresh() {
    const QScopedValueRollback refreshing(is_refreshing_, true);
    const Program& program = workspace_.program();
    const bool is_idle = program.state() == Program::State::Idle;
    setVisible(program.is_offered());
    run_->setText(is_idle ? tr("▶ Run program") : tr("■ Stop"));
    set_role(run_, is_idle && program.transcript() && !program.is_stale() ? "tool" : "fix");
    input_->setText(program.input.isEmpty() ? tr("Input…") : tr("Input ✓"));
    if (arguments_->text() != program.arguments) arguments_->setText(program.arguments);
    status_->setText(status());
    set_role(status_, is_idle && program.is_stale() ? "hint" : "muted");
    steps_->show(program.transcript());
    fit_columns();
    if (const auto chosen = program.chosen(); chosen && (view_->currentIndex().row() != static_cast<int>(*chosen) ||
                                                         !view_->selectionModel()->hasSelection()))
        view_->setCurrentIndex(steps_->index(static_cast<int>(*chosen), 0));
}

void ProgramPanel::fit_columns() {
    for (const int column : {StepList::Line, StepList::Call}) view_->resizeColumnToContents(column);
    view_->setColumnWidth(StepList::Call, std::min(view_->columnWidth(StepList::Call), width() * 2 / 5));
}

void ProgramPanel::resizeEvent(QResizeEvent* event) {
    QWidget::resizeEvent(event);
    fit_columns();
}

}  // namespace gridlens::ui
