#pragma once

#include <string>

#include "gpu/trace/kernel.h"

namespace gridlens::device {

constexpr const char* instrumented_entry = "gridlens_function_0";

/// The kernel as PTX, rewritten to call a probe before each access, loop turn and call.
std::string instrument(const Kernel& kernel);

}  // namespace gridlens::device
