#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "gpu/ptx/module.h"

// The forms in which the CPU engine runs the instructions of `gpu/ptx/instructions.def`: their modifiers and types. The
// decoder refuses a modifier that is not listed here, and `tests/device/instruction_list_test.cpp` runs every form on
// edge values, on both engines. So an instruction cannot be added without being compared with the card.
namespace gridlens::emulator {

struct InstructionForms {
    /// `add{.sat,}.{u32,s32}` stands for four names.
    std::string_view names;
    /// One word for each operand, the result first:
    ///   T, S   the first and the last type in the name
    ///   W      twice as wide as T
    ///   u, p   a `u32`, a predicate
    ///   G, H   an address in global memory, in shared memory
    ///   _      no result
    ///
    /// Any other word is a literal. The string is empty for instructions that only steer execution, which are tested by
    /// whole kernels instead.
    std::string_view operands;
    bool is_approximate = false;  ///< The card's own result is only close to the true one.

    [[nodiscard]] std::vector<std::string> expand() const;
};

std::span<const InstructionForms> instruction_forms();

bool is_listed(const ptx::Instruction& instruction);

}  // namespace gridlens::emulator
