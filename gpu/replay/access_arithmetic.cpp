// The part of `Arithmetic` that finds an access in its line, and works its index out.
#include <algorithm>

#include <utility>
#include "gpu/replay/arithmetic.h"
#include "gpu/source/pointer_moves.h"

namespace gridlens::replay {

std::vector<WorkedExpression> Arithmetic::of_subscripts(const AccessStep& step, source::Tokens access,
                                                        const std::vector<std::int64_t>& subscripts) const {
    std::int64_t flat = 0;
    std::string result(access[0].text);
    for (std::size_t axis = subscripts.size(); const std::int64_t subscript : subscripts) {
        flat = flat * step.shape[static_cast<int>(--axis)] + subscript;
        result += '[' + std::to_string(subscripts.size() == 1 ? step.element : subscript) + ']';
    }
    if (!agree(flat, step.element)) return {};
    std::vector<WorkedExpression> lines;
    std::vector<std::string> seen;
    explain(access, step.variables, lines, seen);
    lines.push_back({{}, source::spell(access), with_numbers(access, values_of(step.variables)), result});
    return lines;
}

/// The replay does not say how often each move was made. Those above the access are taken to be made once, and one step
/// in a loop as often as it takes to reach the element.
std::vector<WorkedExpression> Arithmetic::of_moved_pointer(const AccessStep& step, source::Tokens access,
                                                           std::int64_t subscript) const {
    const Inputs inputs = values_of(step.variables);
    std::vector<source::PointerMove> moves = source::moves_of(access[0].text, tokens_, step.where.line);
    std::erase_if(moves, [&](const source::PointerMove& move) { return !evaluate(move.offset, inputs); });
    std::vector<std::int64_t> offsets;
    std::vector<std::int64_t> times;
    std::int64_t rest = step.element - subscript;
    for (const source::PointerMove& move : moves) {
        offsets.push_back(source::to_integer(*evaluate(move.offset, inputs)));
        times.push_back(move.statement[0].offset < access[0].offset ? 1 : 0);
        rest -= offsets.back() * times.back();
    }
    for (std::size_t index = moves.size(); index-- > 0 && rest != 0;)
        if (moves[index].is_step && offsets[index] != 0 && rest % offsets[index] == 0 &&
            times[index] + rest / offsets[index] >= 0)
            times[index] += std::exchange(rest, 0) / offsets[index];
    if (rest != 0 || std::ranges::count(times, 0) == std::ssize(times)) return {};

    std::vector<WorkedExpression> lines;
    std::vector<std::string> seen;
    std::string sum;
    for (std::size_t index = 0; index < moves.size(); ++index) {
        if (times[index] == 0) continue;
        const source::PointerMove& move = moves[index];
        const std::string offset = std::to_string(offsets[index]);
        explain(move.offset, step.variables, lines, seen);
        const std::string start =
            move.is_step ? "" : std::string(move.statement[move.statement[2].is("&") ? 3 : 2].text) + " + ";
        lines.push_back({{}, source::spell(move.statement), start + with_numbers(move.offset, inputs), start + offset});
        sum += (times[index] == 1 ? "" : std::to_string(times[index]) + '*') + offset + " + ";
    }
    explain(access, step.variables, lines, seen);
    lines.push_back({{},
                     source::spell(access),
                     step.memory + '[' + sum + std::to_string(subscript) + ']',
                     step.memory + '[' + std::to_string(step.element) + ']'});
    return lines;
}

std::vector<WorkedExpression> Arithmetic::of_access_in(source::Tokens line, const AccessStep& step) const {
    const Inputs inputs = values_of(step.variables);
    // The pointer may have another name on this line. So if the buffer's own name is not found, accept any subscript
    // that gives this element.
    for (const bool needs_name : {true, false}) {
        for (std::size_t index = 0; index + 1 < line.size(); ++index) {
            if (line[index].kind != source::Token::Word || (needs_name && !line[index].is(step.memory))) continue;
            std::size_t length = 1;
            std::vector<std::int64_t> subscripts;
            bool is_known = true;
            for (; index + length < line.size() && line[index + length].is("["); length += 2) {
                const source::Tokens subscript = source::until(line.subspan(index + length + 1), {});
                const std::optional<source::Number> value = evaluate(subscript, inputs);
                is_known &= value.has_value();
                subscripts.push_back(source::to_integer(value.value_or(source::Number())));
                length += subscript.size();
            }
            if (subscripts.empty() || index + length > line.size() || !is_known) continue;
            const source::Tokens access = line.subspan(index, length);
            std::vector<WorkedExpression> lines = subscripts.size() == 1 ? of_moved_pointer(step, access, subscripts[0])
                                                                         : std::vector<WorkedExpression>();
            if (lines.empty()) lines = of_subscripts(step, access, subscripts);
            if (!lines.empty()) return lines;
        }
    }
    return {};
}

std::vector<WorkedExpression> Arithmetic::of(const AccessStep& step) const {
    const source::Tokens rest = tokens_from(step.where, 0);
    const auto end =
        std::ranges::find_if(rest, [&](const source::Token& token) { return token.line > step.where.line; });
    const source::Tokens line(
        rest.begin(), std::find_if(end == rest.begin() ? end : end - 1, rest.end(), [](const source::Token& token) {
            return token.is_any({";", "{"});
        }));
    std::vector<WorkedExpression> lines = of_access_in(line, step);
    // A macro may hold the whole access, and not only its index.
    if (lines.empty()) lines = of_access_in(expanded(line, values_of(step.variables)), step);
    std::vector<std::string> seen;
    if (lines.empty()) explain(line, step.variables, lines, seen);
    return lines;
}

}  // namespace gridlens::replay
