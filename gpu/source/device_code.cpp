#include "gpu/source/device_code.h"

#include <algorithm>
#include <ranges>
#include <set>

#include "gpu/source/formula.h"
#include "gpu/source/host_headers.h"
#include "gpu/source/host_lines.h"
#include "gpu/source/outline.h"
#include "gpu/source/whole_file.h"

namespace gridlens::source {
namespace {

/// Such as the prototype of a function that takes tensors, or `using namespace torch;`.
bool is_for_pytorch_only(const Item& item) {
    return item.tokens[0].kind != Token::Directive && !item.tokens.back().is("{") &&
           !contains(item.tokens, {"__global__", "__device__"}) &&
           std::ranges::any_of(item.tokens, [](const Token& token) {
               const std::string_view first_word = token.text.substr(0, token.text.find(':'));
               return Token{Token::Word, first_word}.is_any({"torch", "at", "c10", "py", "pybind11", "Tensor"}) ||
                      token.text.starts_with("TORCH_") || token.text.starts_with("PYBIND11_");
           });
}

bool is_constant(Tokens statement) {
    return contains(until(statement, {"=", "(", "{"}), {"const", "constexpr"}) && !is_host_line(statement);
}

std::string guess_template_argument(Tokens parameter) {
    const Tokens declaration = until(parameter, {"="});
    if (declaration.size() < parameter.size()) return spell(parameter.subspan(declaration.size() + 1));
    if (contains(declaration, {"typename", "class"})) return "float";
    if (contains(declaration, {"bool"})) return "true";
    std::string name(declaration.empty() ? "" : declaration.back().text);
    std::ranges::transform(name, name.begin(), [](unsigned char c) { return std::tolower(c); });
    const auto has = [&](const char* part) { return name.find(part) != std::string::npos; };
    return has("block") || has("thread") ? "blockDim.x" : has("pad") || has("rad") ? "1" : "16";
}

/// Lines that were cut out of a host function often use names from the rest of it. Some of them look like a constant or
/// a prototype, as `std::vector<float> data(n);` does. So beside such lines, only those that device code names are
/// kept.
void blank_unused_declarations(const Outline& outline, std::string& text) {
    const std::vector<Item>& items = outline.items();
    if (std::ranges::none_of(
            items, [](const Item& item) { return item.kind == Item::Statement && contains(item.tokens, {"<<<"}); }))
        return;
    const auto may_be_host_code = [](const Item& item) {
        return item.kind == Item::Statement ||
               (item.kind == Item::Declaration && item.tokens[0].kind != Token::Directive &&
                !contains(item.tokens, {"{", "}", "__global__", "__device__", "__constant__", "__managed__", "typedef",
                                        "using", "template", "extern"}));
    };
    std::set<std::string_view> used;
    const auto use = [&](Tokens tokens) {
        for (const Token& token : tokens) {
            used.insert(token.stem());
            for (const Token& word :
                 token.kind == Token::Directive ? tokenize(token.text.substr(1)) : std::vector<Token>())
                used.insert(word.stem());
        }
    };
    for (const Item& item : items)
        if (!may_be_host_code(item) && item.kind != Item::HostFunction) use(item.tokens);
    for (const Item& item : items | std::views::reverse) {
        if (!may_be_host_code(item) || contains(item.tokens, {"__shared__", "threadIdx.x", "blockIdx.x"})) continue;
        const Tokens head = until(item.tokens, {"=", "(", "[", ";"});
        const bool declares_used_name = std::ranges::any_of(
            declared_by(item.tokens), [&](const Declarator& each) { return used.contains(each.name); });
        if (declares_used_name || (!head.empty() && used.contains(head.back().text)))
            use(item.tokens);
        else
            blank(text, item.tokens);
    }
}

}  // namespace

std::string with_launch_brackets_joined(const std::string& text) {
    std::string joined = text;
    const std::vector<Token> tokens = tokenize(text);
    // The blanks move behind the brackets, so that all other tokens keep their places.
    const auto join = [&](const Token& first, const Token& second) {
        const auto start = joined.begin() + static_cast<std::ptrdiff_t>(first.offset);
        const auto end = joined.begin() + static_cast<std::ptrdiff_t>(second.offset + second.text.size());
        std::stable_partition(start, end, [&](char each) { return each == first.text[0]; });
    };
    bool is_in_launch = false;
    for (std::size_t at = 1; at + 2 < tokens.size(); ++at) {
        const Token &first = tokens[at], &second = tokens[at + 1];
        if (first.is("<<") && second.is("<") && !tokens[at - 1].text.ends_with("operator")) {
            join(first, second);
            is_in_launch = true;
        } else if (is_in_launch && first.is(">>") && second.is(">") && tokens[at + 2].is("(")) {
            join(first, second);
            is_in_launch = false;
        } else {
            is_in_launch = first.is("<<<") || (is_in_launch && !first.is(";"));
        }
    }
    return joined;
}

std::string without_launches_from_kernels(const std::string& text) {
    std::string kept = text;
    const Outline outline(text);
    for (const Item& item : outline.items()) {
        const Tokens heading = until(item.tokens, {"{"});
        if (contains(item.tokens, {"<<<"}) && contains(heading, {"__global__", "__device__"}) &&
            heading.size() + 2 < item.tokens.size())
            blank(kept, item.tokens.subspan(heading.size() + 1, item.tokens.size() - heading.size() - 2));
    }
    return kept;
}

std::string device_code(const Source& source, bool drops_all_headers) {
    Source kept = source;
    const Outline outline(source.text);
    const bool is_extension = is_pytorch_extension(source.text);
    for (const Token& token : outline.tokens())
        if (includes_host_header(token, is_extension || drops_all_headers)) blank(kept.text, {&token, 1});
    for (const Item& item : outline.items())
        if (is_extension && is_for_pytorch_only(item)) blank(kept.text, item.tokens);
    if (std::optional<Formula> formula = read_formula(kept)) return std::move(formula->device_code);

    std::set<std::string_view> used_by_device;
    for (const Item& item : outline.items())
        if (item.kind == Item::Kernel || (item.kind == Item::Declaration && contains(item.tokens, {"{"})))
            for (const Token& token : item.tokens) used_by_device.insert(token.text);
    std::set<std::string_view> host_variables;
    for (const Item& item : outline.items()) {
        // Keep a host function that a kernel calls, and a device statement outside any kernel. Both are mistakes, which
        // the compiler should report.
        if (item.kind == Item::HostFunction && !used_by_device.contains(item.name) &&
            contains(outline.tokens(), {"__global__"}))
            blank(kept.text, item.tokens);
        if (item.kind != Item::Statement || contains(item.tokens, {"__shared__", "threadIdx.x", "blockIdx.x"}))
            continue;
        if (is_constant(item.tokens) && std::ranges::none_of(item.tokens, [&](const Token& token) {
                return host_variables.contains(token.stem());
            }))
            continue;
        for (const Declarator& declared : declared_by(item.tokens)) host_variables.insert(declared.name);
        blank(kept.text, item.tokens);
    }
    blank_unused_declarations(outline, kept.text);
    return std::move(kept.text);
}

std::string with_function_as_kernel(const std::string& text, const std::string& function) {
    const Outline outline(text);
    std::string changed = text;
    for (const Item& item : outline.items()) {
        if (item.kind != Item::HostFunction || item.name != function) continue;
        if (item.tokens[0].is_any({"__host__", "static", "inline"})) blank(changed, item.tokens.first(1));
        return changed.insert(item.tokens[0].offset, "__global__ ");
    }
    return changed;
}

std::string with_kernel_kept(const std::string& before, const std::string& pasted) {
    const Outline lines(pasted);
    const Outline old(before);
    if (!lines.is_host_only() || (!old.is_formula() && old.names_of(Item::Kernel).empty())) return pasted;
    // These lines were there already, so the user has cut the kernel out.
    if (before.find(pasted.substr(lines.tokens()[0].offset)) != std::string::npos) return pasted;
    std::size_t end = 0;
    for (const Item& item : old.items())
        if (item.kind != Item::Statement || (old.is_formula() && !is_host_line(item.tokens)))
            end = item.tokens.back().offset + item.tokens.back().text.size();
    return before.substr(0, end) + "\n\n" + pasted;
}

std::optional<std::string> guess_instance(const Source& source, const std::string& kernel) {
    const Outline outline(source.text);
    std::vector<std::string> qualifiers{""};  // For each namespace that is open.
    for (const Item& item : outline.items()) {
        if (item.tokens[0].is("}") && qualifiers.size() > 1) qualifiers.pop_back();
        if (item.tokens[0].is("namespace") && item.tokens.back().is("{")) {
            const std::string name = spell(item.tokens.subspan(1, item.tokens.size() - 2));
            qualifiers.push_back(qualifiers.back() + (name.empty() ? "" : name + "::"));
        }
        if (item.kind != Item::Kernel || !item.tokens[0].is("template") ||
            (!kernel.empty() && item.name != bare_name(kernel)))
            continue;
        const bool is_flat = !contains(item.tokens, {"threadIdx.y", "blockIdx.y"});
        std::string arguments;
        for (const Tokens parameter : split(until(item.tokens.subspan(2), {">"}), ",")) {
            const std::string value = guess_template_argument(parameter);
            arguments += (arguments.empty() ? "" : ", ") + (value != "blockDim.x" ? value : is_flat ? "256" : "16");
        }
        return qualifiers.back() + std::string(item.name) + '<' + arguments + '>';
    }
    return std::nullopt;
}

std::optional<std::string> with_missing_axes(const std::string& text) {
    const std::vector<Token> tokens = tokenize(text);
    std::string corrected = text;
    const auto is_arithmetic = [&](std::size_t index) {
        return index < tokens.size() &&
               tokens[index].is_any({"+", "-", "*", "/", "%", "<", "<=", ">", ">=", "==", "!=", "+=", "[", "]"});
    };
    for (std::size_t index = tokens.size(); index-- > 0;) {
        const Token& token = tokens[index];
        const bool has_member = token.stem() != token.text || (index + 1 < tokens.size() && tokens[index + 1].is("."));
        const bool is_copied =
            index >= 3 && tokens[index - 1].is("=") && is_type_word(tokens[index - 3]) && !tokens[index - 3].is("auto");
        if (token.is_built_in() && !has_member && (is_arithmetic(index - 1) || is_arithmetic(index + 1) || is_copied))
            corrected.insert(token.offset + token.text.size(), ".x");
    }
    return corrected != text ? std::optional(corrected) : std::nullopt;
}

}  // namespace gridlens::source
