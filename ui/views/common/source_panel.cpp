#include "ui/views/common/source_panel.h"

#include <QInputDialog>
#include <QLineEdit>
#include <QRegularExpression>
#include <QScopedValueRollback>
#include <QScrollBar>
#include <QTextBlock>
#include <QVBoxLayout>

#include "gpu/source/host_lines.h"
#include "ui/paint/colours.h"
#include "ui/session/debugger.h"
#include "ui/session/inspection.h"
#include "ui/session/presentation_model.h"
#include "ui/session/profiling.h"
#include "ui/session/program_model.h"
#include "ui/session/run_model.h"
#include "ui/session/scenario_model.h"
#include "ui/session/selection_model.h"
#include "ui/session/stepping.h"
#include "ui/session/view_model.h"
#include "ui/views/common/file_tabs.h"
#include "ui/views/common/formula_frame.h"
#include "ui/views/common/margin_notes.h"
#include "ui/widgets/basics.h"
#include "ui/widgets/code_editor.h"
#include "ui/wording/errors.h"
#include "ui/wording/quantities.h"

namespace gridlens::ui {

SourcePanel::SourcePanel(const Models& models, QWidget* parent)
    : QWidget(parent), models_(models), code_(new CodeEditor), search_(new QLineEdit) {
    code_->setObjectName("kernel source");
    code_->setAccessibleName(tr("Kernel source"));
    code_->setPlaceholderText(tr("Paste a kernel or an index formula."));
    // A dropped file is opened by the window, not pasted as its path.
    code_->setAcceptDrops(false);
    code_->setMinimumHeight(em(this, 3));
    search_->setAccessibleName(tr("Find"));
    search_->setPlaceholderText(tr("Find (Enter for the next, Esc to close)"));
    search_->installEventFilter(this);
    search_->hide();
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(4, 4, 0, 0);
    column->setSpacing(2);
    column->addWidget(new FileTabs({models.document, models.project, models.program}));
    column->addWidget(search_);
    column->addWidget(new FormulaFrame({models.scenario, models.run}, code_), 1);

    connect(code_, &QPlainTextEdit::textChanged, this, &SourcePanel::take_edit);
    connect(search_, &QLineEdit::textEdited, this, [this] {
        QTextCursor start = code_->textCursor();
        start.setPosition(start.selectionStart());
        code_->setTextCursor(start);
        find(false);
    });
    connect(&models.scenario, &ScenarioModel::opened, this, &SourcePanel::show_source);
    connect(&models.scenario, &ScenarioModel::kernel_changed, this, &SourcePanel::show_kernel);
    // Queued, because the draft may change from inside the editor's own signal.
    connect(&models.scenario, &ScenarioModel::draft_changed, this, &SourcePanel::follow_draft, Qt::QueuedConnection);
    connect(&models.selection, &SelectionModel::line_requested, code_, &CodeView::show_line);
    connect(code_, &QPlainTextEdit::selectionChanged, this, &SourcePanel::note_selected_lines);
    connect(&models.selection, &SelectionModel::marked_lines_changed, this, &SourcePanel::mark_lines,
            Qt::QueuedConnection);
    connect(&models.run, &RunModel::outcome_changed, this, &SourcePanel::mark_lines);
    connect(&models.selection, &SelectionModel::changed, this, &SourcePanel::mark_lines);
    connect(&models.inspection, &Inspection::changed, this, &SourcePanel::mark_lines);
    connect(&models.profiling, &Profiling::requests_changed, this, &SourcePanel::mark_lines);
    connect(&models.presentation, &PresentationModel::page_changed, this, &SourcePanel::mark_lines);
    connect(&models.program, &ProgramModel::changed, this, &SourcePanel::mark_lines);
    connect(&models.profiling, &Profiling::profile_changed, this, &SourcePanel::show_notes);
    connect(&models.presentation, &PresentationModel::page_changed, this, &SourcePanel::show_notes);
    connect(&models.view, &ViewModel::changed, this, &SourcePanel::show_notes);
    connect(&models.run, &RunModel::outcome_changed, this, &SourcePanel::show_notes);
    connect(code_, &CodeView::note_clicked, this, [this](int line) { models_.profiling.show_line(line); });
    connect(code_, &CodeView::margin_clicked, &models.debugger, &Debugger::toggle_breakpoint);
    connect(code_, &CodeView::margin_right_clicked, this, &SourcePanel::ask_for_condition);
    connect(code_, &QPlainTextEdit::cursorPositionChanged, this,
            [this] { models_.debugger.set_cursor_line(code_->textCursor().blockNumber() + 1); });
    connect(&models.stepping, &Stepping::moved, this, [this] {
        if (models_.presentation.view() == MainView::Steps) mark_lines();
    });
    connect(&models.debugger, &Debugger::breakpoints_changed, this, &SourcePanel::mark_lines, Qt::QueuedConnection);
    connect(&models.presentation, &PresentationModel::page_changed, this, &SourcePanel::follow_view);
    connect(&models.presentation, &PresentationModel::presenting_changed, this, &SourcePanel::follow_view);
}

/// Where the code stands beside a figure, there is no room to scroll sideways, so long lines wrap.
void SourcePanel::follow_view() {
    const bool wraps = models_.presentation.view() == MainView::Steps || models_.presentation.is_presenting();
    code_->setLineWrapMode(wraps ? QPlainTextEdit::WidgetWidth : QPlainTextEdit::NoWrap);
}

QSize SourcePanel::code_size() const {
    int widest = 0;
    for (const QString& line : shown_.split('\n'))
        widest = std::max(widest, code_->fontMetrics().horizontalAdvance(line));
    return {widest + em(this, 5), (code_->blockCount() + 1) * code_->fontMetrics().lineSpacing() + em(this)};
}

void SourcePanel::ask_for_condition(int line) {
    const steps::Breakpoints& breakpoints = models_.debugger.breakpoints();
    auto* dialog = new QInputDialog(this);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(tr("Breakpoint on line %1").arg(line));
    dialog->setLabelText(tr("Stop only if this holds, such as threadIdx.x == 5:"));
    dialog->setTextValue(breakpoints.contains(line) ? wording::text(breakpoints.at(line)) : QString());
    connect(dialog, &QInputDialog::textValueSelected, this,
            [this, line](const QString& text) { models_.debugger.set_breakpoint(line, text.trimmed().toStdString()); });
    dialog->open();
}

int SourcePanel::mark_step(std::map<int, QColor>& lines) const {
    const std::optional<StageScene> scene = models_.stepping.scene();
    if (!scene || models_.stepping.is_busy() || models_.scenario.draft_error()) return 0;
    const std::set<int> running = steps::lines_of(scene->recording.run, scene->step, models_.scenario.draft().name);
    for (const int line : running) lines.try_emplace(line, Colours::current().accent);
    return running.empty() ? 0 : *running.rbegin();
}

void SourcePanel::show_notes() {
    const bool is_asked =
        models_.presentation.view() == MainView::Cost ||
        (models_.presentation.view() == MainView::Owners && models_.view.current().colouring == Colouring::Waste);
    const Profile* profile = models_.profiling.profile();
    if (!is_asked || models_.run.outcome() == nullptr || (profile != nullptr && !profile->traffic))
        return code_->set_notes({});
    // While the text is being edited, the old notes stay, or the code would jump sideways at every key.
    if (profile != nullptr) code_->set_notes(margin_notes(*profile->traffic, models_.scenario.draft().name));
}

void SourcePanel::show_source() {
    const QScopedValueRollback following(is_following_, true);
    code_->setPlainText(wording::text(models_.scenario.draft().text));
    shown_ = code_->toPlainText();
}

/// In a file with several kernels, scrolls to the line above the kernel that runs.
void SourcePanel::show_kernel() {
    const QString name = wording::text(source::bare_name(models_.scenario.current().kernel));
    const qsizetype start =
        shown_.indexOf(QRegularExpression(R"(__global__[^;{]*\b)" + QRegularExpression::escape(name) + R"(\s*\()"));
    if (start >= 0 && !code_->hasFocus() && models_.selection.marked_lines().first == 0)
        code_->verticalScrollBar()->setValue(static_cast<int>(shown_.left(start).count('\n')) - 1);
}

void SourcePanel::follow_draft() {
    const QScopedValueRollback following(is_following_, true);
    code_->replace_code(wording::text(models_.scenario.draft().text));
    shown_ = code_->toPlainText();
}

void SourcePanel::take_edit() {
    // Qt also signals a change when the text is only highlighted again, so compare the text.
    if (is_following_ || code_->toPlainText() == shown_) return;
    shown_ = code_->toPlainText();
    models_.selection.mark_lines({});
    Source source = models_.scenario.draft();
    source.text = shown_.toStdString();
    models_.scenario.edit_source(std::move(source));
}

void SourcePanel::note_selected_lines() {
    if (is_following_) return;
    const QTextCursor cursor = code_->textCursor();
    const auto line_at = [&](int position) { return code_->document()->findBlock(position).blockNumber() + 1; };
    models_.selection.mark_lines(cursor.hasSelection()
                                     ? std::pair(line_at(cursor.selectionStart()), line_at(cursor.selectionEnd() - 1))
                                     : std::pair(0, 0));
}

void SourcePanel::undo() { code_->undo(); }

void SourcePanel::take_over(SourcePanel& old) {
    shown_ = old.shown_;
    code_->take_over(*old.code_);
}

void SourcePanel::start_finding() {
    if (code_->textCursor().hasSelection()) search_->setText(code_->textCursor().selectedText());
    search_->show();
    search_->setFocus();
    search_->selectAll();
}

void SourcePanel::find(bool backwards) {
    const bool is_found = search_->text().isEmpty() || code_->find_next(search_->text(), backwards);
    set_role(search_, is_found ? "" : "invalid");
}

bool SourcePanel::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() != QEvent::KeyPress && event->type() != QEvent::ShortcutOverride) return false;
    const auto* key = static_cast<QKeyEvent*>(event);
    if (key->key() != Qt::Key_Escape && key->key() != Qt::Key_Return && key->key() != Qt::Key_Enter) return false;
    event->accept();
    if (event->type() == QEvent::ShortcutOverride) return true;
    if (key->key() == Qt::Key_Escape) {
        code_->setFocus();
        search_->hide();
    } else {
        find(key->modifiers().testFlag(Qt::ShiftModifier));
    }
    return true;
}

