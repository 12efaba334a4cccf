#include "gpu/source/host_lines.h"

#include <algorithm>
#include <ranges>

#include "gpu/source/host_variables.h"
#include "gpu/source/outline.h"

namespace gridlens::source {
namespace {

struct LaunchCall {
    std::string kernel;
    std::vector<Tokens> shape, arguments;
};

std::optional<LaunchCall> as_launch(Tokens statement) {
    const Tokens before = until(statement, {"<<<"});
    if (before.empty() || before.size() == statement.size()) return std::nullopt;
    const Tokens shape = until(statement.subspan(before.size() + 1), {">>>"});
    const Tokens after = statement.subspan(std::min(before.size() + shape.size() + 3, statement.size()));
    // The name is the last word outside any template arguments.
    std::size_t name = before.size() - 1;
    for (int depth = 0; name > 0; --name) {
        depth += before[name].is(">") ? 1 : before[name].is("<") ? -1 : 0;
        if (depth == 0 && before[name].kind == Token::Word) break;
    }
    std::string kernel;
    for (const Token& token : before.subspan(name))
        kernel += (token.kind == Token::Word && !kernel.empty() && std::isalnum(kernel.back()) != 0 ? " " : "") +
                  std::string(token.text);
    return LaunchCall{kernel, split(shape, ","), split(until(after, {}), ",")};
}

/// How many tokens a leading macro call has, if it is a statement without a semicolon, as checks often are. Otherwise
/// 0.
std::size_t length_of_bare_macro(Tokens rest) {
    if (rest.size() < 2 || !rest[1].is("(") ||
        std::ranges::any_of(rest[0].text, [](unsigned char c) { return std::islower(c) != 0; }))
        return 0;
    const std::size_t length = until(rest.subspan(2), {}).size() + 3;
    return length < rest.size() && rest[length].kind == Token::Word ? length : 0;
}

/// Directives and statements in the order of the text, with or without those inside host functions.
std::vector<Tokens> host_statements(const Outline& outline, bool enters_functions) {
    std::vector<Tokens> statements;
    for (const Item& item : outline.items()) {
        if (item.kind == Item::Statement || item.tokens[0].kind == Token::Directive) {
            if (!item.tokens.back().is("}")) {
                statements.push_back(until(item.tokens, {";"}));
                continue;
            }
        } else if (item.kind != Item::HostFunction || !enters_functions) {
            continue;
        }
        for (Tokens rest = item.tokens; !rest.empty();) {
            if (const std::size_t length = length_of_bare_macro(rest); length != 0) {
                statements.push_back(rest.first(length));
                rest = rest.subspan(length);
                continue;
            }
            const bool declares = is_host_line(rest.first(std::min<std::size_t>(2, rest.size())));
            statements.push_back(rest[0].kind == Token::Directive ? rest.first(1)
                                 : declares                       ? until(rest, {";"})
                                                                  : until(rest, {";", "{"}));
            rest = rest.subspan(
                std::min(statements.back().size() + (rest[0].kind == Token::Directive ? 0 : 1), rest.size()));
        }
    }
    std::erase_if(statements, [](Tokens statement) { return statement.empty(); });
    return statements;
}

class LaunchReader {
public:
    LaunchReader(const Source& source, const std::string& kernel, const Signature& signature)
        : source_(source), signature_(signature), outline_(source.text), statements_(host_statements(outline_, true)) {
        choose_call(bare_name(kernel));
    }

