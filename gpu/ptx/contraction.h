#pragma once

#include "gpu/ptx/module.h"

namespace gridlens::ptx {

// *Contraction* fuses a floating-point multiplication and an addition into one `fma`, which rounds once instead of
// twice and so can give a different result. PTX lets the assembler do this wherever neither instruction names a
// rounding mode. If that were left to the assembler, the card would fuse and the CPU engine would not, and the probes
// that the GPU engine inserts could change what gets fused.
//
// So lowering does the contraction itself, the same for both engines. It then gives every remaining operation an
// explicit rounding mode, which forbids the assembler to fuse any more.

/// Fuses as NVIDIA's assembler does: a product is fused if all of its uses are additions or subtractions in its own
/// basic block. If both operands of a sum are such products, the first is fused.
void fuse_multiplications(Function& function);

void forbid_further_fusing(Function& function);

}  // namespace gridlens::ptx
