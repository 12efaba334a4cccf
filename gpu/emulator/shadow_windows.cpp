#include "gpu/emulator/shadow_windows.h"

#include <utility>

namespace gridlens::emulator {

void ShadowWindows::open(const rules::TraceSetup& setup, std::uint32_t index, std::uint64_t around) {
    // With aligned ends, no access straddles one.
    constexpr std::uint64_t alignment = 256;
    windows_.resize(block_ranges.size());
    // The regions are this core's own.
    auto& region = const_cast<rules::Region&>(setup.regions[index]);
    region.shadowed_from = (around - std::min(around, BlockRanges::longest_bytes)) / alignment * alignment;
    region.shadowed_bytes = 2 * BlockRanges::longest_bytes + alignment;
    Window& window = windows_[index];
    window.shadows.resize(region.shadowed_bytes >> region.granule_shift);
    window.used.first = around;
    region.shadows = window.shadows.data();
}

void ShadowWindows::end_block(const rules::TraceSetup& setup, std::uint32_t block) {
    for (std::uint32_t index = 0; index < windows_.size(); ++index) {
        const BlockRanges::Range used = std::exchange(windows_[index].used, {});
        if (used.end == 0) continue;
        block_ranges[index]->note(block, used);
        const rules::Region& region = setup.regions[index];
        // A range that is too long reaches out of its window.
        const auto shadow_at = [&](std::uint64_t byte) {
            const std::uint64_t last = region.shadowed_from + region.shadowed_bytes - 1;
            const auto inside = std::clamp<std::uint64_t>(byte, region.shadowed_from, last);
            return region.shadows + ((inside - region.shadowed_from) >> region.granule_shift);
        };
        std::fill(shadow_at(used.first), shadow_at(used.end - 1) + 1, rules::Shadow{});
    }
}

}  // namespace gridlens::emulator
