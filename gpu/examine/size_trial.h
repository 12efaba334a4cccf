#pragma once

#include <stop_token>

#include "gpu/model/scenario.h"

namespace gridlens {

class Runner;

/// Corrects the guessed sizes of buffers by a trial run.
///
/// Names do not reveal that `sums` has one element per block, or that `rgb` has three per pixel, and a buffer of the
/// wrong size would show errors that are not the kernel's. So the kernel runs on the CPU engine with small sizes and
/// oversized buffers, to see how far into each buffer it reaches. That length is compared with likely formulas, such as
/// `width*3` by `height`, or `gridDim.x`, and the buffer follows the first that matches. The trial's sizes differ from
/// each other, so that formulas can be told apart. If none matches, the first guess stays, so that a real indexing bug
/// is not hidden by a buffer made to fit it.
void size_buffers_by_trial(Runner& runner, Scenario& scenario, const std::stop_token& stop);

}  // namespace gridlens
