#include "gpu/expression/tokens.h"

#include <algorithm>
#include <cctype>

namespace gridlens::source {
namespace {

bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool starts_word(char c) { return c == '_' || (c & 0x80) != 0 || std::isalpha(static_cast<unsigned char>(c)) != 0; }

class Scanner {
public:
    explicit Scanner(std::string_view text) : text_(text) {}

    std::vector<Token> run() {
        std::vector<Token> tokens;
        while (end_ < text_.size()) {
            const std::size_t start = end_;
            const bool starts_line = tokens.empty() || tokens.back().line != line_;
            if (!skip_blank()) {
                const Token::Kind kind = scan(starts_line);
                end_ = std::min(end_, text_.size());
                tokens.push_back(
                    {kind, text_.substr(start, end_ - start), start, line_, static_cast<int>(start - line_start_) + 1});
            }
            for (std::size_t index = start; index < std::min(end_, text_.size()); ++index) {
                if (text_[index] != '\n') continue;
                ++line_;
                line_start_ = index + 1;
            }
        }
        return tokens;
    }

private:
    [[nodiscard]] char at(std::size_t ahead = 0) const {
        return end_ + ahead < text_.size() ? text_[end_ + ahead] : '\0';
    }
    [[nodiscard]] bool sees(std::string_view wanted) const { return text_.substr(end_).starts_with(wanted); }

    bool skip_blank() {
        if (sees("//"))
            end_ = std::min(text_.find('\n', end_), text_.size());
        else if (sees("/*"))
            end_ = std::min(text_.find("*/", end_ + 2), text_.size()) + 2;
        else if (std::isspace(static_cast<unsigned char>(at())) != 0 || sees("\\\n"))
            ++end_;
        else
            return false;
        return true;
    }

    void scan_until(char last) {
        for (++end_; end_ < text_.size() && at() != last && at() != '\n';) end_ += at() == '\\' ? 2 : 1;
    }

    Token::Kind scan(bool starts_line) {
        if (at() == '#' && starts_line) {
            scan_until('\n');
            return Token::Directive;
        }
        if (at() == '"' || at() == '\'') {
            scan_until(at());
            ++end_;
            return Token::Literal;
        }
        if (starts_word(at())) {
            while (starts_word(at()) || is_digit(at()) || (at() == '.' && starts_word(at(1))) ||
                   (sees("::") && starts_word(at(2))))
                end_ += at() == ':' ? 2 : 1;
            return Token::Word;
        }
        if (is_digit(at()) || (at() == '.' && is_digit(at(1)))) {
            const bool is_hex = sees("0x") || sees("0X");
            while (starts_word(at()) || is_digit(at()) || at() == '.' || at() == '\'')
                end_ += !is_hex && (at() == 'e' || at() == 'E') && (at(1) == '-' || at(1) == '+') ? 2 : 1;
            return Token::Number;
        }
        for (const std::string_view symbol :
             {"<<<", ">>>", "<<=", ">>=", "<<", ">>", "<=", ">=", "==", "!=", "&&", "||",
              "++",  "--",  "->",  "+=",  "-=", "*=", "/=", "%=", "&=", "|=", "^="}) {
            if (at() != symbol[0] || !sees(symbol)) continue;
            end_ += symbol.size();
            return Token::Symbol;
        }
        ++end_;
        return Token::Symbol;
    }

    std::string_view text_;
    std::size_t end_ = 0, line_start_ = 0;
    int line_ = 1;
};

}  // namespace

bool Token::is_any(std::initializer_list<std::string_view> wanted) const {
    return std::ranges::count(wanted, text) != 0;
}

bool Token::is_built_in() const { return Token{kind, stem()}.is_any({"threadIdx", "blockIdx", "blockDim", "gridDim"}); }

std::vector<Token> tokenize(std::string_view text) { return Scanner(text).run(); }

bool contains(Tokens tokens, std::initializer_list<std::string_view> wanted) {
    return std::ranges::any_of(tokens, [&](const Token& token) { return token.is_any(wanted); });
}

Tokens until(Tokens tokens, std::initializer_list<std::string_view> ends) {
    int depth = 0;
    for (std::size_t index = 0; index < tokens.size(); ++index) {
        const Token& token = tokens[index];
        if (depth == 0 && (token.is_any(ends) || token.closes())) return tokens.first(index);
        depth += token.opens() ? 1 : token.closes() ? -1 : 0;
    }
    return tokens;
}

std::vector<Tokens> split(Tokens tokens, std::string_view separator) {
    std::vector<Tokens> parts;
    while (!tokens.empty()) {
        parts.push_back(until(tokens, {separator}));
        tokens = tokens.subspan(std::min(parts.back().size() + 1, tokens.size()));
    }
    return parts;
}

std::string spell(Tokens tokens) {
    std::string text;
    const Token* last = nullptr;
    for (const Token& token : tokens) {
        const bool follows_value = last != nullptr && (last->kind != Token::Symbol || last->closes());
        const bool is_tight =
            token.opens() || token.closes() || token.is_any({"*", "/", "%", ",", ".", "->", "++", "--"});
        if (token.kind == Token::Symbol && follows_value && !is_tight)
            text += ' ' + std::string(token.text) + ' ';
        else if (token.kind != Token::Symbol && last != nullptr && last->kind != Token::Symbol)
            text += ' ' + std::string(token.text);
        else
            text += std::string(token.text) + (token.is(",") ? " " : "");
        last = &token;
    }
    return text;
}

}  // namespace gridlens::source
