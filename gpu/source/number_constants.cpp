#include "gpu/source/number_constants.h"

#include <charconv>

#include "gpu/expression/evaluator.h"

namespace gridlens::source {

std::vector<NumberConstant> find_number_constants(const std::string& text) {
    std::vector<NumberConstant> found;
    const auto add = [&](const Token& name, Tokens value) {
        if (value.size() == 3 && value[0].is("(")) value = value.subspan(1, 1);
        if (value.size() != 1 || value[0].text.find_first_of(".xe") != std::string_view::npos) return;
        const std::string_view digits = value[0].text;
        std::uint32_t number = 0;
        const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), number);
        if (error == std::errc{})
            found.push_back({std::string(name.text), number, static_cast<std::size_t>(digits.data() - text.data()),
                             static_cast<std::size_t>(end - digits.data())});
    };
    const std::vector<Token> tokens = tokenize(text);
    bool is_in_constant = false;
    for (std::size_t index = 0; index < tokens.size(); ++index) {
        const Token& token = tokens[index];
        if (token.kind == Token::Directive) {
            const std::vector<Token> words = tokenize(token.text.substr(token.text.find('#') + 1));
            if (words.size() > 2 && words[0].is("define")) add(words[1], Tokens(words).subspan(2));
        }
        is_in_constant = token.is_any({"const", "constexpr"}) || (is_in_constant && !token.is_any({";", ")", "{"}));
        if (is_in_constant && token.is("="))
            add(tokens[index - 1], until(Tokens(tokens).subspan(index + 1), {";", ","}));
    }
    return found;
}

}  // namespace gridlens::source
