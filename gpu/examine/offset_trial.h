#pragma once

#include <stop_token>

#include "gpu/model/scenario.h"

namespace gridlens {

class Runner;

/// Tries whether one of the guessed integer buffers holds the offsets at which rows of different lengths start, as in a
/// sparse matrix or a graph. Random numbers there would make a right kernel look wrong.
///
/// No name decides this. A buffer is filled with ascending offsets, and counts only if the kernel then reads one more
/// of them than there are rows, and goes through another buffer exactly up to the last offset.
std::optional<Scenario> guess_with_offsets(Runner& runner, const Scenario& guess, const std::stop_token& stop);

/// Whether the kernel has enough buffers for that, and could be tried.
bool may_take_offsets(const Scenario& guess, const Signature& signature);

}  // namespace gridlens
