#pragma once

#include "gpu/model/scenario.h"

namespace gridlens::source {

// A *formula* is a text with no kernel, only statements such as `int i = blockIdx.x*blockDim.x + threadIdx.x;`. To show
// which thread gets which element, it is wrapped in a kernel that writes each thread's number to `data[i]`.

/// The file name that a `#line` directive gives to the wrapper's own code.
constexpr const char* wrapper_file = "gridlens-wrapper";
/// The mangled name of the wrapper's `thread_number()`. That function reads every axis, so it must be ignored when
/// finding out which axes the formula uses.
constexpr const char* wrapper_function = "_Z22gridlens_thread_numberv";

/// A formula, and the kernel that it is wrapped in.
struct Formula {
    std::string head, tail;              ///< The wrapper's text before and after the user's lines.
    std::string index;                   ///< The variable that `data` is indexed by.
    std::vector<std::string> variables;  ///< The variables that could serve as `index`.
    std::vector<std::string> forms;      ///< If a name is declared more than once, the text of each declaration.
    /// The values that the text gives to `n`, `width`, `height` and `depth`.
    std::map<std::string, std::string> sizes;
    std::string device_code;  ///< The text to compile, in which the user's lines keep their numbers.
};

/// Returns nothing unless the text is a formula. A `FormulaChoice` that no longer fits the text is replaced by one that
/// does.
std::optional<Formula> read_formula(const Source& source);

}  // namespace gridlens::source
