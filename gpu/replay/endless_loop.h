#pragma once

#include "gpu/trace/engine.h"

namespace gridlens::replay {

/// A launch that runs out of steps or time may only be long. This runs the stopped thread's block again, and looks for
/// a loop that comes back to the same state. It returns `stopped` with that evidence and that thread, if there is one.
Stop with_evidence(Stop stopped, const std::shared_ptr<const Kernel>& kernel, const Launch& launch,
                   const Arguments& arguments, const std::stop_token& stop);

}  // namespace gridlens::replay
