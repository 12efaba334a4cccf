#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <variant>

#include "gpu/expression/tokens.h"

namespace gridlens::source {

using Number = std::variant<std::int64_t, double>;
using NameLookup = std::function<std::optional<Number>(std::string_view)>;

/// Evaluates the kind of C++ arithmetic that launches are written with: operators, casts, `sizeof`, `ceil`, `floor`,
/// `min` and `max`. Integers have 64 bits. Returns nothing for any other syntax, for an unknown name, and for an
/// integer division by zero.
std::optional<Number> evaluate(Tokens tokens, const NameLookup& names);
std::optional<Number> evaluate(std::string_view text, const NameLookup& names);

std::int64_t to_integer(Number number);
std::string to_string(Number number);

/// Whether the token can be part of an arithmetic type, such as `unsigned`, `size_t` or `const`.
bool is_type_word(const Token& token);

}  // namespace gridlens::source
