#pragma once

#include "gpu/trace/engine.h"

namespace gridlens {

/// Fills in each buffer's counts and value ranges. The engine computes them, so that the owner maps need not be copied
/// from the card. `places_idle_threads` asks for `OwnerMap::grid_axes` too.
void summarise_buffers(Engine& engine, std::span<BufferTrace> buffers, const Launch& launch, bool places_idle_threads,
                       const std::stop_token& stop = {});

/// The same for buffers whose maps are `OwnerRuns`, without what only a picture needs.
void summarise_buffers_with_runs(std::span<BufferTrace> buffers, const Launch& launch);

}  // namespace gridlens
