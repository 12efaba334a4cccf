#pragma once

#include "gpu/ptx/module.h"

namespace gridlens::ptx {

/// From compute capability 9.0 on, blocks are grouped in clusters, and a kernel that asks for none has one block per
/// cluster. Cooperative groups emit cluster instructions whether or not the kernel uses clusters. This replaces those
/// registers and barriers with their equivalents for a single block.
void make_each_block_a_cluster(Function& function);

}  // namespace gridlens::ptx
