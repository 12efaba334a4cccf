#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "gpu/emulator/instruction_forms.h"

namespace gridlens::test {

/// Each type has so many edge values. A block has a thread for each second operand, and the grid a block for each
/// first.
constexpr std::uint32_t edge_count = 32;
/// Of each form: for every thread, its result and then what else it changed (the carry, memory or a second predicate).
constexpr std::size_t words_per_form = std::size_t{2} * edge_count * edge_count;

/// PTX whose kernel runs each of these forms on edge values, and writes the results as 64-bit words to its only
/// parameter.
std::string instruction_kernel(const emulator::InstructionForms& forms);

/// The type of a form's result, such as `f16x2`.
std::string result_type(const emulator::InstructionForms& forms, const std::string& name);

}  // namespace gridlens::test
