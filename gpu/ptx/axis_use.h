#pragma once

#include <array>

#include "gpu/ptx/module.h"

namespace gridlens::ptx {

/// What a kernel's code says about the launch that it expects. It only feeds guesses; no picture rests on it.
struct AxisUse {
    int rank = 1;  ///< The last axis of `threadIdx` or `blockIdx` that it reads.
    bool reads_block_index = false;
    /// The parameter, and the offset in it, that a guard compares each axis's index with.
    std::array<std::optional<std::pair<std::size_t, std::int64_t>>, 3> bound;
};

AxisUse find_axis_use(const Module& module, const Function& kernel, std::string_view ignored_function = {});

}  // namespace gridlens::ptx
