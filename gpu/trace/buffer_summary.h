#pragma once

#include "gpu/trace/engine.h"

namespace gridlens {

/// Works out all that follows from a buffer's cells and data, where they lie.
/// `places_idle_threads` asks for `OwnerMap::grid_axes` too.
void summarise_buffer(Engine& engine, BufferTrace& traced, const Launch& launch, bool places_idle_threads,
                      const std::stop_token& stop = {});

}  // namespace gridlens
