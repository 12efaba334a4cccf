#pragma once

#include "gpu/run/outcome.h"

namespace gridlens {

class Runner;

struct AwkwardSizes {
    std::size_t tried = 0;  ///< Zero if the kernel has no size argument.
    std::optional<Outcome> smallest_failure;
};

/// Lists the data sizes that tend to expose index bugs, smallest first: those that are not a multiple of the block, not
/// square, or smaller than a block.
std::vector<Dim3> awkward_sizes(const Scenario& scenario);

/// Runs the kernel on each of the `awkward_sizes`. The failure that it returns is the smallest with an error, or else
/// the smallest with a warning. The user's own grid formula is kept, but a fixed grid is fitted to each size.
AwkwardSizes try_awkward_sizes(Runner& runner, const Scenario& scenario, RunOptions options,
                               const std::stop_token& stop = {});

}  // namespace gridlens
