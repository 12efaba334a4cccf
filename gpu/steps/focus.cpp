#include "gpu/steps/focus.h"

#include <algorithm>

namespace gridlens::steps {
namespace {

Focus follow_both_ways(const BlockRun& run, Cell cell, std::optional<AccessIndex> write) {
    const auto count = static_cast<AccessIndex>(run.accesses.size());
    std::vector<bool> went_in(count);
    std::vector<bool> came_out(count);
    if (write) went_in[*write] = came_out[*write] = true;
    for (AccessIndex index = write ? *write + 1 : 0; index-- > 0;)
        if (went_in[index])
            for (const Input input : run.inputs_of(index)) went_in[input.access] = true;
    const std::span<const AccessIndex> writes = run.writes_to(cell);
    const AccessIndex overwritten = writes.empty() ? count : writes.front();
    for (AccessIndex index = write ? *write + 1 : 0; index < count; ++index)
        came_out[index] =
            (!write && index < overwritten && run.accesses[index].cell == cell) ||
            std::ranges::any_of(run.inputs_of(index), [&](Input input) { return came_out[input.access]; });
    Focus focus{cell, write};
    for (AccessIndex index = 0; index < count; ++index)
        if (went_in[index] || came_out[index]) focus.accesses.push_back(index);
    if (!focus.accesses.empty()) focus.thread = run.accesses[write.value_or(focus.accesses.front())].thread;
    return focus;
}

}  // namespace

bool Focus::has(AccessIndex access) const { return std::ranges::binary_search(accesses, access); }

Focus focus_on(const BlockRun& run, Cell cell, Time time) {
    if (const auto earlier = run.writes_to(cell, run.accesses_before(time)); !earlier.empty())
        return follow_both_ways(run, cell, earlier.back());
    Focus original = follow_both_ways(run, cell, std::nullopt);
    const std::span<const AccessIndex> later = run.writes_to(cell);
    if (!original.accesses.empty() || later.empty()) return original;
    return follow_both_ways(run, cell, run.arrays[cell.array].initial ? later.back() : later.front());
}

std::optional<Focus> main_result(const BlockRun& run, std::optional<std::uint32_t> thread) {
    // A weight counts the ways into a value. That is not the number of its inputs, but it takes only one pass.
    std::vector<double> weights(run.accesses.size(), 1);
    std::pair<bool, double> heaviest{};
    std::vector<AccessIndex> best;
    for (AccessIndex index = 0; index < run.accesses.size(); ++index) {
        for (const Input input : run.inputs_of(index)) weights[index] += weights[input.access];
        const Access& access = run.accesses[index];
        const Array& array = run.array_of(index);
        if (!access.writes || access.is_skipped || !array.is_memory() ||
            access.thread != thread.value_or(access.thread))
            continue;
        const std::pair rank(array.kind != Array::Shared, weights[index]);
        if (rank > heaviest) best.clear();
        heaviest = std::max(heaviest, rank);
        if (rank == heaviest) best.push_back(index);
    }
    if (best.empty()) return std::nullopt;
    // Among equals, take one that is neither on an edge nor on the diagonal, where a mistake could look right.
    const AccessIndex chosen = best[best.size() * 41 / 100];
    return follow_both_ways(run, run.accesses[chosen].cell, chosen);
}

}  // namespace gridlens::steps
