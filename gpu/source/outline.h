#pragma once

#include "gpu/source/tokens.h"

namespace gridlens::source {

/// One thing at the top level of a text.
struct Item {
    enum Kind {
        Kernel,
        HostFunction,
        Declaration,  ///< Directives, types and all other code for the device.
        Statement,    ///< What belongs in a function: a fragment's lines. Also any plain variable.
    };
    Kind kind{};
    Tokens tokens;
    std::string_view name{};  ///< Of a function.
};

/// What a pasted text is made of. It points into the text, and into itself.
class Outline {
public:
    explicit Outline(std::string_view text);
    Outline(const Outline&) = delete;
    Outline& operator=(const Outline&) = delete;

    [[nodiscard]] Tokens tokens() const { return tokens_; }
    /// Empty where the brackets do not match, so that nothing is hidden from the compiler's message.
    [[nodiscard]] const std::vector<Item>& items() const { return items_; }
    [[nodiscard]] std::vector<std::string> names_of(Item::Kind kind) const;
    /// Whether it is bare device statements.
    [[nodiscard]] bool is_formula() const;
    /// Whether it is only a launch's lines, with no device code to run.
    [[nodiscard]] bool is_host_only() const;

private:
    std::vector<Token> tokens_;
    std::vector<Item> items_;
};

struct Declarator {
    std::string_view name;
    Tokens value;  ///< After the name, with its `=` or brackets.
};

/// The variables of a statement such as `const int x = 1, y = 2;` or `dim3 a(1), b;`. Pointers and arrays are left out.
std::vector<Declarator> declared_by(Tokens statement);

/// Whether a statement can only be meant for the host: a launch, a `dim3` or a call of the runtime.
bool is_host_line(Tokens statement);

/// Overwrites the tokens with spaces, so that every other keeps its line and column.
void blank(std::string& text, Tokens tokens);

}  // namespace gridlens::source
