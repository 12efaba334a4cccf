#pragma once

#include <array>

#include "gpu/ptx/module.h"

namespace gridlens::ptx {

/// What a kernel's code says about the launch that it expects. It only feeds guesses; no picture rests on it.
struct AxisUse {
    int rank = 1;  ///< The last axis of `threadIdx` or `blockIdx` that it reads.
    /// The parameter that a guard compares each axis's index with.
    std::array<std::optional<std::size_t>, 3> bound;
};

AxisUse find_axis_use(const Module& module, const Function& kernel);

}  // namespace gridlens::ptx
