#pragma once

#include "gpu/model/scenario.h"

namespace gridlens::source {

/// The file that the compiler is told the wrapper's own code comes from.
constexpr const char* wrapper_file = "gridlens-wrapper";
/// The symbol of the function in it, which reads every axis whatever the formula does.
constexpr const char* wrapper_function = "_Z22gridlens_thread_numberv";

/// Bare device statements, and the kernel that they are wrapped in.
struct Formula {
    std::string head, tail;                    ///< What stands before and after the user's lines.
    std::string index;                         ///< The variable that `data` is indexed by.
    std::vector<std::string> variables;        ///< Those that it could be.
    std::vector<std::string> forms;            ///< Where a name is declared more than once: each declaration.
    std::map<std::string, std::string> sizes;  ///< Its own `n`, `width`, `height` and `depth`.
    std::string device_code;                   ///< The whole, in which the user's lines keep their numbers.
};

/// Nothing unless the text is a formula. A choice that no longer fits the text falls back to the default.
std::optional<Formula> read_formula(const Source& source);

}  // namespace gridlens::source
