#include "gpu/source/declarations.h"

#include <algorithm>

#include "gpu/expression/evaluator.h"

namespace gridlens::source {
namespace {

/// The index after the bracket that closes the one at `open`.
std::size_t after_brackets(Tokens tokens, std::size_t open) {
    return std::min(open + until(tokens.subspan(open + 1), {}).size() + 2, tokens.size());
}

/// The same for the angle brackets of a template.
std::size_t after_angles(Tokens tokens, std::size_t at) {
    for (int depth = 0; at < tokens.size();) {
        const Token& token = tokens[at];
        depth += token.is("<") ? 1 : token.is_any({">", ">>", ">>>"}) ? -static_cast<int>(token.text.size()) : 0;
        at = token.opens() ? after_brackets(tokens, at) : at + 1;
        if (depth <= 0) break;
    }
    return at;
}

/// The tokens outside all brackets and initialisers. An opening bracket stands for its contents, except in `(*name)`.
std::vector<Token> skeleton_of(Tokens tokens) {
    std::vector<Token> skeleton;
    for (std::size_t at = 0; at < tokens.size();) {
        const Token& token = tokens[at];
        const bool has_arguments = at + 1 < tokens.size() && tokens[at + 1].is("(");
        if (token.text.ends_with("operator")) return {token, {Token::Symbol, "("}};
        if (has_arguments && token.is_any({"__align__", "alignas", "__attribute__", "__declspec", "decltype",
                                           "__launch_bounds__", "__cluster_dims__"})) {
            at = after_brackets(tokens, at + 1);
        } else if (token.is("<")) {
            at = after_angles(tokens, at);
        } else if (token.is("(") && at + 3 < tokens.size() && tokens[at + 1].is("*") &&
                   tokens[at + 2].kind == Token::Word) {
            skeleton.insert(skeleton.end(), {tokens[at + 2], {Token::Symbol, "["}});
            at = after_brackets(tokens, at);
            if (at < tokens.size() && tokens[at].is("(")) at = after_brackets(tokens, at);
        } else {
            skeleton.push_back(token);
            at = token.opens() ? after_brackets(tokens, at) : at + 1;
            if (token.is("=")) at += until(tokens.subspan(at), {",", ";"}).size();
        }
    }
    return skeleton;
}

std::string_view without_scope(std::string_view name) { return name.substr(name.rfind(':') + 1); }

/// How many tokens at the start open or close a block of declarations, or are a label.
std::size_t frame_length(Tokens rest) {
    const Tokens heading = until(rest, {";", "{"});
    if (rest[0].is_any({"}", ";"})) return 1;
    if (rest.size() > 1 && rest[0].is_any({"public", "protected", "private"})) return 2;
    if (heading.empty() || heading.size() == rest.size() || !rest[heading.size()].is("{")) return 0;
    const bool is_linkage = heading.size() == 2 && heading[0].is("extern");
    return is_linkage || contains(heading, {"namespace"}) ? heading.size() + 1 : 0;
}

std::size_t declaration_length(Tokens rest) {
    for (std::size_t end = 0;;) {
        end += until(rest.subspan(end), {";", "{"}).size();
        if (end == rest.size()) return end;
        if (!rest[end].is("{")) return end + 1;
        end = after_brackets(rest, end);
        // In a constructor, braces can also initialise a member.
        const bool goes_on = end < rest.size() && rest[end].is_any({",", "{", "catch"});
        if (!goes_on && Declaration{rest.first(end)}.is_function()) return end;
    }
}

}  // namespace

Tokens Declaration::heading() const { return until(tokens, {"{"}); }

bool Declaration::is_function() const {
    const std::vector<Token> skeleton = skeleton_of(heading());
    return contains(until(skeleton, {"="}), {"("}) && !tokens[0].is_any({"typedef", "static_assert"});
}

std::vector<std::string_view> Declaration::names() const {
    std::vector<std::string_view> all;
    const std::vector<Token> skeleton = skeleton_of(tokens);
    for (std::size_t at = 0; at + 1 < skeleton.size(); ++at) {
        const Token& token = skeleton[at];
        if (token.kind != Token::Word || is_type_word(token) ||
            token.is_any({"struct", "class", "union", "enum", "final"}) ||
            !skeleton[at + 1].is_any({"(", "[", "{", "=", ",", ";", ":", "final"}))
            continue;
        all.push_back(without_scope(token.text));
        if (is_function()) break;
    }
    if (const std::size_t open = heading().size(); contains(heading(), {"enum"}) && open < tokens.size())
        for (const Tokens constant : split(until(tokens.subspan(open + 1), {}), ","))
            if (!constant.empty()) all.push_back(constant[0].text);
    return all;
}

std::vector<Declaration> Declaration::members() const {
    const std::vector<Token> skeleton = skeleton_of(heading());
    if (heading().size() == tokens.size() || !contains(skeleton, {"struct", "class", "union"}) ||
        contains(skeleton, {"(", "=", "enum"}))
        return {};
    return split_into_declarations(until(tokens.subspan(heading().size() + 1), {}));
}

std::vector<Declaration> split_into_declarations(Tokens tokens) {
    std::vector<Declaration> all;
    while (!tokens.empty()) {
        std::size_t length = frame_length(tokens);
        if (length == 0) all.push_back({tokens.first(length = declaration_length(tokens))});
        tokens = tokens.subspan(length);
    }
    return all;
}

}  // namespace gridlens::source
