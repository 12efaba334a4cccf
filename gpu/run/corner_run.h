#pragma once

#include "gpu/run/outcome.h"

namespace gridlens {

class Runner;

/// Runs only the grid's corner blocks, with no memory behind the buffers (`gpu/replay/corner_blocks.h`). The outcome
/// has `corners` in place of a trace, unless the launch is illegal.
Outcome run_corners(Runner& runner, const Scenario& scenario, BuildChoice build,
                    std::uint64_t most_instructions_per_block, const std::stop_token& stop = {});

}  // namespace gridlens
