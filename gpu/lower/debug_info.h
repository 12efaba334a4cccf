#pragma once

#include "gpu/compile/dwarf.h"
#include "gpu/lower/kernel.h"

namespace gridlens {

/// Gives the shared and module variables of either build their declared type and shape.
void describe_arrays(const ptx::Module& debug_build, const compile::dwarf::Entries& entries, Kernel& kernel);

/// Fills in `KernelFunction::names` for the `-G` build.
void describe_variables(const ptx::Module& debug_build, const compile::dwarf::Entries& entries, Kernel& kernel);

}  // namespace gridlens
