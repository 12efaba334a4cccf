#pragma once

#include "gpu/trace/kernel.h"

namespace gridlens {

/// Gives `race` both of its sides, from the accesses of its element. Two writers are preferred, then low threads.
void find_race_pair(Race& race, std::vector<rules::WatchRecord> accesses, const Kernel& kernel, const Launch& launch);

}  // namespace gridlens
