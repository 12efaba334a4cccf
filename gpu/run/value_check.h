#pragma once

#include "gpu/run/outcome.h"

namespace gridlens {

/// Makes the execution log of the blocks where mistakes show, and adds its findings to the outcome.
void check_values(Outcome& outcome, const TraceOptions& options, const std::stop_token& stop = {});

}  // namespace gridlens
