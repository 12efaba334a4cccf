#include "ui/panels/source_panel.h"

#include <QLineEdit>
#include <QRegularExpression>
#include <QScopedValueRollback>
#include <QScrollBar>
#include <QVBoxLayout>

#include "gpu/source/host_lines.h"
#include "ui/panels/formula_frame.h"
#include "ui/panels/margin_notes.h"
#include "ui/style/code_editor.h"
#include "ui/style/colours.h"
#include "ui/style/widgets.h"
#include "ui/wording/errors.h"
#include "ui/wording/quantities.h"
#include "ui/workspace/inspection.h"
#include "ui/workspace/profiling.h"
#include "ui/workspace/program.h"
#include "ui/workspace/workspace.h"

namespace gridlens::ui {

SourcePanel::SourcePanel(Workspace& workspace, QWidget* parent)
    : QWidget(parent), workspace_(workspace), code_(new CodeEditor), search_(new QLineEdit) {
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
    column->addWidget(search_);
    column->addWidget(new FormulaFrame(workspace, code_), 1);

    connect(code_, &QPlainTextEdit::textChanged, this, &SourcePanel::take_edit);
    connect(search_, &QLineEdit::textEdited, this, [this] {
        QTextCursor start = code_->textCursor();
        start.setPosition(start.selectionStart());
        code_->setTextCursor(start);
        find(false);
    });
    connect(&workspace, &Workspace::opened, this, &SourcePanel::show_source);
    connect(&workspace, &Workspace::kernel_changed, this, &SourcePanel::show_kernel);
    // Not from inside the editor's own signal.
    connect(&workspace, &Workspace::draft_changed, this, &SourcePanel::follow_draft, Qt::QueuedConnection);
    connect(&workspace, &Workspace::line_requested, code_, &CodeView::show_line);
    for (const auto changed : {&Workspace::outcome_changed, &Workspace::selection_changed, &Workspace::detail_changed,
                               &Workspace::requests_changed, &Workspace::page_changed, &Workspace::program_changed})
        connect(&workspace, changed, this, &SourcePanel::mark_lines);
    for (const auto changed :
         {&Workspace::profile_changed, &Workspace::page_changed, &Workspace::view_changed, &Workspace::outcome_changed})
        connect(&workspace, changed, this, &SourcePanel::show_notes);
    connect(code_, &CodeView::note_clicked, this, [this](int line) { workspace_.profiling().show_line(line); });
}

void SourcePanel::show_notes() {
    const bool is_asked = workspace_.page() != Page::Thread || workspace_.view().colouring == Colouring::Waste;
    const Profile* profile = workspace_.profiling().profile();
    if (!is_asked || workspace_.outcome() == nullptr || (profile != nullptr && !profile->traffic))
        return code_->set_notes({});
    // While the text is being edited, the old notes stay, or the code would jump sideways at every key.
    if (profile != nullptr) code_->set_notes(margin_notes(*profile->traffic, workspace_.draft().name));
}

void SourcePanel::show_source() {
    const QScopedValueRollback following(is_following_, true);
    code_->setPlainText(wording::text(workspace_.draft().text));
    shown_ = code_->toPlainText();
}

/// In a file of several kernels, starts at the line above the one that runs.
void SourcePanel::show_kernel() {
    const QString name = wording::text(source::bare_name(workspace_.scenario().kernel));
    const qsizetype start =
        shown_.indexOf(QRegularExpression(R"(__global__[^;{]*\b)" + QRegularExpression::escape(name) + R"(\s*\()"));
    if (start >= 0 && !code_->hasFocus())
        code_->verticalScrollBar()->setValue(static_cast<int>(shown_.left(start).count('\n')) - 1);
}

void SourcePanel::follow_draft() {
    const QScopedValueRollback following(is_following_, true);
    code_->replace_code(wording::text(workspace_.draft().text));
    shown_ = code_->toPlainText();
}

void SourcePanel::take_edit() {
    // Highlighting anew counts as a change too.
    if (is_following_ || code_->toPlainText() == shown_) return;
    shown_ = code_->toPlainText();
    Source source = workspace_.draft();
    source.text = shown_.toStdString();
    workspace_.edit_source(std::move(source));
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

void SourcePanel::mark_lines() {
    const Colours& colours = Colours::current();
    const std::string& file = workspace_.draft().name;
    const std::optional<Error>& error = workspace_.draft_error() ? workspace_.draft_error() : workspace_.failure();
    const std::map<int, QString> errors = error ? wording::errors_by_line(*error, file) : std::map<int, QString>();
    code_->set_errors(errors);
    std::map<int, QColor> lines;
    int in_focus = 0;
    const auto mark = [&](const SourceLine& where, const QColor& colour) {
        if (where.file == file) lines[in_focus = where.line] = colour;
    };
    const Inspection& inspection = workspace_.inspection();
    const Program& program = workspace_.program();
    if (program.transcript() && !program.is_stale()) {
        if (program.chosen()) mark(program.transcript()->steps[*program.chosen()].where, colours.accent);
        for (const record::HostFinding& finding : program.transcript()->findings)
            if (finding.severity() == Severity::Error || !lines.contains(finding.where.line))
                mark(finding.where, finding.severity() == Severity::Error ? colours.error : colours.warning);
        in_focus = 0;
    }
    // The lines of a stale run may have moved.
    if (const Outcome* outcome = workspace_.outcome(); outcome != nullptr && !error) {
        for (std::size_t index = outcome->findings.size(); index-- > 0;) {
            const Finding& finding = outcome->findings[index];
            const QColor& colour = finding.severity() == Severity::Error ? colours.error : colours.warning;
            if (const auto* race = std::get_if<Race>(&finding.detail); race != nullptr && race->second)
                mark(race->second->where, colour);
            mark(finding.where(), colour);
        }
        const replay::Story* story = inspection.story();
        const Profiling& profiling = workspace_.profiling();
        const SourceLine current = workspace_.page() == Page::Warp && profiling.chosen()
                                       ? profiling.warp()->requests[*profiling.chosen()].access.where
                                   : inspection.step() ? story->steps[*inspection.step()].where
                                   : story != nullptr && story->steps.empty() && !story->decisions.empty()
                                       ? story->decisions.back().where
                                       : SourceLine();
        mark(current, lines.contains(current.line) ? lines[current.line] : colours.accent);
    }
    std::for_each(errors.rbegin(), errors.rend(), [&](const auto& each) { mark({file, each.first}, colours.error); });
    code_->mark_lines(lines);
    if (!code_->hasFocus()) code_->show_line(in_focus);
}

}  // namespace gridlens::ui
