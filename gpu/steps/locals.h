#pragma once

#include "gpu/expression/evaluator.h"
#include "gpu/steps/block_run.h"

namespace gridlens::steps {

/// A variable or a local array that is in scope in a thread.
struct Local {
    std::uint32_t array = 0;
    std::optional<AccessIndex> write;  ///< A variable's latest assignment. Nothing for a local array.
};

/// The last line before `time` that the thread ran.
std::optional<std::uint32_t> latest_line(const BlockRun& run, std::uint32_t thread, Time time);

/// What the thread has in scope at that time, the callers' first. A name appears once, for its innermost variable.
std::vector<Local> locals_at(const BlockRun& run, std::uint32_t thread, Time time);

source::Number number_of(const BlockRun& run, AccessIndex access);

/// The assignments of the variables that are in scope at that time, and equal in all of the block's threads.
std::vector<AccessIndex> common_variables(const BlockRun& run, Time time);

}  // namespace gridlens::steps
