#include <iostream>

#include "app/commands.h"
#include "app/progress_line.h"
#include "gpu/run/kernel_choice.h"
#include "gpu/run/runner.h"
#include "ui/files/buffer_file.h"
#include "ui/files/picture_file.h"
#include "ui/files/whole_file.h"
#include "ui/paint/default_picture.h"
#include "ui/paint/owner_palette.h"
#include "ui/reports/report.h"

namespace gridlens::app {
namespace {

void save_owner_map(const Outcome& outcome, const std::string& path) {
    if (!outcome.trace || outcome.trace->buffers.empty()) throw Error(ErrorKind::NothingWritten);
    const BufferTrace& buffer = outcome.trace->buffers[outcome.trace->main_buffer()];
    if (!buffer.writes.cells) throw Error(ErrorKind::NothingWritten);
    files::write_png(ui::draw_owner_map(*outcome.trace, buffer), QString::fromStdString(path));
}

/// Pairs each buffer's index with the path to save it to. This runs first, so that a mistake is reported before the
/// kernel runs.
std::vector<std::pair<std::size_t, QString>> parse_saves(const std::vector<std::string>& saves,
                                                         const Scenario& scenario, const Signature& signature) {
    std::vector<std::pair<std::size_t, QString>> parsed;
    for (const std::string& save : saves) {
        const std::size_t equals = save.find('=');
        if (equals == std::string::npos) throw Error(ErrorKind::BadSave, {save});
        parsed.emplace_back(files::find_buffer(save.substr(0, equals), scenario, signature),
                            QString::fromStdString(save.substr(equals + 1)));
        files::check_can_save_as(parsed.back().second);
    }
    return parsed;
}

int list_kernels(Runner& runner, const Source& source) {
    try {
        const std::vector<std::string> names = runner.kernels().list_kernels(source);
        if (names.empty()) throw Error(ErrorKind::NoKernel, {source.name});
        for (const std::string& name : names) std::cout << name << '\n';
    } catch (const Error& error) {
        throw as_paste_errors(error, source).value_or(error);
    }
    return exit_clean;
}

}  // namespace

int check(const CheckOptions& options) {
    RunOptions run_options = options.launch.run_options();
    Runner runner(options.launch.engine_choice(), ui::draw_default_picture);
    runner.target().set(options.launch.target());
    if (options.list) return list_kernels(runner, options.launch.source());
    ProgressLine progress([&] { return percent_done(runner); });
    const Scenario scenario = options.launch.scenario(runner);
    const Signature signature = runner.kernels().compile(scenario.source, scenario.kernel)->signature;
    if (options.element) run_options.trace.watch = files::parse_element(*options.element, scenario, signature);
    const std::optional<std::uint32_t> stepped_block =
        options.steps ? std::optional(files::parse_block(*options.steps, scenario.launch.grid)) : std::nullopt;
    const auto saves = parse_saves(options.saves, scenario, signature);
    // Both options name the scenario's buffers.
    run_options.splits_structs = saves.empty() && !options.element;

    QStringList outputs;
    for (const auto& [buffer, path] : saves) outputs << path;
    if (options.png) outputs << QString::fromStdString(*options.png);
    if (!outputs.isEmpty()) files::refuse_to_replace(options.launch.inputs(scenario.source), outputs);
    const reports::Report report{options.corners ? examine_corners(runner, scenario, run_options)
                                                 : examine(runner, scenario,
                                                           {.run = run_options,
                                                            .profiles = true,
                                                            .times = true,
                                                            .tries_awkward_sizes = options.awkward,
                                                            .steps_of_block = stepped_block})};
    const Outcome& outcome = report.outcome;
    progress.finish();
    // The report is printed before any file is saved, because it explains why there may be nothing to draw, and it is
    // valid even if the reference failed.
    std::cout << (options.json ? reports::to_json(report) : reports::to_text(report).toStdString()) << std::flush;
    const bool failed = report.fails(options.strict);
    for (const auto& [buffer, path] : saves)
        if (outcome.trace) files::save_buffer(outcome.scenario, outcome.trace->buffers[buffer], path);
    if (options.png && (outcome.trace || !failed)) save_owner_map(outcome, *options.png);
    if (report.why_not_compared) throw Error(*report.why_not_compared);
    return failed ? exit_found_error : exit_clean;
}

}  // namespace gridlens::app
