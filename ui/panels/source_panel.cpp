#include "ui/panels/source_panel.h"

#include <QRegularExpression>
#include <QScrollBar>
#include <QVBoxLayout>

#include "ui/style/code_view.h"
#include "ui/style/colours.h"
#include "ui/wording/quantities.h"
#include "ui/workspace/workspace.h"

namespace gridlens::ui {

SourcePanel::SourcePanel(Workspace& workspace, QWidget* parent)
    : QWidget(parent), workspace_(workspace), code_(new CodeView(true)) {
    code_->setObjectName("kernel source");
    code_->setAccessibleName(tr("Kernel source"));
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(4, 4, 0, 0);
    column->addWidget(code_);
    connect(&workspace, &Workspace::opened, this, &SourcePanel::show_source);
    for (const auto changed : {&Workspace::outcome_changed, &Workspace::selection_changed, &Workspace::detail_changed})
        connect(&workspace, changed, this, &SourcePanel::mark_lines);
}

void SourcePanel::show_source() {
    const QString text = wording::text(workspace_.scenario().source.text);
    code_->set_code(text.endsWith('\n') ? text.chopped(1) : text);
    // In a file of several kernels, start at the line above the one that runs.
    const QString name =
        wording::text(workspace_.scenario().kernel).section(QRegularExpression("[<(]"), 0, 0).section(':', -1);
    const qsizetype start =
        text.indexOf(QRegularExpression(R"(__global__[^;{]*\b)" + QRegularExpression::escape(name) + R"(\s*\()"));
    if (start > 0) code_->verticalScrollBar()->setValue(static_cast<int>(text.left(start).count('\n')) - 1);
}

void SourcePanel::changeEvent(QEvent* event) {
    if (event->type() == QEvent::StyleChange) mark_lines();
    QWidget::changeEvent(event);
}

void SourcePanel::mark_lines() {
    std::map<int, QColor> lines;
    const auto mark = [&](const SourceLine& where, const QColor& colour) {
        if (where.file == workspace_.scenario().source.name) lines[where.line] = colour;
    };
    if (const Trace* detail = workspace_.detail())
        for (const ElementAccess& access : detail->watched) mark(access.where, Colours::current().accent);
    if (const Outcome* outcome = workspace_.outcome())
        for (const Finding& finding : outcome->findings) mark(finding.where(), Colours::current().error);
    code_->mark_lines(lines);
}

}  // namespace gridlens::ui
