#pragma once

#include <set>

#include "gpu/steps/block_run.h"

namespace gridlens::steps {

/// How finely a run is cut into steps.
enum class Grain {
    Barrier,
    Turn,  ///< At barriers, and at each turn of the outermost loops that have none.
    Line,
};

struct Step {
    Time begin = 0, end = 0;

    bool operator==(const Step&) const = default;
};

/// Never empty. The steps follow each other from the start of the run to its end.
std::vector<Step> cut_into_steps(const BlockRun& run, Grain grain);
/// The coarsest grain that shows the run as more than one step.
Grain usual_grain(const BlockRun& run);

/// What tells a step from its neighbours.
struct StepLabel {
    /// The assignments of the loop counters that stay the same through the step, and are equal in its threads.
    std::vector<AccessIndex> counters;
    int first_line = 0, last_line = 0;  ///< The source lines that do its work.
    int turn = 0;                       ///< Of the loop that its work is in, from 1. Zero outside a loop.
};

StepLabel label_of(const BlockRun& run, Step step);
/// The lines of that file that run in the step, within those of its label.
std::set<int> lines_of(const BlockRun& run, Step step, const std::string& file);

/// By thread: whether it accesses global or shared memory in the step. With `counts_variables`, changing a drawn
/// variable counts too.
std::vector<bool> accessing_threads(const BlockRun& run, Step step, bool counts_variables);

}  // namespace gridlens::steps
