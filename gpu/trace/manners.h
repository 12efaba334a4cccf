#pragma once

#include "gpu/trace/kernel.h"

namespace gridlens {

/// Fills in `KernelFunction::manners`.
void find_manners(Kernel& kernel);

}  // namespace gridlens
