#include "gpu/steps/idle_reason.h"

#include "gpu/steps/locals.h"

namespace gridlens::steps {

std::optional<replay::WorkedCondition> why_idle(const BlockRun& run, const Scenario& scenario, Step step,
                                                std::uint32_t thread) {
    Time skipped = step.begin;
    while (skipped < step.end && run.runs(skipped, thread)) ++skipped;
    const std::optional<std::uint32_t> decided = latest_line(run, thread, skipped);
    if (skipped == step.end || !decided) return std::nullopt;
    const Line& line = run.lines[*decided];
    replay::BranchStep branch{run.where(*decided), line.function->names.columns[line.at], {}};
    for (const Local& local : locals_at(run, thread, *decided + 1))
        if (local.write && !run.accesses[*local.write].is_unset)
            branch.variables.push_back(std::make_shared<replay::Assignment>(
                replay::Assignment{run.arrays[local.array].name, number_of(run, *local.write), false, {}}));
    std::optional<replay::WorkedCondition> condition =
        replay::Arithmetic(scenario, run.block * run.threads() + thread).guard(branch);
    return condition && condition->holds ? condition : std::nullopt;
}

}  // namespace gridlens::steps
