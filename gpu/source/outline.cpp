#include "gpu/source/outline.h"

#include <algorithm>
#include <optional>

#include "gpu/expression/evaluator.h"

namespace gridlens::source {
namespace {

bool is_balanced(Tokens tokens) {
    int depth = 0;
    for (const Token& token : tokens) {
        depth += token.opens() ? 1 : token.closes() ? -1 : 0;
        if (depth < 0) return false;
    }
    return depth == 0;
}

bool is_control(const Token& token) { return token.is_any({"if", "else", "for", "while", "do", "switch", "{"}); }

/// The token before `end`, or before the template arguments that end there, as a specialisation has them.
const Token& before_arguments(Tokens heading, std::size_t end) {
    for (int depth = 0; end > 1; --end) {
        const Token& token = heading[end - 1];
        if (depth == 0 && !token.is_any({">", ">>"})) break;
        depth += token.is(">") ? 1 : token.is(">>") ? 2 : token.is("<") ? -1 : 0;
    }
    return heading[end - 1];
}

/// The word before the parameters, if these tokens are a function's heading.
std::optional<std::string_view> function_name(Tokens heading) {
    if (heading.empty() || is_control(heading[0]) || is_host_line(heading)) return std::nullopt;
    for (std::size_t index = 2; index < heading.size(); ++index) {
        if (heading[index].is("=") && !heading[0].is("template")) break;
        if (!heading[index].is("(")) continue;
        const Token& before = heading[0].is("template") ? before_arguments(heading, index) : heading[index - 1];
        if (before.kind == Token::Word &&
            !before.is_any({"__launch_bounds__", "__align__", "alignas", "__attribute__", "decltype", "sizeof"}))
            return before.text;
    }
    return std::nullopt;
}

Item next_item(Tokens rest) {
    if (rest[0].kind == Token::Directive || rest[0].is("}")) return {Item::Declaration, rest.first(1)};
    const Tokens heading = until(rest, {";", "{"});
    const bool has_braces = heading.size() < rest.size() && rest[heading.size()].is("{");
    if (has_braces && rest[0].is("namespace")) return {Item::Declaration, rest.first(heading.size() + 1)};
    const std::optional<std::string_view> name = function_name(heading);
    // As in `PYBIND11_MODULE(name, m) {`.
    const bool is_macro_call =
        heading.size() > 2 && heading[1].is("(") && heading.back().is(")") && !is_host_line(heading);
    const bool ends_at_brace = has_braces && (name || is_macro_call || is_control(rest[0]) || rest[0].is("extern") ||
                                              contains(heading, {"operator", "__global__"}));
    const std::size_t end = ends_at_brace ? heading.size() + until(rest.subspan(heading.size() + 1), {}).size() + 2
                                          : until(rest, {";"}).size() + 1;
    const Tokens tokens = rest.first(std::min(end, rest.size()));
    if (name && has_braces && contains(heading, {"__global__"})) return {Item::Kernel, tokens, *name};
    if (contains(heading, {"__global__", "__device__", "__constant__", "__managed__", "operator", "struct", "class",
                           "union", "enum", "typedef", "using", "namespace", "extern", "static_assert"}))
        return {Item::Declaration, tokens};
    if (name && has_braces && !contains(heading, {"constexpr"})) return {Item::HostFunction, tokens, *name};
    return {name || rest[0].is_any({"template", ";"}) ? Item::Declaration : Item::Statement, tokens};
}

bool has_built_ins(const Item& item) {
    return item.kind == Item::Statement && std::ranges::any_of(item.tokens, [](const Token& token) {
               return token.stem() == "threadIdx" || token.stem() == "blockIdx";
           });
}

}  // namespace

bool is_ptx(Tokens tokens) { return tokens.size() > 2 && tokens[0].is(".") && tokens[1].is("version"); }

Outline::Outline(std::string_view text) : tokens_(tokenize(text)) {
    if (!is_balanced(tokens_) || is_ptx(tokens_)) return;
    for (Tokens rest = tokens_; !rest.empty(); rest = rest.subspan(items_.back().tokens.size()))
        items_.push_back(next_item(rest));
}

std::vector<std::string> Outline::names_of(Item::Kind kind) const {
    std::vector<std::string> names;
    for (const Item& item : items_)
        if (item.kind == kind && std::ranges::count(names, item.name) == 0) names.emplace_back(item.name);
    return names;
}

bool Outline::is_formula() const {
    return !contains(tokens_, {"__global__"}) && std::ranges::any_of(items_, has_built_ins);
}

bool Outline::is_host_only() const {
    return !items_.empty() && !contains(tokens_, {"__global__", "__device__"}) && contains(tokens_, {"<<<", "dim3"}) &&
           !is_formula();
}

std::vector<Declarator> declared_by(Tokens statement) {
    const auto is_type = [](const Token& token) { return is_type_word(token) || token.is("dim3"); };
    const auto type_words = static_cast<std::size_t>(std::ranges::find_if_not(statement, is_type) - statement.begin());
    std::vector<Declarator> declared;
    if (type_words == 0) return declared;
    for (const Tokens part : split(until(statement.subspan(type_words), {";"}), ","))
        if (!part.empty() && part[0].kind == Token::Word && (part.size() == 1 || part[1].is_any({"=", "(", "{"})))
            declared.push_back({part[0].text, part.subspan(1)});
    return declared;
}

bool is_host_line(Tokens statement) {
    return contains(statement, {"<<<"}) || contains(until(statement, {"(", "=", "{"}), {"dim3"}) ||
           (!statement.empty() && statement[0].text.starts_with("cuda"));
}

void blank(std::string& text, Tokens tokens) {
    for (const Token& token : tokens)
        for (std::size_t index = token.offset; index < token.offset + token.text.size(); ++index)
            if (text[index] != '\n') text[index] = ' ';
}

}  // namespace gridlens::source
