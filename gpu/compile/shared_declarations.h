#pragma once

#include "gpu/model/scenario.h"
#include "gpu/trace/kernel.h"

namespace gridlens::compile {

/// NVRTC's debug info leaves out static shared arrays, so their type and shape are read from the text. A reading is
/// taken only if it gives the array's real size. `name` is the kernel's, with its template arguments.
void describe_shared_arrays(const Source& source, const std::string& name, const Signature& signature, Kernel& kernel);

}  // namespace gridlens::compile
