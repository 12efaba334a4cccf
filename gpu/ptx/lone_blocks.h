#pragma once

#include "gpu/ptx/module.h"

namespace gridlens::ptx {

/// From compute capability 9.0 on, a kernel that asks for no clusters has one block in each. Cooperative groups have
/// code for clusters whether a kernel uses them or not, so this turns that code into its equal for a single block.
void make_each_block_a_cluster(Function& function);

}  // namespace gridlens::ptx
