#pragma once

#include "gpu/record/runtime.h"

// CUDA's calls take sizes in bytes, while kernels count elements. A forgotten `sizeof` shows as a finding in a kernel,
// far from the line to change. These rules look for a size that is out by exactly the size of an element.
namespace gridlens::record {

/// Adds the causes of the launch's findings that lie in the program's sizes. They replace other causes of the same
/// findings, which could see only the kernel.
void add_size_causes(RuntimeState& runtime, const Outcome& outcome, std::vector<Cause>& causes);

/// The cause of a copy that is too long for its allocation, if that was given a count of elements.
std::optional<Cause> cause_of_long_copy(const RuntimeState& runtime, const HostFinding& finding,
                                        const Allocation& allocation);

}  // namespace gridlens::record
