#pragma once

#include <span>

#include "gpu/device/timing.h"
#include "gpu/run/outcome.h"
#include "gpu/run/profile.h"

namespace gridlens {

class Runner;

/// One row of a comparison. It holds no trace, so that many are cheap to keep.
struct ShapeResult {
    static ShapeResult of(const Outcome& outcome, const Profile& profile);

    Launch launch;
    std::uint32_t idle_threads = 0;
    /// By `rules::Space`, loads and then stores.
    std::optional<std::array<std::array<Cost, 2>, rules::Spaces>> traffic{};
    std::optional<Occupancy> occupancy{};
    std::vector<FindingKind> findings{};  ///< Each kind once, errors first.
    std::vector<HintKind> hints{};
    std::optional<Measurement> time{};

    [[nodiscard]] bool has_error() const;
    /// False if it has an error, or leaves part of the work undone, which is no way to be fast.
    [[nodiscard]] bool competes() const;
    /// Loads and stores together.
    [[nodiscard]] Cost total(rules::Space space) const;
};

/// Traces, counts and on a card times one scenario.
ShapeResult try_shape(Runner& runner, const Scenario& scenario, const RunOptions& options,
                      const std::stop_token& stop = {});

/// Of the timed ones that compete; or, where all leave a gap, of those. Null if there is none.
const ShapeResult* find_fastest(std::span<const ShapeResult> results);

enum class Standing { Unranked, Fastest, Tie, Slower };
Standing standing_of(const ShapeResult& result, const ShapeResult* fastest);

/// The order of a table: the ranked by time, then the rest by traffic, and those with errors last.
bool comes_before(const ShapeResult& one, const ShapeResult& other);

}  // namespace gridlens
