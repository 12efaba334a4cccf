#pragma once

#include <map>
#include <set>

#include "tests/support/engines.h"

namespace gridlens::test {

/// One access, as the generator itself works it out from the kernel's text.
struct PlannedAccess {
    std::string memory;
    std::uint32_t block = 0, thread = 0;
    std::uint32_t offset = 0, bytes = 0;
    bool writes = false, is_atomic = false;
    std::optional<int> constant;
    /// How many of each the thread has passed: all barriers, and the two kinds of `__syncwarp` since the last.
    int barriers = 0, warp_syncs = 0, half_warp_syncs = 0;
};

/// Loops, branches, barriers, shared memory and mixed widths. No address or branch depends on data.
struct RandomKernel {
    std::string source;
    Call call;
    std::vector<PlannedAccess> accesses;  ///< Those in bounds.
    bool strays = false, splits_barrier = false;
};

RandomKernel make_random_kernel(std::uint32_t seed);

}  // namespace gridlens::test
