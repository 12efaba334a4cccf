#include "gpu/source/pointer_moves.h"

#include <algorithm>
#include <set>

namespace gridlens::source {
namespace {

Tokens function_around(Tokens all, int line) {
    for (std::size_t index = 1; index < all.size() && all[index].line <= line; ++index) {
        if (!all[index].is("{") || !all[index - 1].is_any({")", "const"})) continue;
        const Tokens body = until(all.subspan(index + 1), {});
        if (!body.empty() && body.back().line >= line) return body;
        index += body.size();
    }
    return {};
}

}  // namespace

std::vector<PointerMove> moves_of(std::string_view pointer, Tokens all, int line) {
    const Tokens body = function_around(all, line);
    std::set<std::string_view> pointers{pointer};
    std::vector<PointerMove> moves;
    for (std::size_t next = body.size(); next-- > 1;) {
        const Token& name = body[next - 1];
        if (!pointers.contains(name.text) || !body[next].is_any({"=", "+="})) continue;
        const Tokens value = until(body.subspan(next + 1), {";", ","});
        const Tokens statement = body.subspan(next - 1, value.size() + 2);
        if (body[next].is("+=")) {
            moves.push_back({statement, value, true});
        } else if (value.size() > 2 && value[1].is("+") && name.line <= line) {
            moves.push_back({statement, value.subspan(2)});
            pointers.insert(value[0].text);
        } else if (value.size() > 4 && value[0].is("&") && value[2].is("[") && name.line <= line) {
            moves.push_back({statement, until(value.subspan(3), {})});
            pointers.insert(value[1].text);
        }
    }
    std::ranges::reverse(moves);
    return moves;
}

}  // namespace gridlens::source
