#include <iostream>

#include "app/commands.h"
#include "app/progress_line.h"
#include "gpu/run/completion.h"
#include "gpu/run/runner.h"
#include "ui/files/buffer_file.h"
#include "ui/files/default_picture.h"
#include "ui/files/owner_palette.h"
#include "ui/files/picture_file.h"
#include "ui/files/report.h"
#include "ui/files/whole_file.h"

namespace gridlens::app {
namespace {

void save_owner_map(const Outcome& outcome, const std::string& path) {
    if (!outcome.trace || outcome.trace->buffers.empty()) throw Error(Problem::NothingWritten);
    const BufferTrace& buffer = outcome.trace->buffers[outcome.trace->main_buffer()];
    if (!buffer.writes.cells) throw Error(Problem::NothingWritten);
    files::write_png(files::draw_owner_map(*outcome.trace, buffer), QString::fromStdString(path));
}

/// Which buffer goes where. A mistake in these is told before anything runs.
std::vector<std::pair<std::size_t, QString>> parse_saves(const std::vector<std::string>& saves,
                                                         const Scenario& scenario, const Signature& signature) {
    std::vector<std::pair<std::size_t, QString>> parsed;
    for (const std::string& save : saves) {
        const std::size_t equals = save.find('=');
        if (equals == std::string::npos) throw Error(Problem::BadSave, {save});
        parsed.emplace_back(files::find_buffer(save.substr(0, equals), scenario, signature),
                            QString::fromStdString(save.substr(equals + 1)));
        files::check_can_save_as(parsed.back().second);
    }
    return parsed;
}

int list_kernels(Runner& runner, const Source& source) {
    try {
        const std::vector<std::string> names = runner.list_kernels(source);
        if (names.empty()) throw Error(Problem::NoKernel, {source.name});
        for (const std::string& name : names) std::cout << name << '\n';
    } catch (const Error& error) {
        throw as_slips(error, source).value_or(error);
    }
    return exit_clean;
}

}  // namespace

int check(const CheckOptions& options) {
    RunOptions run_options = options.launch.run_options();
    const Target target = options.launch.target();
    Runner runner(options.launch.engine_choice(), files::draw_default_picture);
    runner.set_target(target);
    if (options.list) return list_kernels(runner, options.launch.source());
    ProgressLine progress([&] {
        const std::optional<double> share = runner.progress();
        return share ? std::to_string(static_cast<int>(100 * *share)) + '%' : std::string();
    });
    const Scenario scenario = options.launch.scenario(runner);
    const Signature signature = runner.compile(scenario.source, scenario.kernel)->signature;
    if (options.element) run_options.trace.watch = files::parse_element(*options.element, scenario, signature);
    const auto saves = parse_saves(options.saves, scenario, signature);

    QStringList outputs;
    for (const auto& [buffer, path] : saves) outputs << path;
    if (options.png) outputs << QString::fromStdString(*options.png);
    if (!outputs.isEmpty()) files::refuse_to_replace(options.launch.inputs(scenario.source), outputs);
    const Outcome outcome = runner.run(scenario, run_options);
    files::Report report = files::Report::of(runner, outcome, run_options);
    report.timing = runner.time(outcome, HostMemory::Pageable);
    if (report.timing && target.register_cap != 0)
        report.timing->kernel = runner.time_kernel(outcome, target.register_cap).value_or(report.timing->kernel);
    std::optional<Error> why_not_compared;
    try {
        report.differences = compare_with_reference(runner, outcome);
    } catch (const Error& error) {
        why_not_compared = error;
    }
    if (options.awkward) report.awkward = try_awkward_sizes(runner, scenario, run_options);
    if (report.awkward && report.awkward->smallest_failure)
        report.awkward_causes = find_causes(runner, *report.awkward->smallest_failure, run_options);
    progress.finish();
    // The report comes first, since it says why there may be nothing to draw, and holds without a reference.
    std::cout << (options.json ? files::to_json(report) : files::to_text(report).toStdString()) << std::flush;
    const bool failed = report.fails(options.strict);
    for (const auto& [buffer, path] : saves)
        if (outcome.trace) files::save_buffer(outcome.scenario, outcome.trace->buffers[buffer], path);
    if (options.png && (outcome.trace || !failed)) save_owner_map(outcome, *options.png);
    if (why_not_compared) throw Error(*why_not_compared);
    return failed ? exit_found_error : exit_clean;
}

}  // namespace gridlens::app
