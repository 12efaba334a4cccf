#include "gpu/source/inliner.h"

#include <algorithm>

namespace gridlens::source {
namespace {

void append_bracketed(std::vector<Token>& to, Tokens tokens, bool with_brackets) {
    if (with_brackets) to.push_back({Token::Symbol, "("});
    to.insert(to.end(), tokens.begin(), tokens.end());
    if (with_brackets) to.push_back({Token::Symbol, ")"});
}

/// Removes the brackets around a single name or number, and around a whole subscript.
void drop_needless_brackets(std::vector<Token>& tokens) {
    for (std::size_t open = tokens.size(); open-- > 0;) {
        if (!tokens[open].is("(") || (open > 0 && tokens[open - 1].kind == Token::Word)) continue;
        const Tokens inside = until(Tokens(tokens).subspan(open + 1), {});
        const std::size_t close = open + inside.size() + 1;
        if (close >= tokens.size()) continue;
        const bool ends = close + 1 == tokens.size() || tokens[close + 1].closes();
        const bool is_cast = !ends && (tokens[close + 1].kind != Token::Symbol || tokens[close + 1].opens());
        const bool is_enclosed = ends && (open == 0 || tokens[open - 1].opens());
        if (is_cast || (inside.size() != 1 && !is_enclosed)) continue;
        tokens.erase(tokens.begin() + static_cast<std::ptrdiff_t>(close));
        tokens.erase(tokens.begin() + static_cast<std::ptrdiff_t>(open));
    }
}

}  // namespace

Inliner::Inliner(Tokens all) {
    for (std::size_t index = 0; index + 2 < all.size(); ++index) {
        if (all[index].kind == Token::Directive) read_macro(all[index].text);
        if (all[index].kind != Token::Word || !all[index + 1].is("(") || all[index].is_any({"if", "for", "while"}))
            continue;
        const Tokens parameters = until(all.subspan(index + 2), {});
        const Tokens rest = all.subspan(std::min(all.size(), index + parameters.size() + 3));
        if (rest.size() < 3 || !rest[0].is("{") || !rest[1].is("return")) continue;
        const Tokens value = until(rest.subspan(2), {";"});
        Definition function{{}, {value.begin(), value.end()}, true, true};
        for (const Tokens parameter : split(parameters, ","))
            if (!parameter.empty()) function.parameters.push_back(parameter.back().text);
        definitions_.emplace(all[index].text, std::move(function));
    }
}

void Inliner::read_macro(std::string_view directive) {
    std::vector<Token> words = tokenize(directive.substr(directive.find('#') + 1));
    std::erase_if(words, [](const Token& word) { return word.is("\\"); });
    if (words.size() < 3 || !words[0].is("define")) return;
    Definition macro;
    macro.takes_arguments = words[2].is("(") && words[2].offset == words[1].offset + words[1].text.size();
    Tokens body = Tokens(words).subspan(2);
    if (macro.takes_arguments) {
        const Tokens parameters = until(body.subspan(1), {});
        for (const Token& parameter : parameters)
            if (!parameter.is(",")) macro.parameters.push_back(parameter.text);
        body = body.subspan(std::min(body.size(), parameters.size() + 2));
    }
    macro.body.assign(body.begin(), body.end());
    definitions_.emplace(words[1].text, std::move(macro));
}

std::vector<Token> Inliner::substitute(const Definition& definition, const std::vector<Tokens>& arguments) {
    std::vector<Token> result;
    for (const Token& token : definition.body) {
        const auto parameter = std::ranges::find(definition.parameters, token.text);
        if (parameter == definition.parameters.end())
            result.push_back(token);
        else
            append_bracketed(result, arguments[parameter - definition.parameters.begin()], definition.is_function);
    }
    return result;
}

std::vector<Token> Inliner::expand(Tokens expression, const std::function<bool(std::string_view)>& has_value) const {
    // This also ends a definition that uses itself.
    constexpr int most_expansions = 32;
    std::vector<Token> tokens(expression.begin(), expression.end());
    int expansions = 0;
    for (std::size_t index = 0; index < tokens.size() && expansions < most_expansions;) {
        const auto found = definitions_.find(tokens[index].text);
        const bool is_call = index + 1 < tokens.size() && tokens[index + 1].is("(");
        const bool takes_arguments = found != definitions_.end() && found->second.takes_arguments;
        const Tokens inside = is_call && takes_arguments ? until(Tokens(tokens).subspan(index + 2), {}) : Tokens();
        const std::vector<Tokens> arguments = split(inside, ",");
        const std::size_t end = index + (takes_arguments ? inside.size() + 3 : 1);
        if (found == definitions_.end() || has_value(tokens[index].text) || (takes_arguments && !is_call) ||
            arguments.size() != found->second.parameters.size() || end > tokens.size() || tokens.size() > 1000) {
            ++index;
            continue;
        }
        std::vector<Token> longer;
        append_bracketed(longer, Tokens(tokens).first(index), false);
        append_bracketed(longer, substitute(found->second, arguments), found->second.is_function);
        append_bracketed(longer, Tokens(tokens).subspan(end), false);
        tokens = std::move(longer);
        ++expansions;
    }
    if (expansions != 0) drop_needless_brackets(tokens);
    return tokens;
}

}  // namespace gridlens::source
