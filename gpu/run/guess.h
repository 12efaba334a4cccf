#pragma once

#include "gpu/model/scenario.h"

namespace gridlens {

// A user may paste a kernel and nothing else, and should still see it run. So whatever is missing gets a guess: the
// sizes, the block, the grid, the buffers and the other scalars.
//
// The guesses rest on three clues: the parameters' names (`size_names.h`), the axes that the kernel reads, and the
// parameters that its guards compare an index with (both in `gpu/ptx/axis_use.h`). Where possible a guess is stored as
// a formula, so that it stays right when the user changes a size. Each is also noted in `Scenario::guesses`, so that a
// finding that may be due to a guess can say so. Nothing is run here; `gpu/examine/size_trial.h` corrects the buffers'
// sizes afterwards.

struct CompiledKernel;

/// The parts of the launch's shape that the user or the host code has set.
struct GivenShape {
    std::optional<Dim3> grid, block;
    std::optional<std::uint32_t> shared_bytes{};
};

/// Completes a scenario that holds only the arguments that the user gave.
void guess_the_rest(Scenario& scenario, const GivenShape& given, const CompiledKernel& kernel);

}  // namespace gridlens
