#pragma once

#include "gpu/expression/tokens.h"

namespace gridlens::source {

/// A statement that moves a pointer: `p += offset`, `p = base + offset` or `p = &base[offset]`.
struct PointerMove {
    Tokens statement;  ///< From the pointer's name on.
    Tokens offset;
    bool is_step = false;  ///< It has the form `p += offset`, and may be in a loop.
};

/// The moves of `pointer`, and of the pointers that it was made from, in the function around that line. They are in the
/// order of the text.
std::vector<PointerMove> moves_of(std::string_view pointer, Tokens all, int line);

}  // namespace gridlens::source
