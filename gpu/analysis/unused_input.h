#pragma once

#include "gpu/analysis/findings.h"
#include "gpu/replay/log_queries.h"

namespace gridlens {

/// Finds input that is dropped on the way, and input that is never read. Many right kernels leave some input unused,
/// so the rules are narrow; `docs/findings.md` states them. `used` are the nodes that may reach a result.
std::vector<UnusedInput> find_unused_input(const replay::ExecutionLog& log, const BoundLaunch& bound,
                                           const Trace& trace, const replay::NodeSet& used);

}  // namespace gridlens
