#pragma once

#include "gpu/trace/trace.h"

namespace gridlens {

rules::MemorySpace space_of(MemoryKind memory);

/// `rules::Counters`, and what follows from them.
struct Cost : rules::Counters {
    Cost& operator+=(const rules::Counters& more);
    bool operator==(const Cost& other) const;

    [[nodiscard]] double per_request(std::uint64_t count) const {
        return requests == 0 ? 0 : static_cast<double>(count) / static_cast<double>(requests);
    }
    /// The ratio of the transfers to the fewest possible.
    [[nodiscard]] double excess() const {
        return fewest_transfers == 0 ? 1 : static_cast<double>(transfers) / static_cast<double>(fewest_transfers);
    }
    // These two are for global memory.
    [[nodiscard]] std::uint64_t moved_bytes() const { return transfers * rules::sector_bytes; }
    [[nodiscard]] double used_share() const {
        return transfers == 0 ? 1 : static_cast<double>(used_bytes) / static_cast<double>(moved_bytes());
    }
};

/// One line's loads, stores or atomics in one buffer or variable.
struct AccessTraffic {
    SourceLine where;
    MemoryKind memory{};
    std::string name;
    rules::Access access{};
    Cost cost{};
    bool moves_fragment = false;  ///< The line has a `wmma` load or store, which chooses the lanes' addresses itself.

    bool operator==(const AccessTraffic&) const = default;
};

/// How often warps executed a line, and the sum of their active lanes.
struct LineActivity {
    SourceLine where;
    std::uint64_t warps = 0, lanes = 0;

    bool operator==(const LineActivity&) const = default;
    [[nodiscard]] double active_lanes() const { return static_cast<double>(lanes) / static_cast<double>(warps); }
};

/// What a launch's warps asked of memory. Both lists are in the order of their lines.
struct Traffic {
    std::vector<AccessTraffic> accesses;
    std::vector<LineActivity> lines;
    std::vector<std::array<StoragePtr, 2>> sector_use;  ///< By buffer, as `rules::Region::sector_use`.

    [[nodiscard]] Cost total(rules::MemorySpace space, std::optional<rules::Access> access = {}) const;
    [[nodiscard]] Cost total(const std::string& buffer, Direction direction) const;
    /// For each of these sectors, the average number of bytes that a request moved and did not use. Empty for a sector
    /// without requests.
    [[nodiscard]] std::vector<std::optional<double>> wasted_bytes(std::size_t buffer, Direction direction,
                                                                  const Patch& sectors) const;
};

}  // namespace gridlens
