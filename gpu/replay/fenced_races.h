#pragma once

#include "gpu/trace/engine.h"

namespace gridlens::replay {

/// Decides the races that are marked `RaceIdiom::Fence`. The engines' race detection knows barriers but not fences, so
/// in a kernel with a fence and a flag it cannot tell a correct hand-over from a race. This replays such a launch, and
/// follows its releases and acquires with `FenceOrder`. A race that they order is removed from `trace`, and any other
/// becomes a definite race. One that is still undecided when the work budget runs out keeps its mark.
void resolve_fenced_races(Trace& trace, const std::shared_ptr<const Kernel>& kernel, const Arguments& arguments,
                          const TraceOptions& options, const std::stop_token& stop);

}  // namespace gridlens::replay