    HostLaunch read() {
        if (!call_ && !contains(outline_.tokens(), {"dim3"})) return launch_;
        HostVariables plain = variables({});
        if (!call_) use_loose_dim3s();
        if (call_->shape.size() < 2) return launch_;
        std::map<std::string, std::string> pinned;
        read_arguments(plain, pinned);
        const Tokens block = call_->shape[1];
        if (const auto sizes = plain.dim3_of(block); sizes && !block.empty()) {
            const auto size = [&](int axis) { return static_cast<std::uint32_t>(to_integer((*sizes)[axis].number)); };
            launch_.block = Dim3{size(0), size(1), size(2)};
            if (block.size() == 1) pinned.emplace(block[0].text, "blockDim.x");
            for (const std::string& axis : axis_suffixes)
                pinned.emplace(std::string(block[0].text) + axis, "blockDim" + axis);
        }
        const HostVariables symbolic = variables(pinned);
        if (const auto sizes = symbolic.dim3_of(call_->shape[0]); sizes && !call_->shape[0].empty())
            std::ranges::transform(*sizes, launch_.grid.begin(), &HostValue::formula);
        else if (!call_->shape[0].empty())
            read_grid_of_unknown_sizes(pinned);
        if (const auto bytes = call_->shape.size() > 2 ? symbolic.value_of(call_->shape[2]) : HostValue{0, "0"})
            launch_.shared_bytes = is_own_launch_ || bytes->formula != "0" ? bytes->formula : "";
        else
            launch_.not_understood.push_back(spell(call_->shape[2]));
        for (const auto& [part, is_known] :
             {std::pair(0, !launch_.grid[0].empty()), std::pair(1, launch_.block.has_value())})
            if (!is_known && !call_->shape[part].empty()) launch_.not_understood.push_back(spell(call_->shape[part]));
        return launch_;
    }

private:
    void skip(std::string_view name) {
        if (std::ranges::count(launch_.not_run, name) == 0) launch_.not_run.emplace_back(name);
    }

    void choose_call(const std::string& kernel) {
        const std::vector<std::string> defined = outline_.names_of(Item::Kernel);
        end_ = statements_.size();
        for (std::size_t index = 0; index < statements_.size(); ++index) {
            const std::optional<LaunchCall> call = as_launch(statements_[index]);
            if (!call) {
                if (!outline_.is_formula() || is_host_line(statements_[index])) skip_calls(statements_[index]);
                continue;
            }
            const std::string name = bare_name(call->kernel);
            if (name != kernel) skip(name);
            if (is_own_launch_ || (name != kernel && (call_ || std::ranges::count(defined, name) != 0))) continue;
            is_own_launch_ = name == kernel;
            call_ = call;
            end_ = index;
        }
    }

    void skip_calls(Tokens statement) {
        for (std::size_t index = 0; index + 1 < statement.size(); ++index) {
            const Token& word = statement[index];
            const bool is_declared =
                index > 0 && (statement[index - 1].kind == Token::Word || statement[index - 1].is(","));
            if (word.kind == Token::Word && statement[index + 1].is("(") && !is_declared && !is_type_word(word) &&
                !word.is_any({"dim3", "sizeof", "if", "for", "while", "switch", "return", "ceil", "ceilf", "floor",
                              "min", "max"}))
                skip(word.text);
        }
    }

    /// A size such as `a.size(0)` has no value here, but the grid's formula still holds for the parameter that it is
    /// passed to. A formula that rounds down is left out, because it may be right for the program's sizes and wrong for
    /// a guessed one. It shows by giving no block for a size of 1.
    void read_grid_of_unknown_sizes(std::map<std::string, std::string> pinned) {
        pinned.insert(unknown_sizes_.begin(), unknown_sizes_.end());
        const auto sizes = variables(std::move(pinned), unknown_sizes_).dim3_of(call_->shape[0]);
        if (sizes && std::ranges::all_of(*sizes, [](const HostValue& each) { return to_integer(each.number) > 0; }))
            std::ranges::transform(*sizes, launch_.grid.begin(), &HostValue::formula);
    }

    [[nodiscard]] HostVariables variables(std::map<std::string, std::string> pinned,
                                          const std::map<std::string, std::string>& assumed = {}) const {
        HostVariables known(source_, std::move(pinned));
        for (const auto& [name, parameter] : assumed) known.assume_one(name);
        for (std::size_t index = 0; index < end_; ++index) known.run(statements_[index]);
        return known;
    }

