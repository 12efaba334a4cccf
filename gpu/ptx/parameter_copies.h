#pragma once

#include "gpu/ptx/module.h"

namespace gridlens::ptx {

/// Copies each parameter whose address is taken to local memory, and makes the function use the copy. Code takes such
/// an address to index an array in a struct passed by value, and accesses to local memory can be checked.
Function with_addressed_parameters_copied(Function function);

}  // namespace gridlens::ptx
