#include "gpu/source/whole_file.h"

#include <algorithm>

#include "gpu/source/includes.h"
#include "gpu/source/outline.h"

namespace gridlens::source {

bool is_ptx(const std::string& text) {
    constexpr std::size_t longest_heading = 1 << 16;
    return is_ptx(tokenize(std::string_view(text).substr(0, longest_heading)));
}

bool has_main(const std::string& text) {
    const std::vector<Token> tokens = tokenize(text);
    return std::ranges::adjacent_find(tokens, [](const Token& name, const Token& next) {
               return name.is("main") && next.is("(");
           }) != tokens.end();
}

bool is_program(const std::string& text) {
    const Outline outline(text);
    // Branches of an `#if` can leave the brackets unmatched, and the outline empty.
    if (outline.items().empty()) return contains(outline.tokens(), {"main"});
    return !outline.is_formula() && std::ranges::any_of(outline.items(), [](const Item& item) {
        return (item.kind == Item::HostFunction && item.name == "main") ||
               (item.kind != Item::Statement && contains(item.tokens, {"<<<"}));
    });
}

bool is_pytorch_header(std::string_view name) {
    return std::ranges::any_of(std::array{"torch/", "ATen/", "c10/", "THC/", "pybind11/", "Python.h"},
                               [&](const char* start) { return name.starts_with(start); });
}

bool is_pytorch_extension(const std::string& text) {
    return std::ranges::any_of(find_file_directives(text),
                               [](const FileDirective& each) { return each.name && is_pytorch_header(*each.name); });
}

bool is_only_for_pytorch(const std::string& text) { return is_pytorch_extension(text) && !has_main(text); }

bool lacks_stdio(const std::string& text) {
    const std::vector<Token> tokens = tokenize(text);
    // The user's own headers may include anything.
    const auto may_bring_it = [](const Token& token) {
        const auto has = [&](std::string_view part) { return token.text.find(part) != std::string::npos; };
        return token.kind == Token::Directive && has("include") && (has("stdio") || has("iostream") || has("\""));
    };
    return contains(tokens, {"printf", "fprintf", "puts", "scanf", "fopen"}) &&
           std::ranges::none_of(tokens, may_bring_it);
}

}  // namespace gridlens::source
