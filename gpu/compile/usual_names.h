#pragma once

#include <string_view>

namespace gridlens::compile {

/// nvcc includes the host's C headers before every file, so kernels use names such as `uint32_t` and `M_PI` without an
/// `#include`. NVRTC does not, so this header defines those names for it.
constexpr std::string_view usual_names_header = "gridlens_usual_names.h";

std::string_view usual_names();

}  // namespace gridlens::compile
