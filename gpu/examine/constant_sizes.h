#pragma once

#include <stop_token>

#include "gpu/model/scenario.h"

// Guesses for a kernel that has no size argument, because constants such as `#define N 512` or the grid itself give its
// sizes. The grid can then be guessed from those constants, and each buffer from what the kernel accesses.
namespace gridlens {

class Runner;
struct CompiledKernel;

/// The grids that may suit the scenario's block, the likeliest first.
std::vector<Dim3> grids_from_constants(const Scenario& scenario, const CompiledKernel& kernel);

/// Gives each guessed buffer the size that the kernel uses, if that is a round number or one of its constants. So an
/// index that goes one too far stays a fault. Returns false if the sizes could not be found.
bool fit_buffers_to_reach(Runner& runner, Scenario& scenario, const std::stop_token& stop);

}  // namespace gridlens
