#pragma once

#include <string>
#include <string_view>

namespace gridlens::compile {

/// nvcc includes the host's C headers before every file, so kernels use names such as `uint32_t` and `M_PI` without an
/// `#include`. NVRTC does not, so this header defines those names for it.
constexpr std::string_view usual_names_header = "gridlens_usual_names.h";

std::string usual_names();

/// Macros for the warp functions without a mask, which older tutorials use and newer toolkits have removed.
std::string_view old_warp_functions();

}  // namespace gridlens::compile
