#pragma once

#include <span>

#include "gpu/device/timing.h"
#include "gpu/run/outcome.h"
#include "gpu/run/profile.h"

namespace gridlens {

class Runner;

/// The result for one launch shape, in a comparison of several. It holds no trace, so that many are cheap to keep.
struct ShapeResult {
    static ShapeResult of(const Outcome& outcome, const Profile& profile);

    Launch launch;
    std::uint32_t idle_threads = 0;
    /// By `rules::MemorySpace`, loads and then stores.
    std::optional<std::array<std::array<Cost, 2>, rules::Spaces>> traffic{};
    std::optional<Occupancy> occupancy{};
    std::vector<FindingKind> findings{};  ///< Each kind once, errors first.
    std::vector<HintKind> hints{};
    std::optional<Measurement> time{};

    [[nodiscard]] bool has_error() const;
    /// Whether the shape takes part in the ranking. One with an error or a gap does not, because it may be fast only by
    /// leaving work undone.
    [[nodiscard]] bool competes() const;
    /// Loads and stores together.
    [[nodiscard]] Cost total(rules::MemorySpace space) const;
};

/// Traces one scenario, counts its traffic, and times it if there is a card.
ShapeResult try_shape(Runner& runner, const Scenario& scenario, const RunOptions& options,
                      const std::stop_token& stop = {});

/// Returns the fastest timed result that competes, or if none competes, the fastest of all. Null if there is none.
const ShapeResult* find_fastest(std::span<const ShapeResult> results);

enum class ShapeRank { Unranked, Fastest, Tie, Slower };
ShapeRank shape_rank_of(const ShapeResult& result, const ShapeResult* fastest);

/// The order of a table: the ranked by time, then the rest by traffic, and those with errors last.
bool comes_before(const ShapeResult& one, const ShapeResult& other);

}  // namespace gridlens
