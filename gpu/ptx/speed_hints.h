#pragma once

#include "gpu/ptx/module.h"

namespace gridlens::ptx {

/// Replaces the instructions that only make a kernel faster by ones that do nothing: prefetches, which may name any
/// address, and those that let a launch start before the previous one has ended, which never happens here.
void drop_hints(Function& function);

}  // namespace gridlens::ptx
