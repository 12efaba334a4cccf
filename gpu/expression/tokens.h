#pragma once

#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// A tokenizer that knows just enough C++ to find statements and arithmetic. It never fails: reporting mistakes is left
// to the compiler.
namespace gridlens::source {

struct Token {
    enum Kind { Word, Number, Literal, Symbol, Directive };
    Kind kind{};
    /// Points into the source text. A word includes its members and scopes, as in `blockIdx.x` or `std::min`, and a
    /// directive is its whole line.
    std::string_view text;
    std::size_t offset = 0;
    int line = 1, column = 1;

    [[nodiscard]] bool is(std::string_view wanted) const { return text == wanted; }
    [[nodiscard]] bool is_any(std::initializer_list<std::string_view> wanted) const;
    [[nodiscard]] bool opens() const { return is_any({"(", "[", "{"}); }
    [[nodiscard]] bool closes() const { return is_any({")", "]", "}"}); }
    /// The part before the first dot: `blockIdx` for `blockIdx.x`.
    [[nodiscard]] std::string_view stem() const { return text.substr(0, text.find('.')); }
    [[nodiscard]] bool is_built_in() const;
};

using Tokens = std::span<const Token>;

/// Comments are dropped. The tokens point into `text`, which must outlive them.
std::vector<Token> tokenize(std::string_view text);

bool contains(Tokens tokens, std::initializer_list<std::string_view> wanted);
/// The leading tokens, up to but not including the first of `ends` that is outside brackets, or the first closing
/// bracket that has no opening one.
Tokens until(Tokens tokens, std::initializer_list<std::string_view> ends);
/// Splits at each `separator` that is outside brackets. An empty input gives no parts.
std::vector<Tokens> split(Tokens tokens, std::string_view separator);
/// Joins the tokens into text, with spaces around sums but not around products: `y*width + x`.
std::string spell(Tokens tokens);

}  // namespace gridlens::source
