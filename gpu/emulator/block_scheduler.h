#pragma once

#include <functional>
#include <optional>

#include "gpu/emulator/block_runner.h"

namespace gridlens::emulator {

/// How many blocks of this launch a large card holds at once. A kernel that needs more to be running together would
/// hang on a card too.
std::size_t most_resident_blocks(const Launch& launch);

/// Runs blocks on the calling thread until `next_block` gives none, or the launch is stopped.
///
/// As a rule each block runs to its end before the next starts. But a card runs many at once, and a kernel may rely on
/// that, as when one block per SM meets the others at a counter. So while all running blocks only poll memory, further
/// ones are started beside them, up to `most_resident`.
void run_blocks(const Program& program, const Execution& execution, Progress& progress, std::size_t most_resident,
                const std::function<std::optional<std::uint32_t>()>& next_block,
                const std::function<void(const BlockRunner&)>& on_end);

}  // namespace gridlens::emulator
