#include "gpu/record/pointer_names.h"

#include <algorithm>

#include "gpu/expression/tokens.h"

namespace gridlens::record {

std::map<int, std::string> allocated_pointer_names(const std::string& text) {
    std::map<int, std::string> names;
    const std::vector<source::Token> tokens = source::tokenize(text);
    for (std::size_t at = 0; at + 2 < tokens.size(); ++at) {
        if (!tokens[at + 1].is("(") ||
            !(tokens[at].text.starts_with("cudaMalloc") || tokens[at].is_any({"cudaHostAlloc", "cudaHostRegister"})))
            continue;
        source::Tokens pointer = source::until(source::Tokens(tokens).subspan(at + 2), {","});
        if (const auto sign = std::ranges::find(pointer, "&", &source::Token::text); sign != pointer.end())
            pointer = source::until(pointer.subspan(sign - pointer.begin() + 1), {});
        if (pointer.size() > 2 && pointer.front().is("(") && pointer.back().is(")"))
            pointer = pointer.subspan(1, pointer.size() - 2);
        // A call is known only by its line, so two allocations on one line get no name.
        if (!names.emplace(tokens[at].line, source::spell(pointer)).second) names[tokens[at].line].clear();
    }
    return names;
}

}  // namespace gridlens::record
