#pragma once

#include <set>

#include "gpu/model/scenario.h"
#include "gpu/ptx/axis_use.h"

namespace gridlens {

/// What was filled in because the user left it out.
struct Guesses {
    std::set<std::string> arguments;
    bool block = false, grid = false;
    bool sizes = false;  ///< Whether a size argument is among `arguments`.

    [[nodiscard]] bool any() const { return block || grid || !arguments.empty(); }
};

struct GivenShape {
    std::optional<Dim3> grid, block;
};

/// Completes a scenario that holds only the arguments that the user gave.
Guesses guess_the_rest(Scenario& scenario, const GivenShape& given, const Signature& signature,
                       const ptx::AxisUse& axes);

}  // namespace gridlens
