#pragma once

#include <span>

#include "gpu/trace/trace.h"

namespace gridlens {

/// Formats the records of `log_rules.h` into `trace.printed`, and names a failed `assert`. The order is by block,
/// barrier, warp, call and lane, so it is the same in each run.
void read_log(std::span<const std::byte> log, Trace& trace);

}  // namespace gridlens
