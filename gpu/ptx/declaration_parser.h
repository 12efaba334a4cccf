#pragma once

#include "gpu/ptx/lexer.h"
#include "gpu/ptx/module.h"

namespace gridlens::ptx {

/// An integer or floating-point literal.
Operand parse_literal(Lexer& lexer);

/// From the state space to the end of the initialiser, without the semicolon.
Variable parse_variable(Lexer& lexer);

/// The braces after `.section NAME`.
Bytes parse_section(Lexer& lexer, std::vector<std::string>& symbols);

/// A literal's bits as a value of `type`.
std::uint64_t literal_bits(const Operand& literal, Type type);

}  // namespace gridlens::ptx
