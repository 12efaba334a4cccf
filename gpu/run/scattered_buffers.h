#pragma once

#include "gpu/replay/execution_log.h"
#include "gpu/run/outcome.h"

namespace gridlens {

/// The buffers of which the data decides how much is written: by a store's address or, in a whole program, by a branch.
std::set<std::string> scattered_buffers(const replay::ExecutionLog& log, const Outcome& outcome);

/// Withdraws the gaps in `Outcome::scattered_buffers`.
void drop_gaps_left_by_data(Outcome& outcome);

/// The same for a launch that has no log. The start of one block is enough to show which addresses come from data.
void drop_gaps_by_first_block(Outcome& outcome, const TraceOptions& options, const std::stop_token& stop);

}  // namespace gridlens
