#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "gpu/ptx/module.h"

// The list of the CPU engine's instructions. The decoder refuses an opcode or a modifier that is not in it, and
// `tests/device/instruction_list_test.cpp` runs every form in it on edge values, on both engines. So an instruction
// cannot be added without being held against the card.
namespace gridlens::emulator {

struct InstructionForms {
    /// `add{.sat,}.{u32,s32}` stands for four names.
    std::string_view names;
    /// A word for each, the result first. `T` and `S` have the name's first and last type, and `W` twice the width of
    /// `T`; `u` is a `u32` and `p` a predicate; `G` and `H` are addresses in global and shared memory; `_` stands for
    /// no result. Any other word is a literal. Without operands, an instruction only steers the run, and is tested by
    /// whole kernels.
    std::string_view operands;
    bool is_approximate = false;  ///< The card's own result is only close to the true one.

    [[nodiscard]] std::vector<std::string> expand() const;
};

std::span<const InstructionForms> instruction_forms();

bool is_listed(const ptx::Instruction& instruction);

}  // namespace gridlens::emulator
