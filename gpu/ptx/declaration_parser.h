#pragma once

#include "gpu/ptx/lexer.h"
#include "gpu/ptx/module.h"

namespace gridlens::ptx {

/// An integer or floating-point literal.
Operand parse_literal(Lexer& lexer);

/// Parses a declaration from its state space, such as `.shared`, to the end of its initialiser, and leaves the
/// semicolon.
Variable parse_variable(Lexer& lexer);

/// Parses the braces after `.section NAME`. Symbols are appended to `symbols`, and encoded as `Module::sections`
/// describes.
Bytes parse_section(Lexer& lexer, std::vector<std::string>& symbols);

/// A literal's bits as a value of `type`.
std::uint64_t literal_bits(const Operand& literal, Type type);

}  // namespace gridlens::ptx
