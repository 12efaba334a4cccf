#pragma once

#include "gpu/emulator/core_state.h"
#include "gpu/emulator/observer.h"
#include "gpu/emulator/warp.h"

namespace gridlens::emulator {

/// Runs one block at a time on the calling thread. The block's warps take turns: each runs until it ends, waits or
/// yields, and a barrier is released once all remaining threads wait at it. The runner is reused for later blocks.
class BlockRunner {
public:
    BlockRunner(const DecodedKernel& kernel_code, const Execution& execution, Progress& progress);

    void start(std::uint32_t block);
    /// Returns true once the block or the launch has ended. Returns false earlier if a thread seems to be waiting for
    /// another block; call it again to go on.
    bool advance();
    /// Call it after the last block.
    void finish() { core_.streaks.finish_all(execution_.setup); }

    [[nodiscard]] const std::vector<rules::u8>& shared() const { return shared_; }

private:
    void run_in_lockstep(const Lockstep& order);
    /// Lets all threads go on from their barrier. Returns false if they are not all at the same one, which is a
    /// deadlock.
    bool release_barrier();

    const Execution& execution_;
    std::optional<Lockstep> lockstep_;
    std::uint32_t block_ = 0;
    CoreState core_;
    std::deque<Warp> warps_;
    std::vector<rules::u8> shared_;
    std::vector<rules::u64> state_;  ///< A `rules::BlockState` and its shadows, or empty.
};

}  // namespace gridlens::emulator
