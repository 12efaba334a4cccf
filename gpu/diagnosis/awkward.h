#pragma once

#include "gpu/run/outcome.h"

namespace gridlens {

class Runner;

struct AwkwardSizes {
    std::size_t tried = 0;  ///< Zero if the kernel has no size argument.
    std::optional<Outcome> smallest_failure;
};

/// Sizes that don't divide, aren't square or are smaller than a block, the smallest first.
std::vector<Dim3> awkward_sizes(const Scenario& scenario);

/// Reruns the kernel on those.
/// An error counts before any warning. The user's own grid arithmetic is kept; a fixed grid is refitted.
AwkwardSizes try_awkward_sizes(Runner& runner, const Scenario& scenario, RunOptions options,
                               const std::stop_token& stop = {});

}  // namespace gridlens
