#pragma once

#include "gpu/trace/bound_launch.h"

namespace gridlens::replay {

/// The most accesses to global and shared memory that any one thread of the launch makes. The launch must be one that
/// ends.
std::uint64_t most_accesses_of_a_thread(const BoundLaunch& bound, const TraceOptions& options,
                                        const std::stop_token& stop);

}  // namespace gridlens::replay
