#include <iostream>

#include "app/commands.h"
#include "app/interrupts.h"
#include "gpu/record/recorder.h"
#include "gpu/run/runner.h"
#include "ui/files/default_picture.h"
#include "ui/files/program_report.h"

namespace gridlens::app {

int run_program(const RecordOptions& options) {
    record::Options settings{.run = options.launch.run_options(), .data_budget = 0};
    settings.invocation.arguments = options.arguments;
    settings.invocation.output = options.json ? record::OutputChoice::Apart : record::OutputChoice::Terminal;
    Runner runner(options.launch.engine_choice(), files::draw_default_picture);
    runner.set_target(options.launch.target());
    record::Transcript transcript;
    try {
        // Ctrl+C stops the program, and what was recorded is still reported.
        const StopOnInterrupt interrupt;
        transcript = record::record_program(runner, options.launch.source(), settings, interrupt.token());
    } catch (const Cancelled&) {
        return exit_could_not_run;
    }
    if (options.json)
        files::write_json(std::cout, transcript);
    else
        std::cout << '\n' << files::to_text(transcript).toStdString();
    std::cout.flush();
    if (transcript.why_ended) throw Error(*transcript.why_ended);
    const bool fails = transcript.has_any(Severity::Error) || (options.strict && transcript.has_any(Severity::Warning));
    return fails ? exit_found_error : exit_clean;
}

}  // namespace gridlens::app
