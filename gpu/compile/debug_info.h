#pragma once

#include "gpu/compile/dwarf.h"
#include "gpu/trace/kernel.h"

namespace gridlens::compile {

/// Gives the shared and module variables of either build their declared type and shape.
void describe_arrays(const ptx::Module& debug_build, const dwarf::Entries& entries, Kernel& kernel);

/// Fills in `KernelFunction::names` for the `-G` build.
void describe_variables(const ptx::Module& debug_build, const dwarf::Entries& entries, Kernel& kernel);

}  // namespace gridlens::compile
