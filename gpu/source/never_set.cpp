#include "gpu/source/never_set.h"

#include <algorithm>
#include <cctype>

#include "gpu/expression/evaluator.h"
#include "gpu/source/host_lines.h"
#include "gpu/source/outline.h"

namespace gridlens::source {
namespace {

/// A loop may set the variable further down, and a macro without naming it.
bool might_set_unseen(const Token& token) {
    const bool is_macro = token.kind == Token::Word && token.text.size() > 2 &&
                          std::ranges::none_of(token.text, [](unsigned char c) { return std::islower(c) != 0; });
    return is_macro || token.kind == Token::Directive || token.is_any({"for", "while", "do", "goto", "asm", "sizeof"});
}

/// `rest` are the tokens that follow its name in the declaration.
bool is_first_used_as_operand(std::string_view name, Tokens rest) {
    const auto use =
        std::ranges::find_if(rest, [&](const Token& token) { return token.is(name) || might_set_unseen(token); });
    if (use == rest.begin() || rest.end() - use < 2 || !use->is(name) || use[-1].is_any({"&", "->", "."})) return false;
    const bool follows_value = use[-2].closes() || (use[-2].kind != Token::Symbol && !is_type_word(use[-2]));
    return use[1].is_any({"+=", "-=", "*=", "/=", "++", "--", "+", "-", "*", "/"}) ||
           (follows_value && use[-1].is_any({"+", "-", "*", "/", "+="})) ||
           (use[-2].is("]") && use[-1].is("=") && use[1].is(";"));
}

}  // namespace

std::vector<NeverSet> find_never_set(const std::string& text, const std::string& kernel) {
    const Outline outline(text);
    const std::vector<std::string> kernels = outline.names_of(Item::Kernel);
    std::vector<NeverSet> found;
    for (const Item& item : outline.items()) {
        if (item.kind != Item::Kernel || item.name != bare_name(kernel) || std::ranges::count(kernels, item.name) != 1)
            continue;
        const Tokens code = item.tokens;
        for (std::size_t index = 1; index < code.size(); ++index) {
            if (!code[index - 1].is_any({";", "{", "}"}) || !is_type_word(code[index])) continue;
            const Tokens statement = until(code.subspan(index), {";"});
            if (contains(statement, {"__shared__", "static", "extern"})) continue;
            for (const Declarator& declared : declared_by(statement)) {
                const Tokens from_name = code.subspan(
                    std::ranges::find(code, declared.name.data(), [](const Token& each) { return each.text.data(); }) -
                    code.begin());
                if (declared.value.empty() && from_name.size() > 1 &&
                    is_first_used_as_operand(declared.name, until(from_name.subspan(1), {})))
                    found.push_back({std::string(declared.name), from_name[0].line});
            }
        }
    }
    return found;
}

}  // namespace gridlens::source
