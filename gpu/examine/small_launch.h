#pragma once

#include "gpu/run/outcome.h"
#include "gpu/source/number_constants.h"

// Turns a launch into one whose every value fits on the screen.
//
// A kernel may not work with a smaller block, and a mistake may not show at a smaller size. Neither can be told from
// the text. So a few small launches are run, the neatest first, and the first with the same findings is taken.
namespace gridlens {

class Runner;

struct ConstantEdit {
    source::NumberConstant constant;
    std::uint32_t value = 0;
};

/// Whether the numbers of this launch can all be read at once.
bool is_small(const Scenario& scenario);
bool has_small_block(const Scenario& scenario);

/// The constants that give the block's tile or the data's size, each with a smaller value.
std::vector<ConstantEdit> smaller_constants(const Outcome& outcome);

/// With `edits`, the source is changed as well. Throws `ErrorKind::CannotShrink` rather than make a right kernel look
/// wrong.
Scenario make_small(Runner& runner, const Outcome& outcome, const std::vector<ConstantEdit>& edits,
                    const std::stop_token& stop = {});

}  // namespace gridlens
