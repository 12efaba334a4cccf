#pragma once

#include "gpu/steps/block_run.h"

namespace gridlens::steps {

/// What a race gives when one of its two threads comes first. It is found by running the kernel in that order.
struct RaceOrder {
    ThreadNumber first = 0, second = 0;
    BlockChoice choice;  ///< Records the second thread's block in this order.
    Field field;
    /// By thread, the first and the second: the value that it reads. Nothing if it only writes.
    std::array<std::optional<std::uint64_t>, 2> reads{};
    std::array<bool, 2> reads_unset{};
    std::uint64_t result = 0;  ///< The element's value once both have had their turn.
};

/// The race must have both of its sides.
std::array<RaceOrder, 2> try_both_orders(const BoundLaunch& bound, const Race& race, const TraceOptions& options,
                                         const std::stop_token& stop = {});

}  // namespace gridlens::steps
