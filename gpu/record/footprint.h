#pragma once

#include <optional>
#include <vector>

#include "gpu/record/peer.h"
#include "gpu/trace/trace.h"

namespace gridlens::record {

struct ByteRange {
    Word first = 0, end = 0;

    auto operator<=>(const ByteRange&) const = default;
};

/// Ascending, and apart from each other.
using ByteRanges = std::vector<ByteRange>;

/// The same bytes as `ranges`, which may be in any order and overlap.
ByteRanges merged(std::vector<ByteRange> ranges);

/// The first byte that both have.
std::optional<Word> first_overlap(const ByteRanges& one, const ByteRanges& other);

/// The bytes of one allocation that a copy or a launch has read, or has written.
struct Footprint {
    Word allocation = 0;  ///< Its address.
    ByteRanges ranges{};
    bool writes = false;
    /// A kernel that uses atomics or volatile accesses on a buffer means to share it, and may order its accesses
    /// itself.
    bool carries_signals = false;

    bool operator==(const Footprint&) const = default;
};

/// Whole elements, as the owner maps have them.
std::vector<Footprint> footprints_of(const Trace& trace);

}  // namespace gridlens::record
