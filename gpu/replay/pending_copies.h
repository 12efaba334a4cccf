#pragma once

#include "gpu/trace/bound_launch.h"
#include "gpu/trace/engine.h"

namespace gridlens::replay {

/// Adds to `trace` the races with asynchronous copies. The engines make such a copy at once, and so take its write to
/// be over when the next barrier comes. In truth it is over only when its thread has waited for it, and other threads
/// need a barrier after that wait. This replays the first and the last block, and follows each copy to its wait.
void find_pending_copy_races(Trace& trace, const std::shared_ptr<const Kernel>& kernel, const BoundLaunch& bound,
                             const TraceOptions& options, const std::stop_token& stop);

}  // namespace gridlens::replay
