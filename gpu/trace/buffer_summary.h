#pragma once

#include "gpu/trace/engine.h"

namespace gridlens {

/// Works out all that follows from the buffers' cells and data, where they lie.
/// `places_idle_threads` asks for `OwnerMap::grid_axes` too.
void summarise_buffers(Engine& engine, std::span<BufferTrace> buffers, const Launch& launch, bool places_idle_threads,
                       const std::stop_token& stop = {});

}  // namespace gridlens
