#include "gpu/ptx/lexer.h"

#include <algorithm>
#include <charconv>
#include <string>

#include "gpu/model/error.h"

namespace gridlens::ptx {
namespace {

bool is_digit(char c) { return c >= '0' && c <= '9'; }

bool is_word_character(char c) {
    return is_digit(c) || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || c == '$' || c == '%' ||
           c == '.';
}

std::size_t word_length(std::string_view text) {
    std::size_t length = 0;
    while (length < text.size()) {
        if (text.substr(length, 2) == "::")
            length += 2;
        else if (is_word_character(text[length]))
            ++length;
        else
            break;
    }
    return length;
}

}  // namespace

Lexer::Lexer(std::string_view text) : rest_(text) { advance(); }

void Lexer::skip_blanks() {
    while (!rest_.empty()) {
        std::size_t length = 0;
        if (rest_.starts_with("//"))
            length = std::min(rest_.find('\n'), rest_.size());
        else if (rest_.starts_with("/*"))
            length = std::min(rest_.find("*/", 2), rest_.size() - 2) + 2;
        else if (static_cast<unsigned char>(rest_[0]) <= ' ')
            length = 1;
        else
            return;
        line_ += static_cast<int>(std::ranges::count(rest_.substr(0, length), '\n'));
        rest_.remove_prefix(length);
    }
}

void Lexer::advance() {
    skip_blanks();
    current_ = {Token::End, {}, line_};
    if (rest_.empty()) return;
    std::size_t length = 1;
    if (rest_[0] == '"') {
        while (length < rest_.size() && rest_[length] != '"') length += rest_[length] == '\\' ? 2 : 1;
        if (length >= rest_.size()) fail();
        current_ = {Token::String, rest_.substr(1, length - 1), line_};
        ++length;
    } else if (is_word_character(rest_[0])) {
        length = word_length(rest_);
        current_ = {is_digit(rest_[0]) ? Token::Number : Token::Word, rest_.substr(0, length), line_};
    } else {
        current_ = {Token::Punctuation, rest_.substr(0, 1), line_};
    }
    rest_.remove_prefix(length);
}

Token Lexer::take() {
    if (current_.kind == Token::End) fail();
    const Token token = current_;
    advance();
    return token;
}

std::string_view Lexer::take(Token::Kind kind) {
    if (current_.kind != kind) fail();
    return take().text;
}

bool Lexer::accept(std::string_view text) {
    if (!at(text)) return false;
    advance();
    return true;
}

void Lexer::expect(std::string_view text) {
    if (!accept(text)) fail();
}

std::int64_t Lexer::integer() {
    const bool negative = accept("-");
    if (current_.kind != Token::Number) fail();
    std::string_view digits = current_.text;
    if (digits.ends_with('U')) digits.remove_suffix(1);
    int base = digits.size() > 1 && digits[0] == '0' ? 8 : 10;
    if (digits.starts_with("0x") || digits.starts_with("0X") || digits.starts_with("0b")) {
        base = digits[1] == 'b' ? 2 : 16;
        digits.remove_prefix(2);
    }
    std::uint64_t value = 0;
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value, base);
    if (error != std::errc{} || end != digits.data() + digits.size()) fail();
    advance();
    return static_cast<std::int64_t>(negative ? 0 - value : value);
}

void Lexer::skip_past(std::string_view text) {
    while (!accept(text)) take();
}

void Lexer::fail() const {
    throw Error(ErrorKind::BadPtx, {std::to_string(current_.line), std::string(current_.text)});
}

}  // namespace gridlens::ptx
