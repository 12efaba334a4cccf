#pragma once

#include <string>

#include "gpu/trace/kernel.h"

namespace gridlens::device {

constexpr const char* instrumented_entry = "gridlens_function_0";

/// A whole PTX module: the probes, and the kernel rewritten to call them before each access, loop turn and call.
std::string instrument(const Kernel& kernel);

}  // namespace gridlens::device
