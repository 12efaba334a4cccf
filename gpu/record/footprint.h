#pragma once

#include <optional>
#include <vector>

#include "gpu/lower/kernel.h"
#include "gpu/model/scenario.h"
#include "gpu/record/host_program.h"
#include "gpu/trace/trace.h"

namespace gridlens {
class Engines;
}

namespace gridlens::record {

struct ByteRange {
    Word first = 0, end = 0;

    auto operator<=>(const ByteRange&) const = default;
};

/// The ranges are in ascending order, and neither overlap nor touch.
using ByteRanges = std::vector<ByteRange>;

/// The same bytes as `ranges`, which may be in any order and overlap.
ByteRanges merged(std::vector<ByteRange> ranges);

/// The first byte that both have.
std::optional<Word> first_overlap(const ByteRanges& one, const ByteRanges& other);

/// Some bytes of an allocation. A launch that touches every second of 100 million elements would need 50 million
/// ranges, which most programs never ask for. So scattered elements are kept as a bit for each, until someone does.
class ByteSet {
public:
    ByteSet() = default;
    explicit ByteSet(ByteRanges ranges);
    /// Bit n of `bits` stands for the element that starts at byte `start + n * element_bytes`.
    ByteSet(Word start, Word element_bytes, std::vector<std::uint32_t> bits);

    [[nodiscard]] const ByteRanges& ranges() const;
    /// Equal bytes that were given in different forms count as different.
    bool operator==(const ByteSet& other) const;

private:
    struct Contents {
        Word start = 0, element_bytes = 0;
        std::vector<std::uint32_t> bits{};
        std::optional<ByteRanges> ranges{};
    };

    /// Copies share this, because each repeat of a launch gets one.
    std::shared_ptr<Contents> contents_ = std::make_shared<Contents>();
};

/// The bytes of one allocation that a copy or a launch has read, or has written.
struct Footprint {
    Address allocation = 0;
    ByteSet bytes{};
    bool writes = false;
    /// A kernel that uses atomics or volatile accesses on a buffer means to share it, and may order its accesses
    /// itself.
    bool has_atomic_or_volatile = false;
    /// The kernel is written to share these bytes with the host while it runs.
    bool is_shared_with_host = false;

    bool operator==(const Footprint&) const = default;
};

/// The footprints of a launch. They cover whole elements, because the trace's owner maps know nothing smaller.
std::vector<Footprint> footprints_of(const Trace& trace, Engines& engines);

/// A kernel can work with the host while it runs, and then the host needs no wait. It shows that by volatile accesses,
/// by atomics of system scope, or by a fence of that scope, which publishes its plain accesses too.
void mark_shared_with_host(std::vector<Footprint>& footprints, const Kernel& kernel, const Source& source);

}  // namespace gridlens::record
