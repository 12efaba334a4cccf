#pragma once

#include "gpu/expression/tokens.h"

namespace gridlens::source {

/// One declaration or definition of well-formed C++, in a file or in a class. Unlike an `Outline`, this is not meant
/// for pasted fragments. It is told from its tokens alone, so macros can mislead it.
struct Declaration {
    Tokens tokens;

    /// What comes before the first brace.
    [[nodiscard]] Tokens heading() const;
    [[nodiscard]] bool is_function() const;
    /// The names that it introduces, without their scopes. An enum's constants count too.
    [[nodiscard]] std::vector<std::string_view> names() const;
    /// Empty unless it defines a class, a struct or a union.
    [[nodiscard]] std::vector<Declaration> members() const;
};

/// `tokens` must have no directives. The result leaves out access labels, and the headings and braces of namespaces and
/// of `extern "C"` blocks.
std::vector<Declaration> split_into_declarations(Tokens tokens);

}  // namespace gridlens::source
