#pragma once

#include "gpu/ptx/module.h"

namespace gridlens::ptx {

// Some instructions do the work of many: a whole warp's matrix product, or a copy from global to shared memory.
// *Expansion* replaces each of them by plain loads, stores, shuffles and arithmetic. Both engines, the checks and the
// execution log then handle them like any other code. The launch that is timed keeps the real instructions.

/// Makes those expansions, and the changes of `parameter_copies.h` and `repeated_stores.h`.
Function expanded(const Module& module, const Function& original);

class Rewriter;

// Each of these emits an instruction's replacement, or returns false if it has none. They ignore its guard.

/// `wmma`, `mma`, `ldmatrix`, `stmatrix` and the conversion to `tf32`.
bool expand_matrix_instruction(Rewriter& code, const Instruction& instruction);
/// `cp.async`, and the instructions that group such copies and wait for them.
bool expand_async_copy(Rewriter& code, const Instruction& instruction);
/// The SIMD instructions, which work on the bytes or halves of a word.
bool expand_packed_integers(Rewriter& code, const Instruction& instruction);

/// Turns functions' addresses into numbers, and each call through a pointer into a choice among direct calls.
void expand_indirect_calls(const Module& module, Function& function);

}  // namespace gridlens::ptx
