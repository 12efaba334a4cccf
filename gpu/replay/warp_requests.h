#pragma once

#include "gpu/trace/bound_launch.h"
#include "gpu/trace/traffic.h"

// A *request* is one memory instruction as a warp executes it, with an address for each active lane. These are found by
// replaying the warp's block in the optimised build, whose requests are the ones that a card makes.
namespace gridlens::replay {

struct WarpRequest {
    struct Lane {
        std::uint64_t address = 0;  ///< On our address map, where sectors and banks line up as on a card.
        std::int64_t element = 0;
        std::int64_t offset = 0;  ///< In bytes, from the start of its buffer or variable.
    };

    AccessTraffic access;
    rules::AccessInfo access_info{};
    /// Empty for a lane that is inactive, or whose access was skipped.
    std::array<std::optional<Lane>, warp_size> lanes{};
};

struct WarpRequests {
    static constexpr std::size_t most_per_line = 256;

    ThreadRange threads;
    std::vector<WarpRequest> requests;  ///< In order; only each line's first `most_per_line`.
    std::uint64_t all_requests = 0;
};

/// Returns the requests of the warp that `thread` belongs to.
WarpRequests find_warp_requests(const BoundLaunch& bound, ThreadNumber thread, const TraceOptions& options,
                                const std::stop_token& stop = {});

}  // namespace gridlens::replay
