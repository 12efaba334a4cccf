#pragma once

#include "gpu/analysis/hints.h"
#include "gpu/analysis/occupancy.h"

namespace gridlens {

/// What a launch costs, as far as that can be known without a clock.
struct Profile {
    std::shared_ptr<const Traffic> traffic;  ///< Null for an illegal or stopped launch, and for the `-G` build.
    Target target;                           ///< With its architecture filled in.
    std::optional<Resources> resources;      ///< Nothing if the kernel cannot be assembled for the target.
    std::optional<Occupancy> occupancy;
    std::vector<Hint> hints;  ///< None beside an error.
};

}  // namespace gridlens
