#pragma once

#include "gpu/trace/bound_launch.h"

// Checks bounds at sizes that no memory holds. An index is smallest and largest in the blocks at the corners of the
// grid, so only those are run. The buffers have shapes but no memory: loads give 0, and stores are dropped.
namespace gridlens::replay {

/// An access outside its memory, or one whose index overflowed, even if it lands inside.
struct CornerFault {
    std::string buffer;
    ThreadId thread;
    std::int64_t index = 0;
    std::uint64_t elements = 0;
    bool writes = false;
    SourceLine where;
    std::optional<std::int64_t> meant{};  ///< The index that arithmetic with 64 bits would have given.
    SourceLine overflowed_at{};
};

struct CornerCheck {
    std::uint32_t blocks = 0;
    bool is_complete = true;          ///< False if a block ran out of steps.
    std::vector<CornerFault> faults;  ///< The first for each buffer and direction.
    std::vector<std::int64_t> reach;  ///< By buffer: one more than the highest index that was accessed.
};

/// The buffers' data is not used. `build` is one of the kernel's two, and only the `-G` build keeps all overflows.
CornerCheck check_corner_blocks(const BoundLaunch& bound, const std::shared_ptr<const Kernel>& build,
                                std::uint64_t most_instructions_per_block, const std::stop_token& stop);

}  // namespace gridlens::replay
