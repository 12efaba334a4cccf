#pragma once

#include "gpu/trace/engine.h"

namespace gridlens::replay {

/// Tries to prove that a stopped launch would never have ended.
///
/// A launch that runs out of steps or time may only be slow, so that alone is not reported as an endless loop. This
/// replays the stopped thread's block, and compares each loop's deciding registers (see `gpu/ptx/loops.h`) from one
/// iteration to another. If they repeat, the thread can never leave. A loop that polls memory could still be ended by
/// another thread, so it counts only if the stopped thread has used up its whole step budget, and only after thousands
/// of polls.
///
/// Returns `stopped` with the evidence, the thread and the loop's line filled in, or unchanged if the short replay
/// finds no proof.
EarlyStop with_endless_loop_evidence(EarlyStop stopped, const std::shared_ptr<const Kernel>& kernel,
                                     const Launch& launch, const Arguments& arguments, const std::stop_token& stop);

}  // namespace gridlens::replay
