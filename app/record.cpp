#include <atomic>
#include <csignal>
#include <iostream>
#include <thread>

#include "app/commands.h"
#include "gpu/record/recorder.h"
#include "gpu/run/runner.h"
#include "ui/files/default_picture.h"
#include "ui/files/program_report.h"

namespace gridlens::app {
namespace {

std::atomic<bool> is_interrupted = false;

/// Ctrl+C stops the program, and what was recorded is still reported. A stop cannot be requested from a signal handler.
std::jthread stop_on_interrupt(const std::stop_source& stop) {
    for (const int signal : {SIGINT, SIGTERM}) std::signal(signal, [](int) { is_interrupted = true; });
    return std::jthread([stop](const std::stop_token& done) {
        while (!done.stop_requested() && !is_interrupted) std::this_thread::sleep_for(std::chrono::milliseconds(10));
        if (is_interrupted) stop.request_stop();
    });
}

}  // namespace

int run_program(const RecordOptions& options) {
    record::Options settings{.run = options.launch.run_options(), .data_budget = 0};
    settings.invocation.arguments = options.arguments;
    settings.invocation.output = options.json ? record::OutputChoice::Apart : record::OutputChoice::Terminal;
    Runner runner(options.launch.engine_choice(), files::draw_default_picture);
    const std::stop_source stop;
    record::Transcript transcript;
    try {
        const std::jthread watcher = stop_on_interrupt(stop);
        transcript = record::record_program(runner, options.launch.source(), settings, stop.get_token());
    } catch (const Cancelled&) {
        return exit_could_not_run;
    }
    for (const int signal : {SIGINT, SIGTERM}) std::signal(signal, SIG_DFL);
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
