#pragma once

#include "gpu/replay/arithmetic.h"
#include "gpu/steps/step_list.h"

namespace gridlens::steps {

/// The condition that kept a thread out of a step's work, with the thread's numbers in it. Nothing if the thread took
/// part, or if the line where it turned away has no condition that can be worked out.
std::optional<replay::WorkedCondition> why_idle(const BlockRun& run, const Scenario& scenario, Step step,
                                                std::uint32_t thread);

}  // namespace gridlens::steps
