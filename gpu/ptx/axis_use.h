#pragma once

#include <array>

#include "gpu/ptx/module.h"

namespace gridlens::ptx {

/// Which axes a kernel's code uses, and so what launch it probably expects. This is a heuristic: it feeds guesses, and
/// never decides what a trace shows.
struct AxisUse {
    int rank = 1;  ///< 1, 2 or 3, for the highest axis of `threadIdx` or `blockIdx` that is read.
    bool reads_block_index = false;
    bool knows_of_threads = false;    ///< Whether it reads `threadIdx` or `blockDim`.
    bool scales_block_index = false;  ///< Whether it multiplies `blockIdx` by `blockDim`, as a global index does.
    bool strides_by_grid = false;     ///< Whether it multiplies `gridDim` by `blockDim`, as a grid-stride loop does.
    /// For each axis, the parameter that a guard such as `if (x < width)` compares its index with: the parameter's
    /// position, and the byte offset within it.
    std::array<std::optional<std::pair<std::size_t, std::int64_t>>, 3> bound;
    /// For each axis, the constant that `blockIdx` is first multiplied by, or 0. It is the side of a block's tile.
    std::array<std::uint32_t, 3> tile{};
};

AxisUse find_axis_use(const Module& module, const Function& kernel, std::string_view ignored_function = {});

}  // namespace gridlens::ptx
