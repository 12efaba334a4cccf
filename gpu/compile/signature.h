#pragma once

#include "gpu/compile/dwarf.h"

namespace gridlens::compile {

/// The parameters' names and types, which only the debug info of a `-G` build holds.
Signature read_signature(const dwarf::Entries& entries, const ptx::Function& kernel);

/// Without debug info: the parameters are `p0`, `p1` and so on, and those that are used as addresses point to bytes.
Signature infer_signature(const ptx::Function& kernel);

}  // namespace gridlens::compile
