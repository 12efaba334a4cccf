#pragma once

#include "gpu/run/outcome.h"

// The limits on a launch that depend on the target architecture, or on the assembled code.
namespace gridlens {

class Runner;

/// The first limit that the launch breaks with `kernel`, which is one of its two builds.
std::optional<BrokenLimit> check_limits(Runner& runner, const Outcome& outcome, const Kernel& kernel,
                                        const std::stop_token& stop);

/// Sets `options` so that the trace of a recursive kernel stops where a card's stack would overflow. Does nothing if
/// the stack's size is not known.
void limit_stack(Runner& runner, const Outcome& outcome, TraceOptions& options, const std::stop_token& stop);

}  // namespace gridlens
