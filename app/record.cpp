#include <QCoreApplication>
#include <iostream>

#include "app/commands.h"
#include "app/interrupts.h"
#include "app/progress_line.h"
#include "gpu/record/recorder.h"
#include "gpu/run/runner.h"
#include "ui/paint/default_picture.h"
#include "ui/reports/program_report.h"

namespace gridlens::app {

int run_program(const RecordOptions& options) {
    record::RecorderOptions settings{
        .run = options.launch.run_options(), .data_budget = 0, .checks_all = options.checks_all};
    settings.invocation.arguments = options.arguments;
    settings.invocation.output = options.json ? record::OutputChoice::Apart : record::OutputChoice::Terminal;
    Runner runner(options.launch.engine_choice(), ui::draw_default_picture);
    const record::Project project = options.launch.project();
    BuildTarget target = options.launch.target();
    if (target.architecture == 0) target.architecture = record::usual_architecture(runner, project);
    runner.target().set(target);
    settings.on_launch = [&](const SourceLine& where, std::size_t number) {
        const QString launch =
            QCoreApplication::translate("Record", "launch %1, at line %2 of %3")
                .arg(QString::number(number), QString::number(where.line), QString::fromStdString(where.file));
        return std::make_shared<ProgressLine>(
            [&runner, start = launch.toStdString()] { return start + "  " + percent_done(runner); });
    };
    record::Transcript transcript;
    try {
        // Ctrl+C stops the program, and what was recorded is still reported.
        const StopOnInterrupt interrupt;
        transcript = record::record_program(runner, project, settings, interrupt.token());
    } catch (const Cancelled&) {
        return exit_could_not_run;
    }
    if (options.json)
        reports::write_json(std::cout, transcript);
    else
        std::cout << '\n' << reports::to_text(transcript).toStdString();
    std::cout.flush();
    if (transcript.why_ended) throw Error(*transcript.why_ended);
    const bool fails = transcript.has_any(Severity::Error) || (options.strict && transcript.has_any(Severity::Warning));
    return fails ? exit_found_error : exit_clean;
}

}  // namespace gridlens::app
