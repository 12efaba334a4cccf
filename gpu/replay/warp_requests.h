#pragma once

#include "gpu/run/outcome.h"
#include "gpu/trace/traffic.h"

// One warp's requests, from running its block again in the optimised build on the CPU engine.
namespace gridlens::replay {

struct WarpRequest {
    struct Lane {
        std::uint64_t address = 0;  ///< On the address map, where sectors and banks lie as on a card.
        std::int64_t element = 0;
        std::int64_t offset = 0;  ///< In bytes, from the start of its buffer or variable.
    };

    AccessTraffic access;
    rules::Manner manner{};
    std::array<std::optional<Lane>, warp_size> lanes{};  ///< Nothing for one that takes no part, or is skipped.
};

struct WarpRequests {
    static constexpr std::size_t most_per_line = 256;

    ThreadRange threads;
    std::vector<WarpRequest> requests;  ///< In order; only each line's first `most_per_line`.
    std::uint64_t all_requests = 0;
};

/// Of the warp that `thread` is in.
WarpRequests find_warp_requests(const Outcome& outcome, ThreadNumber thread, const TraceOptions& options,
                                const std::stop_token& stop = {});

}  // namespace gridlens::replay