    /// Without a launch, only their names can tell which variable is the grid and which is the block.
    void use_loose_dim3s() {
        call_ = LaunchCall{{}, {{}, {}}, {}};
        for (const Tokens statement : statements_) {
            for (const Declarator& declared :
                 is_host_line(statement) ? declared_by(statement) : std::vector<Declarator>()) {
                std::string name(declared.name);
                std::ranges::transform(name, name.begin(), [](unsigned char c) { return std::tolower(c); });
                const auto has = [&](const char* part) { return name.find(part) != std::string::npos; };
                const bool is_grid = !has("thread") && (has("grid") || (has("blocks") && !has("blocksize")));
                if (is_grid || has("block") || has("thread"))
                    call_->shape[is_grid ? 0 : 1] =
                        Tokens(&*std::ranges::find(statement, declared.name.data(),
                                                   [](const Token& token) { return token.text.data(); }),
                               1);
            }
        }
    }

    void read_arguments(const HostVariables& known, std::map<std::string, std::string>& pinned) {
        for (const Parameter& parameter : signature_) {
            if (parameter.is_pointer) continue;
            const Token own_name{Token::Word, parameter.name};
            const bool is_passed =
                is_own_launch_ && parameter.place < call_->arguments.size() && !parameter.is_member();
            const Tokens argument = is_passed ? call_->arguments[parameter.place] : Tokens(&own_name, 1);
            const std::optional<HostValue> value = known.value_of(argument);
            if (!value && is_passed && argument.size() == 1 && parameter.is_integer())
                unknown_sizes_.emplace(argument[0].text, parameter.name);
            if (!value) continue;
            launch_.scalars[parameter.name] =
                to_string(parameter.is_integer() ? to_integer(value->number) : value->number);
            if (argument.size() == 1 && parameter.is_integer()) pinned.emplace(argument[0].text, parameter.name);
        }
    }

    const Source& source_;
    const Signature& signature_;
    Outline outline_;
    std::vector<Tokens> statements_;
    std::size_t end_ = 0;  ///< How many of `statements_` come before the launch.
    std::optional<LaunchCall> call_;
    bool is_own_launch_ = false;
    std::map<std::string, std::string> unknown_sizes_;  ///< Host variables, and the parameters that they are passed to.
    HostLaunch launch_;
};

}  // namespace

HostLaunch read_host_launch(const Source& source, const std::string& kernel, const Signature& signature) {
    return LaunchReader(source, kernel, signature).read();
}

std::vector<std::string> launched_kernels(const Source& source) {
    const Outline outline(source.text);
    const auto outside_functions = read_constants(source);
    HostVariables known(source, {});
    std::vector<std::string> kernels;
    for (const Tokens statement : host_statements(outline, true)) {
        const std::optional<LaunchCall> call = as_launch(statement);
        if (!call) {
            known.run(statement);
            continue;
        }
        // The kernel is instantiated outside the host function, where that function's constants have no meaning.
        std::string& kernel = kernels.emplace_back(call->kernel);
        const std::vector<Token> words = tokenize(call->kernel);
        for (const Token& word : words | std::views::reverse)
            if (const auto local = known.values().find(word.text);
                local != known.values().end() && !outside_functions.contains(word.text))
                kernel.replace(word.offset, word.text.size(), to_string(local->second.number));
    }
    return kernels;
}

std::map<std::string, Number, std::less<>> read_constants(const Source& source) {
    const Outline outline(source.text);
    HostVariables known(source, {});
    for (const Tokens statement : host_statements(outline, false)) known.run(statement);
    std::map<std::string, Number, std::less<>> constants;
    for (const auto& [name, value] : known.values()) constants[name] = value.number;
    return constants;
}

std::string bare_name(const std::string& kernel) {
    const std::string name = kernel.substr(0, kernel.find_first_of("<("));
    return name.substr(name.rfind(':') + 1);
}

}  // namespace gridlens::source
