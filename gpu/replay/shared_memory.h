#pragma once

#include "gpu/run/outcome.h"

namespace gridlens::replay {

/// One block, between one barrier and the next.
struct SharedMoment {
    std::uint32_t block = 0;
    std::uint32_t barriers = 0;  ///< How many have been passed.

    bool operator==(const SharedMoment&) const = default;
};

struct SharedTrace {
    SharedMoment moment;
    std::uint32_t all_barriers = 0;
    /// Each array as a buffer. `before` and `after` are its contents at the two barriers.
    std::vector<BufferTrace> arrays;
    std::vector<ElementAccess> watched;
};

/// The kernel's shared arrays in their declared shapes, untouched.
std::vector<BufferTrace> shared_arrays(const Outcome& outcome);

/// Replays the block in the `-G` build. `TraceOptions::watch` counts the arrays from 0.
SharedTrace trace_shared(const Outcome& outcome, SharedMoment moment, const TraceOptions& options,
                         const std::stop_token& stop = {});

}  // namespace gridlens::replay