void SourcePanel::changeEvent(QEvent* event) {
    if (event->type() == QEvent::StyleChange) mark_lines();
    QWidget::changeEvent(event);
}

/// A lesson's step changes the layout, and the lines that it talks about must stay in view.
void SourcePanel::resizeEvent(QResizeEvent* /*event*/) {
    if (models_.selection.marked_lines().first != 0)
        QMetaObject::invokeMethod(this, &SourcePanel::mark_lines, Qt::QueuedConnection);
}

void SourcePanel::mark_lines() {
    const Colours& colours = Colours::current();
    const std::string& file = models_.scenario.draft().name;
    const std::optional<Error>& error =
        models_.scenario.draft_error() ? models_.scenario.draft_error() : models_.run.failure();
    const std::map<int, QString> errors = error ? wording::errors_by_line(*error, file) : std::map<int, QString>();
    code_->set_errors(errors);
    std::map<int, QColor> lines;
    int in_focus = 0;
    const bool is_stepping = models_.presentation.view() == MainView::Steps;
    const auto mark = [&](const SourceLine& where, const QColor& colour) {
        if (where.file == file) lines[in_focus = where.line] = colour;
    };
    const Inspection& inspection = models_.inspection;
    const ProgramModel& program = models_.program;
    if (program.transcript() && !program.is_stale()) {
        if (program.chosen()) mark(program.transcript()->steps[*program.chosen()].where, colours.accent);
        for (const record::HostFinding& finding : program.transcript()->findings)
            if (finding.severity() == Severity::Error || !lines.contains(finding.where.line))
                mark(finding.where, finding.severity() == Severity::Error ? colours.error : colours.warning);
        in_focus = 0;
    }
    // A run's lines are not marked while the draft has an error, because they may have moved since that run.
    if (const Outcome* outcome = models_.run.outcome(); outcome != nullptr && !error) {
        for (std::size_t index = outcome->findings.size(); index-- > 0;) {
            const Finding& finding = outcome->findings[index];
            const QColor& colour = finding.severity() == Severity::Error ? colours.error : colours.warning;
            if (const auto* race = std::get_if<Race>(&finding.detail); race != nullptr && race->second)
                mark(race->second->where, colour);
            mark(finding.where(), colour);
        }
        const replay::ThreadHistory* history = inspection.history();
        const Profiling& profiling = models_.profiling;
        const SourceLine current = models_.presentation.page() == Page::Warp && profiling.chosen()
                                       ? profiling.warp()->requests[*profiling.chosen()].access.where
                                   : inspection.step() ? history->steps[*inspection.step()].where
                                   : history != nullptr && history->steps.empty() && !history->branches.empty()
                                       ? history->branches.back().where
                                       : SourceLine();
        if (!is_stepping) mark(current, lines.contains(current.line) ? lines[current.line] : colours.accent);
    }
    const auto [first_marked, last_marked] = models_.selection.marked_lines();
    if (first_marked != 0 && !is_stepping && !code_->textCursor().hasSelection()) {
        for (int line = first_marked; line <= std::min(last_marked, code_->blockCount()); ++line)
            lines.try_emplace(line, colours.accent);
        code_->show_line(last_marked);
        in_focus = first_marked;
    }
    std::optional<CodeView::DebugMarks> debug_marks;
    if (is_stepping) {
        debug_marks = {{}, in_focus = mark_step(lines)};
        for (const auto& [line, condition] : models_.debugger.breakpoints())
            debug_marks->breakpoints[line] = wording::text(condition);
    }
    code_->set_debug_marks(debug_marks);
    std::for_each(errors.rbegin(), errors.rend(), [&](const auto& each) { mark({file, each.first}, colours.error); });
    code_->mark_lines(lines);
    if (!code_->hasFocus() || (is_stepping && models_.stepping.grain() == steps::Grain::Line && !error))
        code_->show_line(in_focus);
}

}  // namespace gridlens::ui
