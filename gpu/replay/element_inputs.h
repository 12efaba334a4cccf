#pragma once

#include <set>

#include "gpu/trace/bound_launch.h"

namespace gridlens::replay {

/// Flat indices, by buffer.
using ElementSet = std::map<std::size_t, std::set<std::int64_t>>;

// In both of these only data counts, not addresses or branches. They give nothing if the blocks that they need do not
// fit the log, or if the launch was stopped or has a race, so that a replay could go another way than the trace.

/// The elements whose values at the start of the launch went into this one's value at its end.
std::optional<ElementSet> find_inputs(const BoundLaunch& bound, const Trace& trace, ElementRef element,
                                      const TraceOptions& options, const std::stop_token& stop = {});

/// The written elements that this one's value at the start went into. `accesses` are all those to it.
std::optional<ElementSet> find_uses(const BoundLaunch& bound, const Trace& trace, ElementRef element,
                                    const std::vector<ElementAccess>& accesses, const TraceOptions& options,
                                    const std::stop_token& stop = {});

}  // namespace gridlens::replay
