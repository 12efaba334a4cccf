#pragma once

#include "gpu/model/scenario.h"

namespace gridlens::source {

/// Cuts a whole program and its headers down to the device code, and to the types, constants and macros that this
/// names, directly or through others. That lets NVRTC compile it where there is no nvcc. `kernel` is a name whose
/// template arguments count as named too. Lines keep their numbers.
Source with_only_reached_code(Source source, const std::string& kernel);

}  // namespace gridlens::source
