#pragma once

#include "gpu/lower/kernel.h"

namespace gridlens {

/// Whether a value that the kernel loads could decide an address, a branch or who waits for whom. If not, two launches
/// with the same shape and arguments make exactly the same accesses, whatever their data. The answer errs towards yes:
/// the order of instructions is ignored, and all that passes through memory or a call counts as data.
bool can_data_steer(const Kernel& kernel);

/// Whether a store to global memory may get its address from something that was loaded.
bool can_data_place_a_store(const Kernel& kernel);

}  // namespace gridlens
