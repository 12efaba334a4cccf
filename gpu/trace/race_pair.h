#pragma once

#include "gpu/lower/kernel.h"
#include "gpu/trace/trace.h"

namespace gridlens {

/// Whether two logged accesses conflict. Only barriers and `__syncwarp` count as ordering them, not fences.
rules::Conflict conflict_of(const rules::WatchRecord& one, const rules::WatchRecord& other, const Launch& launch,
                            bool in_shared);

/// Fills in both sides of `race` from the logged accesses to its element. It prefers a pair of writers, and then low
/// thread numbers.
void find_race_pair(Race& race, std::vector<rules::WatchRecord> accesses, const Kernel& kernel, const Launch& launch);

}  // namespace gridlens
