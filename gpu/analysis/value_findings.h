#pragma once

#include "gpu/analysis/findings.h"
#include "gpu/replay/execution_log.h"

// The mistakes that only values reveal. Each rule asks whether some value *reaches a result*: a store to global memory,
// an address, a branch or a `printf`. A value that is only copied about, or thrown away, harms nothing.
namespace gridlens {

/// With `has_errors`, values mean little, since skipped loads gave zeros, and only subscripts are checked.
std::vector<Finding> list_value_findings(const replay::ExecutionLog& log, const BoundLaunch& bound, const Trace& trace,
                                         bool has_errors);

}  // namespace gridlens
