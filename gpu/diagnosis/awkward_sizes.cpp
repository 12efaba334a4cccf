#include "gpu/diagnosis/awkward_sizes.h"

#include <algorithm>

#include "gpu/run/runner.h"
#include "gpu/run/value_check.h"

namespace gridlens {

std::vector<Dim3> awkward_sizes(const Scenario& scenario) {
    std::vector<Dim3> sizes{{}};
    for (int axis = 0; axis < 3 && !scenario.sizes[axis].empty(); ++axis) {
        const bool is_tied = axis > 0 && scenario.sizes[axis] == scenario.sizes[0];
        const auto along = std::ranges::find(scenario.grid_covers, scenario.sizes[axis]) - scenario.grid_covers.begin();
        const std::uint32_t block = along < 3 ? scenario.launch.block[static_cast<int>(along)] : 8;
        std::set<std::uint32_t> lengths{std::max(block / 2, 2U) + 1, block, block + 1, 3 * block - 1};
        if (scenario.sizes[2].empty()) lengths.insert({1, 2 * block});
        if (scenario.sizes[1].empty()) lengths.insert({std::max(block, 2U) - 1, 4 * block + 7});
        std::vector<Dim3> longer;
        for (Dim3 size : sizes) {
            for (const std::uint32_t length : is_tied ? std::set{size.x} : lengths) {
                size[axis] = length;
                longer.push_back(size);
            }
        }
        sizes = std::move(longer);
    }
    std::ranges::stable_sort(sizes, {}, &Dim3::count);
    return sizes;
}

AwkwardSizes try_awkward_sizes(Runner& runner, const Scenario& scenario, RunOptions options,
                               const std::stop_token& stop) {
    AwkwardSizes result;
    if (scenario.sizes[0].empty() || find_broken_limit({{}, scenario.launch.block})) return result;
    options.trace.watch.reset();
    for (const Dim3 size : awkward_sizes(scenario)) {
        Scenario changed = scenario;
        changed.reference.reset();
        for (int axis = 0; axis < 3 && !scenario.sizes[axis].empty(); ++axis)
            changed.set_scalar(scenario.sizes[axis], std::to_string(size[axis]));
        if (changed.grid_formula[0].empty()) changed.fit_grid();
        changed.guesses.grid = scenario.guesses.grid;
        Outcome outcome = runner.run(changed, options, stop);
        if (outcome.trace) check_values(outcome, options.trace, stop);
        ++result.tried;
        // A buffer that keeps its size is bound to have a gap when the data shrinks, and to be overrun when it grows.
        const bool has_grown = std::ranges::any_of(scenario.sizes, [&](const std::string& name) {
            return changed.size_argument(name) > scenario.size_argument(name);
        });
        std::erase_if(outcome.findings, [&](const Finding& finding) {
            const auto traced = std::ranges::find(outcome.arguments.buffers, finding.buffer(), &Buffer::name);
            if (traced == outcome.arguments.buffers.end()) return !has_trait(finding.kind(), FailsAwkwardSize);
            const auto buffer = scenario.buffers.find(traced->argument());
            const bool kept_size = buffer != scenario.buffers.end() && buffer->second.follows[0].empty();
            const bool is_left_over = finding.kind() == FindingKind::Gap || finding.kind() == FindingKind::UnusedInput;
            return !has_trait(finding.kind(), FailsAwkwardSize) ||
                   (kept_size && (is_left_over || (has_grown && finding.kind() == FindingKind::OutOfBounds)));
        });
        const bool has_error = has_any(outcome.findings, Severity::Error);
        if (has_error || (!outcome.findings.empty() && !result.smallest_failure))
            result.smallest_failure = std::move(outcome);
        if (has_error) break;
    }
    return result;
}

}  // namespace gridlens
