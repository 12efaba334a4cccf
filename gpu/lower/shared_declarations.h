#pragma once

#include "gpu/lower/kernel.h"
#include "gpu/model/scenario.h"

namespace gridlens {

/// NVRTC's debug info leaves out static shared arrays, so their type and shape are parsed from the source text. The
/// result is used only if it matches the array's real size. `name` is the kernel's name, with its template arguments.
void describe_shared_arrays(const Source& source, const std::string& name, const Signature& signature, Kernel& kernel);

}  // namespace gridlens
