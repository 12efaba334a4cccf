#include "gpu/diagnosis/source_clues.h"

#include <algorithm>
#include <set>

#include "gpu/expression/tokens.h"

namespace gridlens {

RejoinedGuard with_other_joint(const std::string& text, int line) {
    RejoinedGuard guard{text, {}};
    for (const source::Token& token : source::tokenize(text)) {
        if (token.line != line || !token.is_any({"&&", "||"})) continue;
        if (!guard.replaced.empty() && !token.is(guard.replaced)) return {};
        guard.replaced = token.text;
        guard.text.replace(token.offset, 2, token.is("&&") ? "||" : "&&");
    }
    return guard;
}

int fence_between(const std::string& text, int first_line, int last_line) {
    for (const source::Token& token : source::tokenize(text))
        if (token.line >= first_line && token.line <= last_line && token.text.starts_with("__threadfence"))
            return token.line;
    return 0;
}

int line_that_advances(const std::string& text, std::string_view name, int first_line) {
    const std::vector<source::Token> tokens = source::tokenize(text);
    const auto found = std::ranges::adjacent_find(tokens, [&](const source::Token& one, const source::Token& next) {
        return one.line >= first_line && one.is(name) && next.is("+=");
    });
    return found == tokens.end() ? 0 : found->line;
}

int line_with(const std::string& text, std::string_view name, int last_line) {
    int line = 0;
    for (const source::Token& token : source::tokenize(text)) {
        if (token.line > last_line) break;
        if (token.is_any({"__global__", "__device__"})) line = 0;
        if (token.is(name)) line = token.line;
    }
    return line;
}

int line_with_index_of(const std::string& text, std::string_view buffer, int line) {
    const std::vector<source::Token> tokens = source::tokenize(text);
    const auto access = std::ranges::adjacent_find(tokens, [&](const source::Token& one, const source::Token& next) {
        return one.line == line && one.is(buffer) && next.is("[");
    });
    const source::Tokens subscript =
        access != tokens.end() ? source::until({access + 2, tokens.end()}, {}) : source::Tokens();
    if (subscript.empty() || source::contains(subscript, {"*"})) return line;
    for (auto token = access; token != tokens.begin() && !token->is_any({"__global__", "__device__"}); --token)
        if (token[-1].is(subscript[0].text) && token->is("=")) return token->line;
    return line;
}

bool ends_window(const std::string& text, std::size_t offset) {
    const std::vector<source::Token> tokens = source::tokenize(text);
    const auto sign = std::ranges::find(tokens, offset, &source::Token::offset);
    if (sign == tokens.end() || sign + 1 == tokens.end()) return false;
    const auto loop = std::find_if(
        tokens.begin(), sign, [&](const source::Token& each) { return each.line == sign->line && each.is("for"); });
    return loop != sign && sign[1].kind == source::Token::Word && source::contains({loop, sign}, {sign[1].text});
}

bool counts_bytes(const std::string& text, int line) {
    const std::vector<source::Token> tokens = source::tokenize(text);
    std::set<std::string_view> in_bytes{"sizeof"};
    for (std::size_t index = 0; index + 2 < tokens.size(); ++index) {
        const source::Token& token = tokens[index];
        if (token.kind == source::Token::Directive && token.text.find("sizeof") != std::string_view::npos) {
            // The tokens of `define NAME …`.
            if (const auto words = source::tokenize(token.text.substr(1)); words.size() > 1)
                in_bytes.insert(words[1].text);
        } else if (tokens[index + 1].is("=")) {
            const source::Tokens value = source::until(source::Tokens(tokens).subspan(index + 2), {";", ","});
            if (!source::contains(value, {"malloc", "calloc"}) &&
                std::ranges::any_of(value, [&](const source::Token& each) { return in_bytes.contains(each.text); }))
                in_bytes.insert(token.text);
        }
    }
    return std::ranges::any_of(
        tokens, [&](const source::Token& each) { return each.line == line && in_bytes.contains(each.text); });
}

}  // namespace gridlens
