#pragma once

#include "gpu/trace/kernel.h"

namespace gridlens {

/// By barriers and `__syncwarp`s alone.
rules::Clash clash_of(const rules::WatchRecord& one, const rules::WatchRecord& other, const Launch& launch,
                      bool in_shared);

/// Gives `race` both of its sides, from the accesses of its element. Two writers are preferred, then low threads.
void find_race_pair(Race& race, std::vector<rules::WatchRecord> accesses, const Kernel& kernel, const Launch& launch);

}  // namespace gridlens
