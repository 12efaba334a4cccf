#include "ui/panels/output_panel.h"

#include <QPlainTextEdit>
#include <QVBoxLayout>

#include "ui/style/widgets.h"
#include "ui/wording/quantities.h"
#include "ui/workspace/workspace.h"

namespace gridlens::ui {

OutputPanel::OutputPanel(Workspace& workspace, QWidget* parent)
    : QWidget(parent), workspace_(workspace), text_(new QPlainTextEdit) {
    text_->setObjectName("printed");
    text_->setAccessibleName(tr("Printed"));
    text_->setReadOnly(true);
    text_->setFrameShape(QFrame::NoFrame);
    text_->setLineWrapMode(QPlainTextEdit::NoWrap);
    text_->document()->setDocumentMargin(0);
    text_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    set_role(text_, "code");
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(12, 6, 0, 0);
    column->setSpacing(3);
    column->addWidget(make_label(tr("Printed"), "heading"));
    column->addWidget(text_, 1);
    connect(&workspace, &Workspace::outcome_changed, this, &OutputPanel::refresh);
    hide();
}

void OutputPanel::refresh() {
    // Laying out more would stall the window, and nobody scrolls that far.
    constexpr std::size_t most_bytes = 100'000;
    const Trace* trace = workspace_.trace();
    const std::string printed = trace != nullptr ? trace->printed_text() : std::string();
    setVisible(!printed.empty());
    if (printed.empty()) return;
    const QString rest =
        printed.size() > most_bytes ? '\n' + tr("… and more. “gridlens check” gives all of it.") : QString();
    text_->setPlainText(wording::text(printed.substr(0, most_bytes)) + rest);
}

}  // namespace gridlens::ui
