#pragma once

#include "gpu/ptx/module.h"

namespace gridlens {

/// Makes all the changes that add instructions to a function: those of `gpu/ptx/expansion.h`, the calls of
/// `device_library.h`, and the expansion of `isspacep`, which needs the address map. The later steps of lowering keep
/// each instruction in its place.
ptx::Function expanded_function(const ptx::Module& module, const ptx::Function& original);

}  // namespace gridlens
