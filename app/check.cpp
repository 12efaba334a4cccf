#include <iostream>

#include "app/commands.h"
#include "gpu/run/runner.h"
#include "ui/files/default_picture.h"
#include "ui/files/owner_palette.h"
#include "ui/files/picture_file.h"
#include "ui/files/report.h"
#include "ui/files/source_file.h"

namespace gridlens::app {
namespace {

void save_owner_map(const Outcome& outcome, const std::string& path) {
    if (!outcome.trace || outcome.trace->buffers.empty()) throw Error(Problem::NothingWritten);
    const BufferTrace& buffer = outcome.trace->buffers[outcome.trace->main_buffer()];
    if (!buffer.writes.cells) throw Error(Problem::NothingWritten);
    files::write_png(files::draw_owner_map(*outcome.trace, buffer), QString::fromStdString(path));
}

}  // namespace

int check(const CheckOptions& options) {
    const files::LaunchRequest request =
        options.launch.request(files::read_source(QString::fromStdString(options.launch.file)));
    RunOptions run_options = options.launch.run_options();
    Runner runner(options.launch.engine_choice(), files::draw_default_picture);
    const auto [scenario, guesses] = files::build_scenario(runner, request);
    if (options.element)
        run_options.trace.watch = files::parse_element(*options.element, scenario,
                                                       runner.compile(scenario.source, scenario.kernel)->signature);

    const Outcome outcome = runner.run(scenario, run_options);
    const files::Report report{outcome, guesses, run_options.trace.watch, runner.time(outcome, HostMemory::Pageable)};
    // The report comes first, since it says why there may be nothing to draw.
    std::cout << (options.json ? files::to_json(report) : files::to_text(report).toStdString()) << std::flush;
    const bool failed =
        has_any(outcome.findings, Severity::Error) || (options.strict && has_any(outcome.findings, Severity::Warning));
    if (options.png && (outcome.trace || !failed)) save_owner_map(outcome, *options.png);
    return failed ? exit_found_error : exit_clean;
}

}  // namespace gridlens::app
