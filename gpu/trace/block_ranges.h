#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

namespace gridlens {

/// The bytes of one buffer that each block has used, from the first to the last. `gpu/emulator/shadow_windows.h` says
/// what that is for.
class BlockRanges {
public:
    /// The longest range that a window of shadows is sure to cover.
    static constexpr std::uint64_t longest_bytes = 64 << 10;

    struct Range {
        std::uint64_t first = 0, end = 0;
    };

    explicit BlockRanges(std::uint64_t blocks) : ranges_(blocks) {}

    /// Different threads may note different blocks at once.
    void note(std::uint32_t block, Range range) { ranges_[block] = range; }

    /// Whether none is too long, and no two overlap. Call it once the launch has ended.
    bool are_short_and_apart() {
        std::erase_if(ranges_, [](const Range& range) { return range.end == 0; });
        std::ranges::sort(ranges_, {}, &Range::first);
        const auto is_short = [](const Range& range) { return range.end - range.first <= longest_bytes; };
        const auto overlap = [](const Range& one, const Range& next) { return one.end > next.first; };
        return std::ranges::all_of(ranges_, is_short) && std::ranges::adjacent_find(ranges_, overlap) == ranges_.end();
    }

private:
    std::vector<Range> ranges_;
};

}  // namespace gridlens
