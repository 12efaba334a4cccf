#pragma once

#include "gpu/analysis/hints.h"
#include "gpu/analysis/occupancy.h"
#include "gpu/run/outcome.h"

namespace gridlens {

class Runner;

/// What a launch costs, as far as that can be known without timing it.
struct Profile {
    std::shared_ptr<const Traffic> traffic;    ///< Null for an illegal or stopped launch, and for the `-G` build.
    BuildTarget target;                        ///< With its architecture filled in.
    std::optional<KernelResources> resources;  ///< Nothing if the kernel cannot be assembled for the target.
    std::optional<Occupancy> occupancy;
    std::vector<Hint> hints;  ///< Empty if the launch has an error.
};

Profile profile_launch(Runner& runner, const Outcome& outcome, const TraceOptions& options = {},
                       const std::stop_token& stop = {});

}  // namespace gridlens
