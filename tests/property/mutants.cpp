#include "tests/property/mutants.h"

#include <map>

#include "gpu/expression/tokens.h"

namespace gridlens::test {
namespace {

using source::Token;
using source::Tokens;

const std::multimap<std::string_view, std::string_view> slips{{"<", "<="},
                                                              {"<=", "<"},
                                                              {">", ">="},
                                                              {">=", ">"},
                                                              {"&&", "||"},
                                                              {"||", "&&"},
                                                              {"+", "-"},
                                                              {"-", "+"},
                                                              {"*", "+"},
                                                              {"0", "1"},
                                                              {"1", "0"},
                                                              {"1", "2"},
                                                              {"2", "4"},
                                                              {"3", "1"},
                                                              {"16", "8"},
                                                              {"32", "16"},
                                                              {"threadIdx.x", "threadIdx.y"},
                                                              {"threadIdx.y", "threadIdx.x"},
                                                              {"threadIdx.z", "threadIdx.y"},
                                                              {"blockIdx.x", "blockIdx.y"},
                                                              {"blockIdx.y", "blockIdx.x"},
                                                              {"blockIdx.z", "blockIdx.y"},
                                                              {"blockDim.x", "gridDim.x"},
                                                              {"blockDim.y", "gridDim.y"},
                                                              {"blockDim.z", "blockDim.y"},
                                                              {"gridDim.x", "blockDim.x"},
                                                              {"x", "y"},
                                                              {"y", "x"},
                                                              {"row", "col"},
                                                              {"col", "row"},
                                                              {"tx", "ty"},
                                                              {"ty", "tx"},
                                                              {"i", "t"},
                                                              {"t", "i"},
                                                              {"width", "height"},
                                                              {"height", "width"},
                                                              {"rows", "cols"},
                                                              {"cols", "rows"},
                                                              {"M", "N"},
                                                              {"N", "K"},
                                                              {"K", "N"}};

/// Marks the tokens that belong to index arithmetic, and not to the values that a kernel computes.
std::vector<bool> find_index_tokens(Tokens body) {
    std::vector<bool> marked(body.size());
    const auto mark = [&](Tokens part) {
        std::fill_n(marked.begin() + (part.data() - body.data()), part.size(), true);
    };
    for (std::size_t index = 0; index + 2 < body.size(); ++index) {
        const Token& token = body[index];
        if (token.is("__shared__")) index += source::until(body.subspan(index), {";"}).size();
        if (token.is("[")) mark(source::until(body.subspan(index + 1), {}));
        if (token.is_any({"if", "for"})) mark(source::until(body.subspan(index + 2), {}));
        if (token.is("=")) {
            const Tokens value = source::until(body.subspan(index + 1), {";", "?"});
            const bool is_index = index >= 2 && body[index - 2].is_any({"int", "*"}) && !body[index - 1].is("sum");
            if (is_index || body[index + 1 + value.size()].is("?")) mark(value);
        }
    }
    return marked;
}

}  // namespace

std::vector<Mutant> mutants_of(const std::string& text) {
    const std::vector<Token> tokens = source::tokenize(text);
    const Tokens body = Tokens(tokens).subspan(source::until(tokens, {"{"}).size());
    const std::vector<bool> is_index = find_index_tokens(body);
    std::vector<Mutant> mutants;
    const auto replace = [&](Tokens part, std::string_view with) {
        const std::size_t length = part.back().offset + part.back().text.size() - part[0].offset;
        mutants.push_back(
            {std::string(text).replace(part[0].offset, length, with), part[0].line, part[0].is("__syncthreads")});
    };
    for (std::size_t index = 0; index < body.size(); ++index) {
        if (body[index].is("__syncthreads")) replace(body.subspan(index, 4), "");
        if (body[index].is("if")) {
            const Tokens condition = source::until(body.subspan(index + 2), {});
            replace(condition, body[index + condition.size() + 3].is("return") ? "false" : "true");
            mutants.back().lacks_guard = true;
        }
        // A term or a factor is left out. A slip that names a variable which the kernel lacks does not compile.
        if (is_index[index] && body[index].is_any({"+", "*"}) && body[index + 1].kind == Token::Word &&
            !body[index + 2].is("*"))
            replace(body.subspan(index, 2), "");
        for (auto [slip, end] = slips.equal_range(body[index].text); is_index[index] && slip != end; ++slip)
            replace(body.subspan(index, 1), slip->second);
    }
    return mutants;
}

}  // namespace gridlens::test
