#pragma once

#include "gpu/expression/tokens.h"

namespace gridlens::source {

/// One top-level declaration, definition, directive or statement. What a namespace holds counts as top-level too, and
/// its heading and its closing brace are declarations of their own.
struct Item {
    enum Kind {
        Kernel,
        HostFunction,
        Declaration,  ///< Directives, types, prototypes, and device functions and variables.
        Statement,    ///< Code that belongs inside a function, or a plain variable.
    };
    Kind kind{};
    Tokens tokens;
    std::string_view name{};  ///< Only for a kernel or a host function.
};

/// Splits a pasted text into its top-level items, without compiling it. The text must outlive the outline. The items
/// point into the outline's own tokens, so it cannot be copied.
class Outline {
public:
    explicit Outline(std::string_view text);
    Outline(const Outline&) = delete;
    Outline& operator=(const Outline&) = delete;

    [[nodiscard]] Tokens tokens() const { return tokens_; }
    /// Empty for PTX, and if the brackets do not match. No code is then taken for host code and removed, so the
    /// compiler reports the mistake.
    [[nodiscard]] const std::vector<Item>& items() const { return items_; }
    [[nodiscard]] std::vector<std::string> names_of(Item::Kind kind) const;
    /// Whether the text has no kernel, and uses `threadIdx` or `blockIdx` outside any function. See `formula.h`.
    [[nodiscard]] bool is_formula() const;
    /// Whether the text only sets up a launch, and has no device code to run.
    [[nodiscard]] bool is_host_only() const;

private:
    std::vector<Token> tokens_;
    std::vector<Item> items_;
};

bool is_ptx(Tokens tokens);

struct Declarator {
    std::string_view name;
    Tokens value;  ///< What follows the name, including the `=` or the brackets.
};

/// The variables of a statement such as `const int x = 1, y = 2;` or `dim3 a(1), b;`. Pointers and arrays are left out.
std::vector<Declarator> declared_by(Tokens statement);

/// Whether a statement can only be meant for the host: a launch, a `dim3` or a call of the runtime.
bool is_host_line(Tokens statement);

/// Overwrites the tokens with spaces, so that all other tokens keep their lines and columns.
void blank(std::string& text, Tokens tokens);

}  // namespace gridlens::source
