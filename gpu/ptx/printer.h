#pragma once

#include <string>
#include <string_view>

#include "gpu/ptx/module.h"

namespace gridlens::ptx {

// Prints parsed PTX as text again. Registers, a function's variables and labels get names made from their indices.

std::string print(const Operand& operand);
/// Includes the guard and the semicolon.
std::string print(const Instruction& instruction);
std::string print_label(std::size_t instruction);
/// `.param .u64 NAME`, without a semicolon.
std::string print_parameter(const Function& function, std::size_t variable);
std::string print_registers(const Function& function);

/// Spells each byte beyond ASCII as a backslash and three octal digits. The assembler and the driver refuse such bytes
/// even in a comment or a file's name, and the parser reads a name back from this spelling.
std::string in_ascii(std::string_view ptx);

}  // namespace gridlens::ptx
