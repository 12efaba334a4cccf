#include "ui/views/common/output_panel.h"

#include <QPlainTextEdit>
#include <QVBoxLayout>

#include "ui/session/program_model.h"
#include "ui/session/run_model.h"
#include "ui/widgets/basics.h"
#include "ui/wording/quantities.h"

namespace gridlens::ui {

OutputPanel::OutputPanel(const Models& models, Printer printer, QWidget* parent)
    : QWidget(parent), models_(models), text_(new QPlainTextEdit) {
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
    connect(&models.program, &ProgramModel::changed, this, refresh);
    if (printer == OfKernel) connect(&models.run, &RunModel::outcome_changed, this, refresh);
    hide();
}

void OutputPanel::set_text(const std::string& printed, const QString& command) {
    // Laying out more would stall the window, and nobody scrolls that far.
    constexpr std::size_t most_bytes = 100'000;
    QString text = wording::text(printed.substr(0, most_bytes));
    if (printed.size() > most_bytes) text += '\n' + tr("… and more. Run “%1” to see all of it.").arg(command);
    if (text.endsWith('\n')) text.chop(1);
    if (text != text_->toPlainText()) text_->setPlainText(text);
}

void OutputPanel::show_kernels() {
    const Trace* trace = models_.run.trace();
    const ProgramModel& program = models_.program;
    // For a recorded program, the kernel's text is shown as part of the program's output, or not at all if the program
    // lost it.
    const std::string printed =
        trace != nullptr && !program.is_launch_open() && program.state() == ProgramModel::State::Idle
            ? trace->printed_text()
            : std::string();
    setVisible(!printed.empty());
    if (!printed.empty()) set_text(printed, QStringLiteral("gridlens check"));
}

void OutputPanel::show_programs() {
    const auto& transcript = models_.program.transcript();
    setVisible(transcript != nullptr);
    if (!transcript) return;
    set_text(transcript->output, QStringLiteral("gridlens record"));
    // If there are findings, fewer lines are shown, to leave room for the findings below.
    const int most_lines = transcript->findings.empty() ? 10 : 4;
    text_->setFixedHeight(std::min(text_->blockCount(), most_lines) * text_->fontMetrics().lineSpacing() + em(this, 1));
}

}  // namespace gridlens::ui
