#pragma once

#include <map>

#include "gpu/model/data_type.h"

namespace gridlens {

/// A number that has a name in the user's source.
struct SourceVariable {
    std::string name;
    Field field;
    std::size_t begin = 0, end = 0;  ///< The instructions in whose scope it is.
    int line = 0;                    ///< Of its declaration.
    bool is_parameter = false;
};

/// Says where to pick up a variable's new value, just before some instruction.
struct Update {
    enum Holder { Register, Constant, Frame, KernelParameter };
    std::size_t variable = 0;
    Holder holder{};
    std::int64_t value = 0;  ///< The register, the constant, the offset in the frame or the parameter's place.
    bool is_certain = true;  ///< False after a store through a pointer or a call, which may have changed it.
};

/// What the debug info says of one function of the `-G` build.
struct SourceVariables {
    std::vector<SourceVariable> variables;       ///< Those of inner scopes come later.
    std::multimap<std::size_t, Update> updates;  ///< By instruction.
    std::vector<int> columns;                    ///< By instruction.
};

}  // namespace gridlens
