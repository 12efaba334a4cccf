#include "gpu/run/shape_result.h"

#include <algorithm>

#include "gpu/run/measurements.h"
#include "gpu/run/profile.h"
#include "gpu/run/runner.h"

namespace gridlens {
namespace {

template <class Kind>
void add_once(std::vector<Kind>& kinds, Kind kind) {
    if (std::ranges::count(kinds, kind) == 0) kinds.push_back(kind);
}

}  // namespace

ShapeResult ShapeResult::of(const Outcome& outcome, const Profile& profile) {
    ShapeResult result{outcome.scenario.launch, outcome.trace ? outcome.trace->idle_threads : 0};
    result.occupancy = profile.occupancy;
    if (profile.traffic) {
        result.traffic.emplace();
        for (std::uint32_t index = 0; index < rules::Spaces; ++index) {
            const auto space = static_cast<rules::MemorySpace>(index);
            (*result.traffic)[space] = {profile.traffic->total(space, rules::Load),
                                        profile.traffic->total(space, rules::Store)};
        }
    }
    for (const Finding& finding : outcome.findings) add_once(result.findings, finding.kind());
    for (const Hint& hint : profile.hints) add_once(result.hints, hint.kind);
    return result;
}

bool ShapeResult::has_error() const {
    return std::ranges::any_of(findings, [](FindingKind kind) { return severity_of(kind) == Severity::Error; });
}

bool ShapeResult::competes() const {
    return !has_error() &&
           std::ranges::none_of(findings, [](FindingKind kind) { return has_trait(kind, LeavesWorkUndone); });
}

Cost ShapeResult::total(rules::MemorySpace space) const {
    Cost sum{};
    if (traffic)
        for (const Cost& cost : (*traffic)[space]) sum += cost;
    return sum;
}

ShapeResult try_shape(Runner& runner, const Scenario& scenario, const RunOptions& options,
                      const std::stop_token& stop) {
    const Outcome outcome = runner.run(scenario, options, stop);
    ShapeResult result = ShapeResult::of(outcome, profile_launch(runner, outcome, options.trace, stop));
    result.time = time_kernel(runner, outcome, runner.target().register_cap(), stop);
    return result;
}

const ShapeResult* find_fastest(std::span<const ShapeResult> results) {
    const bool any_competes = std::ranges::any_of(results, &ShapeResult::competes);
    const ShapeResult* fastest = nullptr;
    for (const ShapeResult& result : results)
        if (result.time && result.competes() == any_competes &&
            (fastest == nullptr || result.time->median < fastest->time->median))
            fastest = &result;
    return fastest;
}

ShapeRank shape_rank_of(const ShapeResult& result, const ShapeResult* fastest) {
    if (fastest == nullptr || !result.time || result.competes() != fastest->competes()) return ShapeRank::Unranked;
    if (result.launch == fastest->launch) return ShapeRank::Fastest;
    return is_tie(*result.time, *fastest->time) ? ShapeRank::Tie : ShapeRank::Slower;
}

bool comes_before(const ShapeResult& one, const ShapeResult& other) {
    const auto key = [](const ShapeResult& result) {
        return std::tuple(result.has_error(), !result.competes(), !result.time, result.time ? result.time->median : 0,
                          result.total(rules::GlobalSpace).transfers,
                          result.occupancy ? -result.occupancy->share() : 0);
    };
    return key(one) < key(other);
}

}  // namespace gridlens
