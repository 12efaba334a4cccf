#pragma once

#include <map>

#include "gpu/expression/evaluator.h"
#include "gpu/model/launch.h"

// Most index mistakes are a slip of one token: `gridDim` for `blockDim`, `height` for `width`, `+` for `*`. This lists
// the edits that would undo such a slip. Whether one does is found out by running it (`gpu/diagnosis/slip_causes.cpp`).
namespace gridlens::source {

struct TokenEdit {
    /// In the order in which they are worth trying.
    enum Kind {
        MendsGlobalIndex,  ///< It gives a variable the form `blockIdx.x * blockDim.x + threadIdx.x`.
        InCondition,
        InIndex,
        InConstant,  ///< It halves or doubles a number in a condition, or one that is a whole subscript.
        MixesAxes,   ///< It gives a variable that form with two different axes, as a transpose has it.
    };
    Kind kind{};
    std::size_t offset = 0;
    int line = 0;
    std::string wrong, right;

    [[nodiscard]] std::string applied_to(std::string text) const { return text.replace(offset, wrong.size(), right); }
};

struct SlipContext {
    std::string kernel;
    Dim3 block;
    std::vector<std::string> sizes;                        ///< The kernel's integer parameters.
    std::map<std::string, Number, std::less<>> constants;  ///< With the values of those parameters.
};

/// For the index arithmetic of the kernel and of the device functions, the likeliest first. No edit drops an offset
/// such as `+ 1`: that would remove a finding, but also what the kernel is meant to do.
std::vector<TokenEdit> list_token_edits(const std::string& text, const SlipContext& context);

}  // namespace gridlens::source
