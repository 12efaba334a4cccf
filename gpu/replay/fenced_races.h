#pragma once

#include "gpu/trace/engine.h"

namespace gridlens::replay {

/// The shadows know only barriers, so in a kernel with a fence and a flag they cannot tell a hand-over from a race.
/// This runs such a launch again, and follows its fences. A race that they order is dropped, and any other loses its
/// excuse. One that is still undecided when the budget of work is spent keeps `Idiom::Fence`.
void settle_fenced_races(Trace& trace, const std::shared_ptr<const Kernel>& kernel, const Arguments& arguments,
                         const TraceOptions& options, const std::stop_token& stop);

}  // namespace gridlens::replay
