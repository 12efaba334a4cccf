#pragma once

#include "gpu/run/outcome.h"

namespace gridlens {

class Runner;

struct AwkwardSizes {
    std::size_t tried = 0;  ///< Zero if the kernel has no size argument.
    std::optional<Outcome> smallest_failure;
};

/// Reruns the kernel on sizes that don't divide, aren't square or are smaller than a block, the smallest first.
/// An error counts before any warning. The user's own grid arithmetic is kept; a fixed grid is refitted.
AwkwardSizes try_awkward_sizes(Runner& runner, const Scenario& scenario, RunOptions options,
                               const std::stop_token& stop = {});

}  // namespace gridlens
