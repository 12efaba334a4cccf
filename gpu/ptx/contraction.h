#pragma once

#include "gpu/ptx/module.h"

namespace gridlens::ptx {

// PTX lets the assembler fuse a multiplication with an addition, which then rounds once instead of twice. Left to
// itself, it would do so on the card and nothing would on the CPU engine, and the probes could change its choices. So
// the choice is made here, for both engines, and every operation that is left gets a rounding mode, which forbids
// further fusing.

/// Fuses as NVIDIA's assembler does: a product that is only ever added or subtracted, all within its own basic block.
/// Of two products in one sum, the first is fused.
void fuse_multiplications(Function& function);

void forbid_further_fusing(Function& function);

}  // namespace gridlens::ptx
