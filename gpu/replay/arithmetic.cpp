#include "gpu/replay/arithmetic.h"

#include <algorithm>

#include "gpu/source/formula.h"
#include "gpu/source/host_lines.h"

namespace gridlens::replay {
namespace {

using source::Token;
using source::Tokens;

std::string text_with_tail(const Source& source) {
    const std::optional<source::Formula> formula = source::read_formula(source);
    return !formula ? source.text : source.text + (source.text.ends_with('\n') ? ";" : "\n;") + formula->tail;
}

}  // namespace

Arithmetic::Inputs Arithmetic::values_of(const Variables& variables) {
    Inputs values;
    for (const auto& variable : variables) values.emplace_back(variable->name, variable->value);
    return values;
}

bool Arithmetic::agree(source::Number worked_out, std::int64_t executed) {
    return static_cast<std::uint32_t>(source::to_integer(worked_out)) == static_cast<std::uint32_t>(executed);
}

std::vector<std::string> WorkedExpression::parts() const {
    std::vector<std::string> all;
    for (const std::string& part : {name, formula, numbers, value})
        if (!part.empty() && (all.empty() || all.back() != part)) all.push_back(part);
    return all;
}

std::string WorkedExpression::text() const {
    std::string joined;
    for (const std::string& part : parts()) joined += (joined.empty() ? "" : " = ") + part;
    return joined;
}

Arithmetic::Arithmetic(const Scenario& scenario, ThreadNumber thread)
    : file_(scenario.source.name),
      text_(text_with_tail(scenario.source)),
      tokens_(source::tokenize(text_)),
      inliner_(tokens_),
      known_(source::read_constants(scenario.source)) {
    const ThreadId id = scenario.launch.id_of(thread);
    for (int axis = 0; axis < 3; ++axis) {
        const std::string member{'.', "xyz"[axis]};
        known_["threadIdx" + member] = id.thread[axis];
        known_["blockIdx" + member] = id.block[axis];
        known_["blockDim" + member] = scenario.launch.block[axis];
        known_["gridDim" + member] = scenario.launch.grid[axis];
    }
    known_["warpSize"] = warp_size;
}

std::optional<source::Number> Arithmetic::look_up(std::string_view name, const Inputs& inputs) const {
    const auto own = std::find_if(inputs.rbegin(), inputs.rend(), [&](const auto& each) { return each.first == name; });
    if (own != inputs.rend()) return own->second;
    const auto found = known_.find(name);
    return found == known_.end() ? std::nullopt : std::optional(found->second);
}

std::vector<Token> Arithmetic::expanded(Tokens tokens, const Inputs& inputs) const {
    return inliner_.expand(tokens, [&](std::string_view name) { return look_up(name, inputs).has_value(); });
}

std::optional<source::Number> Arithmetic::evaluate(Tokens tokens, const Inputs& inputs) const {
    return source::evaluate(expanded(tokens, inputs), [&](std::string_view name) { return look_up(name, inputs); });
}

std::string Arithmetic::with_numbers(Tokens written, const Inputs& inputs) const {
    const std::vector<Token> tokens = expanded(written, inputs);
    std::vector<std::string> numbers(tokens.size());
    std::vector<Token> replaced = tokens;
    for (std::size_t index = 0; index < tokens.size(); ++index) {
        const std::optional<source::Number> value =
            tokens[index].kind == Token::Word ? look_up(tokens[index].text, inputs) : std::nullopt;
        if (!value) continue;
        numbers[index] = Assignment{{}, *value, false, {}}.text();
        if (numbers[index].starts_with('-') && index > 0) numbers[index] = '(' + numbers[index] + ')';
        replaced[index].text = numbers[index];
    }
    return source::spell(replaced);
}

Tokens Arithmetic::tokens_from(const SourceLine& where, int column) const {
    if (where.file != file_) return {};
    return {std::ranges::lower_bound(tokens_, std::pair(where.line, column), {},
                                     [](const Token& token) { return std::pair(token.line, token.column); }),
            tokens_.end()};
}

/// Returns the expression that was assigned. For `i += 2`, that is `i + 2`.
std::vector<Token> Arithmetic::right_side(const Assignment& assignment) const {
    for (const int column : {assignment.column, 0}) {
        const Tokens rest = tokens_from(assignment.where, column);
        for (std::size_t index = 0; index + 1 < rest.size(); ++index) {
            const Token& next = rest[index + 1];
            if (rest[index].is(";") && next.line != assignment.where.line) break;
            if (!rest[index].is(assignment.name)) continue;
            const Tokens value = source::until(rest.subspan(index + 2), {",", ";"});
            if (next.is("=")) return {value.begin(), value.end()};
            const Token& step = index > 0 && rest[index - 1].is_any({"++", "--"}) ? rest[index - 1] : next;
            if (step.is_any({"++", "--"}))
                return {rest[index], {Token::Symbol, step.text.substr(1)}, {Token::Number, "1"}};
            if (!next.is_any({"+=", "-=", "*=", "/=", "%=", "<<=", ">>=", "&=", "|=", "^="})) continue;
            std::vector<Token> whole{rest[index], {Token::Symbol, next.text.substr(0, next.text.size() - 1)}};
            const bool needs_brackets = value.size() > 1 && !next.is("+=");
            if (needs_brackets) whole.push_back({Token::Symbol, "("});
            whole.insert(whole.end(), value.begin(), value.end());
            if (needs_brackets) whole.push_back({Token::Symbol, ")"});
            return whole;
        }
    }
    return {};
}

void Arithmetic::explain(Tokens uses, const Variables& variables, std::vector<WorkedExpression>& lines,
                         std::vector<std::string>& seen) const {
    for (const Token& use : expanded(uses, values_of(variables))) {
        const Assignment* variable = find(variables, use.text);
        if (variable == nullptr || variable->value.index() != 0 || std::ranges::count(seen, variable->name) != 0)
            continue;
        seen.push_back(variable->name);
        if (variable->is_parameter) {
            // An inlined function's parameter often just carries on the caller's variable of the same name.
            const auto outer = std::ranges::find_if(variables, [&](const auto& each) {
                return each->name == variable->name && each->value == variable->value && !each->is_parameter;
            });
            if (outer == variables.end()) continue;
            variable = outer->get();
        }
        std::vector<Token> formula = right_side(*variable);
        // If the text does not give the value that the thread really had, we found the wrong assignment, and show none.
        const std::optional<source::Number> worked_out = evaluate(formula, variable->inputs);
        if (worked_out && !agree(*worked_out, std::get<std::int64_t>(variable->value))) formula.clear();
        std::vector<Token> unchanged;
        for (const Token& token : expanded(formula, variable->inputs))
            if (const Assignment* input = find(variables, token.text);
                input != nullptr && look_up(token.text, variable->inputs) == input->value)
                unchanged.push_back(token);
        explain(unchanged, variables, lines, seen);
        lines.push_back(
            {variable->name, source::spell(formula), with_numbers(formula, variable->inputs), variable->text()});
    }
}

Tokens Arithmetic::condition_of(const BranchStep& branch) const {
    const Tokens rest = tokens_from(branch.where, 0);
    Tokens found;
    for (std::size_t index = 0; index + 2 < rest.size() && rest[index].line == branch.where.line; ++index) {
        if (!rest[index].is_any({"if", "while", "for"}) || !rest[index + 1].is("(")) continue;
        if (!found.empty() && rest[index].column > branch.column) break;
        const std::vector<Tokens> parts = source::split(source::until(rest.subspan(index + 2), {}), ";");
        if (!parts.empty()) found = parts[parts.size() > 1 ? 1 : 0];
    }
    return found;
}

std::vector<WorkedExpression> Arithmetic::of(const BranchStep& branch) const {
    std::vector<WorkedExpression> lines;
    std::vector<std::string> seen;
    explain(condition_of(branch), branch.variables, lines, seen);
    return lines;
}

std::optional<WorkedCondition> Arithmetic::guard(const BranchStep& branch) const {
    const Tokens condition = condition_of(branch);
    if (condition.empty()) return std::nullopt;
    const Inputs inputs = values_of(branch.variables);
    WorkedCondition found{branch.where, source::spell(condition), with_numbers(condition, inputs), {}};
    // With a negative number in it, the answer would depend on which operands are unsigned.
    const std::optional<source::Number> truth = evaluate(condition, inputs);
    if (truth && found.numbers.find('-') == std::string::npos) found.holds = source::to_integer(*truth) != 0;
    return found;
}

std::vector<Token> Arithmetic::equal_comparisons_on(int line, const Variables& variables) const {
    const Inputs inputs = values_of(variables);
    std::vector<Token> ties;
    for (Tokens rest = condition_of({{file_, line}, INT32_MAX, {}}); !rest.empty();) {
        while (rest[0].is("(") && rest.size() > 1 &&
               source::contains(source::until(rest.subspan(1), {}), {"<", "<=", ">", ">="}))
            rest = rest.subspan(1);
        const Tokens clause = source::until(rest, {"&&", "||"});
        const Tokens left = source::until(clause, {"<=", ">"});
        const std::optional<source::Number> value = evaluate(left, inputs);
        if (left.size() < clause.size() && value && value == evaluate(clause.subspan(left.size() + 1), inputs))
            ties.push_back(clause[left.size()]);
        rest = rest.subspan(std::min(clause.size() + 1, rest.size()));
    }
    return ties;
}

}  // namespace gridlens::replay
