#include "gpu/examine/examine.h"

#include <algorithm>
#include <utility>

#include "gpu/examine/completion.h"
#include "gpu/run/corner_run.h"
#include "gpu/run/kernel_choice.h"
#include "gpu/run/measurements.h"
#include "gpu/run/runner.h"
#include "gpu/run/value_check.h"
#include "gpu/source/limits.h"
#include "gpu/steps/block_run.h"

namespace gridlens {
namespace {

Scenario complete_draft(Runner& runner, const Draft& draft, const std::stop_token& stop) {
    source::require_within_limits(draft.source);
    Scenario scenario;
    const auto set_arguments = [&] {
        if (draft.set_arguments)
            draft.set_arguments(scenario, *runner.kernels().compile(scenario.source, scenario.kernel, stop));
    };
    if (!draft.earlier) {
        scenario.source = draft.source;
        resolve_kernel_name(runner, scenario, draft.kernel, stop);
        set_arguments();
        complete(runner, scenario, draft.shape, stop);
        return scenario;
    }
    scenario = after_edit(runner, *draft.earlier, draft.source, draft.kernel, stop);
    set_arguments();
    scenario.launch.block = draft.shape.block.value_or(scenario.launch.block);
    scenario.guesses.block &= !draft.shape.block;
    if (draft.shape.grid) scenario.fix_grid(*draft.shape.grid);
    if (draft.shape.shared_bytes) scenario.set_shared_bytes(*draft.shape.shared_bytes);
    scenario.settle();
    return scenario;
}

/// The `-G` build is slow, so it is left to `Stage::Check`.
Outcome run_first_build(Runner& runner, const Scenario& scenario, RunOptions options, const std::stop_token& stop) {
    if (options.build == BuildChoice::Both) options.build = BuildChoice::Optimised;
    return runner.run(scenario, options, stop);
}

void check_debug_build(Runner& runner, Outcome& outcome, const RunOptions& options, const std::stop_token& stop) {
    if (options.build != BuildChoice::Both) return;
    outcome.build = BuildChoice::Both;
    runner.add_debug_build_errors(outcome, options, stop);
}

void measure_costs(Runner& runner, Examination& found, const ExamineOptions& options, const std::stop_token& stop) {
    if (options.profiles) found.profile = profile_launch(runner, found.outcome, options.run.trace, stop);
    if (options.times) found.timing = time_launch(runner, found.outcome, HostMemory::Pageable, stop);
    if (const int cap = runner.target().register_cap(); found.timing && cap != 0)
        found.timing->kernel = time_kernel(runner, found.outcome, cap, stop).value_or(found.timing->kernel);
}

void replay_watched(Examination& found, const TraceOptions& options, const std::stop_token& stop) {
    const Outcome& outcome = found.outcome;
    found.element = options.watch;
    if (!found.element || !outcome.trace) return;
    std::vector<ThreadNumber> threads;
    for (const Direction direction : {Direction::Writes, Direction::Reads})
        for (const ElementAccess& access : outcome.trace->watched)
            if (access.direction == direction && threads.size() < Examination::most_replayed_threads &&
                std::ranges::count(threads, access.thread) == 0)
                threads.push_back(access.thread);
    const std::pair wanted(outcome.arguments.buffers[found.element->buffer].name, found.element->index);
    found.histories = replay::replay_threads(outcome, threads, wanted, options, stop);
    found.inputs = replay::find_inputs(outcome, *outcome.trace, *found.element, options, stop);
    found.uses = replay::find_uses(outcome, *outcome.trace, *found.element, outcome.trace->watched, options, stop);
}

void explain(Runner& runner, Examination& found, const ExamineOptions& options, const std::stop_token& stop) {
    found.causes = find_causes(runner, found.outcome, options.run, stop);
    try {
        found.differences = compare_with_reference(runner, found.outcome, stop);
    } catch (const Error& error) {
        found.why_not_compared = error;
    }
    for (Difference& difference : found.differences)
        if (difference.first_writers)
            difference.first_inputs =
                replay::find_inputs(found.outcome, *found.outcome.trace,
                                    {difference.buffer, difference.differing.touched.first}, options.run.trace, stop);
    if (found.outcome.findings.empty()) found.assumption = find_size_assumption(runner, found.outcome.scenario, stop);
    if (!options.tries_awkward_sizes) return;
    found.awkward = try_awkward_sizes(runner, found.outcome.scenario, options.run, stop);
    if (const std::optional<Outcome>& failure = found.awkward->smallest_failure)
        found.awkward_causes = find_causes(runner, *failure, options.run, stop);
}

}  // namespace

Examination examine(Runner& runner, const Draft& draft, const ExamineOptions& options, const std::stop_token& stop) {
    return examine(runner, complete_draft(runner, draft, stop), options, stop);
}

Examination examine(Runner& runner, const Scenario& scenario, const ExamineOptions& options,
                    const std::stop_token& stop) {
    Examination found{.outcome = {}, .reached = Stage::Guess};
    found.outcome.scenario = scenario;
    found.outcome.signature = runner.kernels().compile(scenario.source, scenario.kernel, stop)->signature;
    return examine(runner, std::move(found), options, stop);
}

Examination examine(Runner& runner, Examination so_far, const ExamineOptions& options, const std::stop_token& stop) {
    const auto is_due = [&](Stage stage) { return stage > so_far.reached && stage <= options.last; };
    if (is_due(Stage::Run)) so_far.outcome = run_first_build(runner, so_far.outcome.scenario, options.run, stop);
    if (is_due(Stage::Check)) check_debug_build(runner, so_far.outcome, options.run, stop);
    // A program's launches are not traced in the `-G` build by default, but logging a few blocks costs little.
    const bool uses_debug_build = options.run.build != BuildChoice::Optimised || so_far.outcome.scenario.recorded;
    if (is_due(Stage::Check) && options.follows_values && uses_debug_build)
        check_values(so_far.outcome, options.run.trace, stop);
    if (is_due(Stage::Measure)) measure_costs(runner, so_far, options, stop);
    if (is_due(Stage::Replay)) replay_watched(so_far, options.run.trace, stop);
    if (is_due(Stage::Replay) && options.steps_of_block && so_far.outcome.trace)
        so_far.steps = std::make_shared<const steps::BlockRun>(
            steps::record_block(so_far.outcome, {*options.steps_of_block}, options.run.trace, stop));
    if (is_due(Stage::Explain)) explain(runner, so_far, options, stop);
    so_far.reached = std::max(so_far.reached, options.last);
    return so_far;
}

Examination examine_corners(Runner& runner, const Scenario& scenario, const RunOptions& options,
                            const std::stop_token& stop) {
    // This takes a few seconds for each block.
    constexpr std::uint64_t most_instructions = 1 << 22;
    Examination found{run_corners(runner, scenario, options.build, most_instructions, stop), Stage::Explain};
    if (found.outcome.corners) found.causes = find_causes(runner, found.outcome, options, stop);
    return found;
}

const replay::AccessStep* Examination::step_of(const ElementAccess& access) const {
    const auto history = std::ranges::find(histories, access.thread, &replay::ThreadHistory::thread);
    if (history == histories.end()) return nullptr;
    return history->find(outcome.arguments.buffers[element->buffer].name, element->index, access.direction,
                         access.where.line);
}

bool Examination::fails(bool strict) const {
    const auto is_faulty = [&](const Outcome& each) {
        return has_any(each.findings, Severity::Error) || (strict && has_any(each.findings, Severity::Warning));
    };
    return is_faulty(outcome) || (awkward && awkward->smallest_failure && is_faulty(*awkward->smallest_failure)) ||
           std::ranges::any_of(differences, [](const Difference& each) { return each.differing.touched.count != 0; });
}

}  // namespace gridlens
