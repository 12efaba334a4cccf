#pragma once

#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// Just enough of C++ to find statements and arithmetic. Judging the text is left to the compiler.
namespace gridlens::source {

struct Token {
    enum Kind { Word, Number, Literal, Symbol, Directive };
    Kind kind{};
    /// Points into the text. A word takes in its members and scopes, as in `blockIdx.x`, and a directive its whole
    /// line.
    std::string_view text;
    std::size_t offset = 0;
    int line = 1, column = 1;

    [[nodiscard]] bool is(std::string_view wanted) const { return text == wanted; }
    [[nodiscard]] bool is_any(std::initializer_list<std::string_view> wanted) const;
    [[nodiscard]] bool opens() const { return is_any({"(", "[", "{"}); }
    [[nodiscard]] bool closes() const { return is_any({")", "]", "}"}); }
    /// `blockIdx` of `blockIdx.x`.
    [[nodiscard]] std::string_view stem() const { return text.substr(0, text.find('.')); }
    [[nodiscard]] bool is_built_in() const;
};

using Tokens = std::span<const Token>;

/// Without the comments.
std::vector<Token> tokenize(std::string_view text);

bool contains(Tokens tokens, std::initializer_list<std::string_view> wanted);
/// Up to the first of `ends` outside brackets, or a closing bracket that was not opened.
Tokens until(Tokens tokens, std::initializer_list<std::string_view> ends);
/// Parted at each `separator` outside brackets. No tokens give no parts.
std::vector<Tokens> split(Tokens tokens, std::string_view separator);
/// Spaced so that products stand closer than sums: `y*width + x`.
std::string spell(Tokens tokens);

}  // namespace gridlens::source
