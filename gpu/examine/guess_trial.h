#pragma once

#include <stop_token>

#include "gpu/ptx/axis_use.h"
#include "gpu/run/guess.h"

// A guess must never make a right kernel look wrong, nor hide a wrong one. The usual block is wrong for a kernel that
// is written for tiles of 4 by 4, and the usual size for one that needs whole tiles. So if the first guess has
// findings, others are tried on small sizes, and the one with the fewest is kept.
//
// The other guesses come only from what the kernel says about itself: the shapes of its shared arrays, its constants,
// the built-in variables that it reads, and `__launch_bounds__`. Nothing is tried just because it might make a finding
// go away. A block that divides the size would hide every missing guard, so a kernel that takes any block keeps the
// usual one.
namespace gridlens {

class Runner;

/// Completes a scenario that holds only what the user gave, with the guess that suits the kernel best.
void guess_by_trial(Runner& runner, Scenario& scenario, const GivenShape& given, const std::stop_token& stop);

/// Gives each tile one block. That differs from a fitted grid if a block has more threads than its tile has elements,
/// as for a halo, or fewer.
void cover_by_tiles(Scenario& scenario, const ptx::AxisUse& axes);

/// What the guessed sizes have, that the kernel needs to be right.
struct SizeAssumption {
    std::vector<std::pair<std::string, std::uint32_t>> multiples;  ///< A size, and the tile that divides it.
    std::map<std::string, std::string> formulas;                   ///< The sizes that one block has to cover.
};

/// For a scenario without findings: which of its guessed sizes would fail if they were not whole tiles.
std::optional<SizeAssumption> find_size_assumption(Runner& runner, const Scenario& scenario,
                                                   const std::stop_token& stop);

}  // namespace gridlens
