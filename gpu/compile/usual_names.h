#pragma once

#include <string_view>

namespace gridlens::compile {

/// nvcc reads the host's C headers before any file, so kernels use their names without an `#include`. NVRTC does not,
/// and gets them from this header.
constexpr std::string_view usual_names_header = "gridlens_usual_names.h";

std::string_view usual_names();

}  // namespace gridlens::compile
