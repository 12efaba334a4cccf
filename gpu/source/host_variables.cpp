#include "gpu/source/host_variables.h"

#include <algorithm>

#include "gpu/source/outline.h"

namespace gridlens::source {
namespace {

constexpr std::size_t longest_formula = 2000;

}  // namespace

HostVariables::HostVariables(const Source& source, std::map<std::string, std::string> pinned)
    : inliner_(tokenize(source.text)), pinned_(std::move(pinned)) {
    for (std::string macro : source.macros) {
        std::ranges::replace(macro, '=', ' ');
        define(macro);
    }
}

void HostVariables::assume_one(const std::string& name) {
    assumed_.insert(name);
    set(name, std::nullopt, false);
}

void HostVariables::run(Tokens statement) {
    if (statement[0].kind == Token::Directive) {
        const std::size_t start = statement[0].text.find("define");
        if (start != std::string::npos) define(statement[0].text.substr(start + 6));
        return;
    }
    const Tokens type = until(statement, {"=", "(", "{", ","});
    for (const Declarator& declared : declared_by(statement)) {
        const std::string name(declared.name);
        const Tokens value = declared.value.empty() ? declared.value : until(declared.value.subspan(1), {});
        const bool has_brackets = declared.value.empty() || declared.value[0].opens();
        if (contains(type, {"dim3"}) || contains(value, {"dim3"}))
            set_dim3(name, has_brackets ? dim3_of_parts(value) : dim3_of(value));
        else
            set(name, value_of(value),
                contains(type, {"auto"}) ? std::nullopt : std::optional(contains(type, {"float", "double"})));
    }
    if (statement.size() > 1 && statement[0].kind == Token::Word && statement[1].kind == Token::Symbol)
        assign(statement);
}

std::optional<HostValue> HostVariables::value_of(Tokens tokens) const {
    // A grid's size often comes from a helper such as `div_ceil(n, 256)`.
    std::vector<Token> expanded =
        inliner_.expand(tokens, [&](std::string_view name) { return values_.contains(name); });
    const std::optional<Number> number = evaluate(expanded, [&](std::string_view name) { return number_of(name); });
    if (!number) return std::nullopt;
    for (Token& token : expanded)
        if (const auto known = values_.find(token.text); known != values_.end()) token.text = known->second.formula;
    const std::string formula = spell(expanded);
    return HostValue{*number, formula.size() > longest_formula ? to_string(*number) : formula};
}

std::optional<HostDim3> HostVariables::dim3_of(Tokens tokens) const {
    if (tokens.size() == 1 && is_dim3(tokens[0].text)) {
        const std::string name(tokens[0].text);
        return std::array{values_.at(name + ".x"), values_.at(name + ".y"), values_.at(name + ".z")};
    }
    if (tokens.size() > 2 && tokens[0].is("dim3"))
        tokens = tokens.subspan(1);
    else if (tokens.empty() || !tokens[0].is("{"))
        return dim3_of_parts(tokens);
    return dim3_of_parts(until(tokens.subspan(1), {}));
}

std::optional<Number> HostVariables::number_of(std::string_view name) const {
    const auto known = values_.find(name);
    return known == values_.end() ? std::nullopt : std::optional(known->second.number);
}
bool HostVariables::is_dim3(std::string_view name) const {
    return std::ranges::all_of(axis_suffixes,
                               [&](const std::string& axis) { return values_.contains(std::string(name) + axis); });
}

void HostVariables::define(std::string_view text) {
    const std::vector<Token> tokens = tokenize(text);
    if (tokens.size() > 1) set(std::string(tokens[0].text), value_of(Tokens(tokens).subspan(1)), std::nullopt);
}

void HostVariables::assign(Tokens statement) {
    const std::string name(statement[0].text);
    const std::optional<Number> before = number_of(name);
    if (!statement[1].is("=")) {
        if (statement[1].text.ends_with('=') || statement[1].is_any({"++", "--"})) values_.erase(name);
    } else if (is_dim3(name)) {
        set_dim3(name, dim3_of(statement.subspan(2)));
    } else {
        set(name, value_of(statement.subspan(2)), before ? std::optional(before->index() == 1) : std::nullopt);
    }
}

void HostVariables::set(const std::string& name, std::optional<HostValue> value, std::optional<bool> is_real) {
    values_.erase(name);
    if (!value && assumed_.contains(name)) value = HostValue{1, {}};
    if (!value) return;
    if (is_real && *is_real != (value->number.index() == 1)) {
        const std::int64_t whole = to_integer(value->number);
        value = {*is_real ? Number(static_cast<double>(whole)) : Number(whole),
                 (*is_real ? "float(" : "int(") + value->formula + ')'};
    }
    if (pinned_.contains(name))
        value->formula = pinned_.at(name);
    else if (tokenize(value->formula).size() > 1)
        value->formula = '(' + value->formula + ')';
    values_[name] = *value;
}

void HostVariables::set_dim3(const std::string& name, const std::optional<HostDim3>& value) {
    for (int axis = 0; axis < 3; ++axis)
        set(name + axis_suffixes[axis], value ? std::optional((*value)[axis]) : std::nullopt, false);
}

std::optional<HostDim3> HostVariables::dim3_of_parts(Tokens list) const {
    const std::vector<Tokens> parts = split(list, ",");
    HostDim3 sizes{{{1, "1"}, {1, "1"}, {1, "1"}}};
    for (std::size_t axis = 0; axis < parts.size(); ++axis) {
        const std::optional<HostValue> size = value_of(parts[axis]);
        if (!size || axis == 3) return std::nullopt;
        sizes[axis] = *size;
    }
    return sizes;
}

}  // namespace gridlens::source
