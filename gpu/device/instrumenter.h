#pragma once

#include <string>

#include "gpu/trace/kernel.h"

namespace gridlens::device {

constexpr const char* instrumented_entry = "gridlens_function_0";

/// Those of `probes.cu`, or of `counting_probes.cu`.
enum class Probes { Checking, Counting };

/// The kernel as PTX, rewritten to call a probe before each access, loop turn and call, and to count, each basic block.
std::string instrument(const Kernel& kernel, Probes probes);

}  // namespace gridlens::device
