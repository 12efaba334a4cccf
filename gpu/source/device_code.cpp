#include "gpu/source/device_code.h"

#include <algorithm>
#include <set>

#include "gpu/source/formula.h"
#include "gpu/source/host_lines.h"
#include "gpu/source/outline.h"

namespace gridlens::source {
namespace {

/// NVRTC has all that a kernel can use of these, and cannot read them.
bool includes_host_header(const Token& token) {
    if (token.kind != Token::Directive || token.text.find("include") == std::string::npos) return false;
    const std::size_t start = token.text.find_first_of("<\"") + 1;
    std::string_view name = token.text.substr(start, token.text.find_first_of(">\"", start) - start);
    return Token{Token::Word, name}.is_any({"stdio.h",
                                            "cstdio",
                                            "stdlib.h",
                                            "cstdlib",
                                            "math.h",
                                            "cmath",
                                            "string.h",
                                            "cstring",
                                            "assert.h",
                                            "cassert",
                                            "time.h",
                                            "ctime",
                                            "iostream",
                                            "vector",
                                            "chrono",
                                            "cuda.h",
                                            "cuda_runtime.h",
                                            "cuda_runtime_api.h",
                                            "device_launch_parameters.h",
                                            "stdint.h",
                                            "cstdint",
                                            "limits.h",
                                            "climits",
                                            "float.h",
                                            "cfloat",
                                            "stddef.h",
                                            "cstddef"});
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

}  // namespace

std::string device_code(const Source& source) {
    Source kept = source;
    const Outline outline(source.text);
    for (const Token& token : outline.tokens())
        if (includes_host_header(token)) blank(kept.text, {&token, 1});
    if (std::optional<Formula> formula = read_formula(kept)) return std::move(formula->device_code);

    std::set<std::string_view> used_by_device;
    for (const Item& item : outline.items())
        if (item.kind == Item::Kernel || (item.kind == Item::Declaration && contains(item.tokens, {"{"})))
            for (const Token& token : item.tokens) used_by_device.insert(token.text);
    std::set<std::string_view> of_host;
    for (const Item& item : outline.items()) {
        // A host function that a kernel calls stays, and so does a stray device statement: both are errors to be shown.
        if (item.kind == Item::HostFunction && !used_by_device.contains(item.name) &&
            contains(outline.tokens(), {"__global__"}))
            blank(kept.text, item.tokens);
        if (item.kind != Item::Statement || contains(item.tokens, {"__shared__", "threadIdx.x", "blockIdx.x"}))
            continue;
        if (is_constant(item.tokens) &&
            std::ranges::none_of(item.tokens, [&](const Token& token) { return of_host.contains(token.stem()); }))
            continue;
        for (const Declarator& declared : declared_by(item.tokens)) of_host.insert(declared.name);
        blank(kept.text, item.tokens);
    }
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
    for (const Item& item : outline.items()) {
        if (item.kind != Item::Kernel || !item.tokens[0].is("template") ||
            (!kernel.empty() && item.name != bare_name(kernel)))
            continue;
        const bool is_flat = !contains(item.tokens, {"threadIdx.y", "blockIdx.y"});
        std::string arguments;
        for (const Tokens parameter : split(until(item.tokens.subspan(2), {">"}), ",")) {
            const std::string value = guess_template_argument(parameter);
            arguments += (arguments.empty() ? "" : ", ") + (value != "blockDim.x" ? value : is_flat ? "256" : "16");
        }
        return std::string(item.name) + '<' + arguments + '>';
    }
    return std::nullopt;
}

std::optional<std::string> with_missing_axes(const std::string& text) {
    const std::vector<Token> tokens = tokenize(text);
    std::string mended = text;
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
            mended.insert(token.offset + token.text.size(), ".x");
    }
    return mended != text ? std::optional(mended) : std::nullopt;
}

}  // namespace gridlens::source
