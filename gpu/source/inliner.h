#pragma once

#include <functional>
#include <map>

#include "gpu/expression/tokens.h"

namespace gridlens::source {

/// Writes out the macros in an expression, and the calls of functions that only return a value. An index such as
/// `IDX(row, col)` can then be worked out with a thread's numbers.
class Inliner {
public:
    /// `all` are the source's tokens, whose text must outlive the inliner.
    explicit Inliner(Tokens all);

    /// Names for which `has_value` holds stay as they are.
    [[nodiscard]] std::vector<Token> expand(Tokens expression,
                                            const std::function<bool(std::string_view)>& has_value) const;

private:
    struct Definition {
        std::vector<std::string_view> parameters;
        std::vector<Token> body;
        bool takes_arguments = true;
        bool is_function = false;  ///< A macro gets no brackets that its text lacks, since that is a common mistake.
    };

    void read_macro(std::string_view directive);
    [[nodiscard]] static std::vector<Token> substitute(const Definition& definition,
                                                       const std::vector<Tokens>& arguments);

    std::map<std::string_view, Definition> definitions_;
};

}  // namespace gridlens::source
