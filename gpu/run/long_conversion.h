#pragma once

#include <optional>

#include "gpu/lower/compiled_kernel.h"
#include "gpu/model/scenario.h"

namespace gridlens {

/// `long` has 8 bytes on Linux and 4 on Windows, so the bytes of a launch that was recorded on one may not suit the
/// same kernel on the other. This returns the scenario with its numbers converted, or nothing if there is none to
/// convert. Throws `ErrorKind::OtherLongSize` for data that cannot be converted, such as structs.
std::optional<Scenario> with_longs_converted(const Scenario& scenario, const CompiledKernel& kernel);

}  // namespace gridlens
