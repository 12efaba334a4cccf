#include "ui/panels/output_panel.h"

#include <QPlainTextEdit>
#include <QVBoxLayout>

#include "ui/style/widgets.h"
#include "ui/wording/quantities.h"
#include "ui/workspace/program.h"
#include "ui/workspace/workspace.h"

namespace gridlens::ui {

OutputPanel::OutputPanel(Workspace& workspace, Printer printer, QWidget* parent)
    : QWidget(parent), workspace_(workspace), text_(new QPlainTextEdit) {
    const QString heading = printer == OfKernel ? tr("Printed") : tr("The program printed");
    text_->setObjectName(printer == OfKernel ? "printed" : "program output");
    text_->setAccessibleName(heading);
    text_->setPlaceholderText(tr("Nothing."));
    text_->setReadOnly(true);
    text_->setFrameShape(QFrame::NoFrame);
    text_->setLineWrapMode(QPlainTextEdit::NoWrap);
    text_->document()->setDocumentMargin(0);
    text_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    set_role(text_, "code");
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(12, 6, 0, 0);
    column->setSpacing(3);
    column->addWidget(make_label(heading, "heading"));
    column->addWidget(text_, 1);
    const auto refresh = printer == OfKernel ? &OutputPanel::show_kernels : &OutputPanel::show_programs;
    connect(&workspace, &Workspace::program_changed, this, refresh);
    if (printer == OfKernel) connect(&workspace, &Workspace::outcome_changed, this, refresh);
    hide();
}

void OutputPanel::set_text(const std::string& printed, const QString& command) {
    // Laying out more would stall the window, and nobody scrolls that far.
    constexpr std::size_t most_bytes = 100'000;
    QString text = wording::text(printed.substr(0, most_bytes));
    if (printed.size() > most_bytes) text += '\n' + tr("… and more. “%1” gives all of it.").arg(command);
    if (text.endsWith('\n')) text.chop(1);
    if (text != text_->toPlainText()) text_->setPlainText(text);
}

void OutputPanel::show_kernels() {
    const Trace* trace = workspace_.trace();
    const Program& program = workspace_.program();
    // The program's own output has it, or else it was lost.
    const std::string printed = trace != nullptr && !program.is_on_show() && program.state() == Program::State::Idle
                                    ? trace->printed_text()
                                    : std::string();
    setVisible(!printed.empty());
    if (!printed.empty()) set_text(printed, QStringLiteral("gridlens check"));
}

void OutputPanel::show_programs() {
    const auto& transcript = workspace_.program().transcript();
    setVisible(transcript != nullptr);
    if (!transcript) return;
    set_text(transcript->output, QStringLiteral("gridlens record"));
    // Few lines leave room for the findings below.
    const int most_lines = transcript->findings.empty() ? 10 : 4;
    text_->setFixedHeight(std::min(text_->blockCount(), most_lines) * text_->fontMetrics().lineSpacing() + em(this, 1));
}

}  // namespace gridlens::ui
