#pragma once

#include <memory>
#include <span>

#include "gpu/rules/state.h"
#include "gpu/trace/block_ranges.h"

namespace gridlens::emulator {

/// One core's shadows for buffers in which each block keeps to a small part of its own, as in a reduction in place.
///
/// Shadows for a whole buffer take four times its memory, and need atomics. But if no two blocks use the same bytes,
/// only threads of one block can race. It is then enough to shadow a window around the block's first access, and to
/// clear it for the next block. Whether that holds is known only afterwards, so each block notes its range. If one was
/// too long for its window, or two overlap, the launch runs again with shadows for the whole buffer.
class ShadowWindows {
public:
    std::span<const std::shared_ptr<BlockRanges>> block_ranges;  ///< See `Execution::block_ranges`.

    [[nodiscard]] bool has_window(std::uint32_t region) const {
        return region < block_ranges.size() && block_ranges[region];
    }

    /// Call it before checking an access to these bytes of a region that `has_window`.
    void cover(const rules::TraceSetup& setup, std::uint32_t region, std::uint64_t first, std::uint64_t end) {
        if (region >= windows_.size() || windows_[region].used.end == 0) open(setup, region, first);
        BlockRanges::Range& used = windows_[region].used;
        used = {std::min(used.first, first), std::max(used.end, end)};
    }

    void end_block(const rules::TraceSetup& setup, std::uint32_t block);

private:
    struct Window {
        std::vector<rules::Shadow> shadows;
        BlockRanges::Range used;  ///< Empty until the block's first access.
    };

    void open(const rules::TraceSetup& setup, std::uint32_t index, std::uint64_t around);

    std::vector<Window> windows_;
};

}  // namespace gridlens::emulator
