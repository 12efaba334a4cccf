#pragma once

#include <stop_token>

#include "gpu/model/scenario.h"

namespace gridlens {

class Runner;

/// Names do not tell that `sums` has an element per block, or `rgb` three per pixel. So the kernel runs once on small,
/// distinct sizes and roomy buffers, and a guessed buffer takes the size that its accesses fill exactly.
void size_buffers_by_trial(Runner& runner, Scenario& scenario, const std::stop_token& stop);

}  // namespace gridlens
