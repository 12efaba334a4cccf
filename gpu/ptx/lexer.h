#pragma once

#include <cstdint>
#include <string_view>

namespace gridlens::ptx {

struct Token {
    enum Kind { Word, Number, String, Punctuation, End };
    Kind kind = End;
    std::string_view text;  ///< A word keeps its dots: `.reg`, `ld.global.u32`, `%tid.x`. A string loses its quotes.
    int line = 1;
};

/// Splits PTX into tokens, with one token of look-ahead. Unexpected input throws `ErrorKind::BadPtx`.
class Lexer {
public:
    explicit Lexer(std::string_view text);

    [[nodiscard]] const Token& peek() const { return current_; }
    [[nodiscard]] bool at(std::string_view text) const {
        return current_.kind != Token::String && current_.text == text;
    }
    [[nodiscard]] bool at_directive() const { return current_.kind == Token::Word && current_.text[0] == '.'; }

    Token take();
    std::string_view take(Token::Kind kind);
    bool accept(std::string_view text);
    void expect(std::string_view text);
    std::int64_t integer();
    void skip_past(std::string_view text);
    [[noreturn]] void fail() const;

private:
    void skip_blanks();
    void advance();

    std::string_view rest_;
    int line_ = 1;
    Token current_;
};

}  // namespace gridlens::ptx
