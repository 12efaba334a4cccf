#pragma once

#include "gpu/emulator/core_state.h"
#include "gpu/emulator/warp.h"

namespace gridlens::emulator {

/// Runs blocks one after another on one core, and takes each one's warps in turn.
class BlockRunner {
public:
    BlockRunner(const Program& program, const Execution& execution, const Progress& progress);

    void run(std::uint32_t block);
    [[nodiscard]] const std::vector<rules::u8>& shared() const { return shared_; }

private:
    /// False if the waiting threads are not all at the same barrier.
    bool release_barrier();

    const Execution& execution_;
    CoreState core_;
    std::deque<Warp> warps_;
    std::vector<rules::u8> shared_;
    std::vector<rules::u64> state_;  ///< A `rules::BlockState` and its shadows, or empty.
};

}  // namespace gridlens::emulator
