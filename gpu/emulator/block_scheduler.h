#pragma once

#include <functional>
#include <optional>

#include "gpu/emulator/block_runner.h"

namespace gridlens::emulator {

constexpr int modelled_multiprocessors = 192;

/// How many blocks of this launch a large card holds at once. A kernel that needs more to be running together would
/// hang on a card too.
std::size_t most_resident_blocks(const Launch& launch);

/// Runs blocks on the calling thread until `next_block` gives none, or the launch is stopped.
///
/// Normally each block runs to its end before the next starts, which needs the registers and shared memory of only one
/// block. But a card runs many blocks at once, and a kernel may rely on that, as when its blocks wait for each other at
/// a counter in global memory. Run one by one, they would hang. So a block that only polls memory is paused, and
/// whenever a round over the paused blocks finishes none, twice as many may be under way, up to `most_resident`.
void run_blocks(const DecodedKernel& kernel_code, const Execution& execution, Progress& progress,
                std::size_t most_resident, const std::function<std::optional<std::uint32_t>()>& next_block,
                const std::function<void(const BlockRunner&)>& on_end);

}  // namespace gridlens::emulator
