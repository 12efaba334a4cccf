#pragma once

#include "gpu/emulator/core_state.h"
#include "gpu/emulator/warp.h"

namespace gridlens::emulator {

/// Runs blocks one after another on one core, and takes each one's warps in turn.
class BlockRunner {
public:
    BlockRunner(const Program& program, const Execution& execution, Progress& progress);

    void start(std::uint32_t block);
    /// Runs until the block or the launch has ended, and then returns true; or until a thread seems to be waiting for
    /// another block.
    bool advance();
    [[nodiscard]] const std::vector<rules::u8>& shared() const { return shared_; }

private:
    /// False if the waiting threads are not all at the same barrier.
    bool release_barrier();

    const Execution& execution_;
    std::uint32_t block_ = 0;
    CoreState core_;
    std::deque<Warp> warps_;
    std::vector<rules::u8> shared_;
    std::vector<rules::u64> state_;  ///< A `rules::BlockState` and its shadows, or empty.
};

}  // namespace gridlens::emulator
