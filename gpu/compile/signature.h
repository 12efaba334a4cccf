#pragma once

#include "gpu/model/data_type.h"
#include "gpu/ptx/module.h"

namespace gridlens::compile {

/// The parameters' names and types, which only the debug info of a `-G` build holds.
Signature read_signature(const ptx::Module& debug_build, const ptx::Function& kernel);

}  // namespace gridlens::compile
