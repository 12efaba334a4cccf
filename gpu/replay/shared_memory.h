#pragma once

#include "gpu/trace/bound_launch.h"

namespace gridlens::replay {

/// One block, between one barrier and the next.
struct BarrierPhase {
    std::uint32_t block = 0;
    std::uint32_t barriers = 0;  ///< How many have been passed.

    bool operator==(const BarrierPhase&) const = default;
};

struct SharedTrace {
    BarrierPhase moment;
    std::uint32_t all_barriers = 0;
    /// Each shared array as a buffer. `before` and `after` are its contents at the start and the end of the phase.
    std::vector<BufferTrace> arrays;
    std::vector<ElementAccess> watched;
};

/// Returns the kernel's shared arrays in their declared shapes, with no accesses recorded.
std::vector<BufferTrace> shared_arrays(const BoundLaunch& bound);

/// Records the accesses to shared memory during one phase, by replaying its block in the `-G` build. In
/// `TraceOptions::watch`, the buffer index counts the shared arrays from 0.
SharedTrace trace_shared(const BoundLaunch& bound, BarrierPhase phase, const TraceOptions& options,
                         const std::stop_token& stop = {});

}  // namespace gridlens::replay
