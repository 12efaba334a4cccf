#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <variant>

#include "gpu/source/tokens.h"

namespace gridlens::source {

using Number = std::variant<std::int64_t, double>;
using Names = std::function<std::optional<Number>(std::string_view)>;

/// Arithmetic as launches are written with it: operators, casts, `sizeof`, `ceil`, `floor`, `min` and `max`.
/// Integers have 64 bits. Gives nothing for anything else, for an unknown name and for a division by zero.
std::optional<Number> evaluate(Tokens tokens, const Names& names);
std::optional<Number> evaluate(std::string_view text, const Names& names);

std::int64_t to_integer(Number number);
std::string to_string(Number number);

/// Whether a word can be part of the name of a number's type.
bool is_type_word(const Token& token);

}  // namespace gridlens::source
