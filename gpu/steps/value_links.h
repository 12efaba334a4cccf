#pragma once

#include "gpu/steps/block_run.h"

// The execution log links instructions. A figure needs links between things that the user has named: elements, and the
// few variables that carry a value through time or between lanes.
namespace gridlens::steps {

/// Gives the variables their `Array::role`, and fills in `BlockRun::writes`, `holders` and `inputs`.
void link_values(BlockRun& run, const std::stop_token& stop);

/// The node that an edge of that event leads to, for one of its lanes.
replay::Node follow_edge(const replay::ExecutionLog& log, const replay::Event& event, const replay::Edge& edge,
                         std::uint32_t lane);

}  // namespace gridlens::steps
