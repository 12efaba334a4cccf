#pragma once

#include "gpu/ptx/module.h"

namespace gridlens::ptx {

/// The same function, but each parameter whose address it takes is first copied to local memory and used there.
/// That is how an array in a struct passed by value gets indexed, and local accesses can be checked.
Function with_addressed_parameters_copied(Function function);

}  // namespace gridlens::ptx
