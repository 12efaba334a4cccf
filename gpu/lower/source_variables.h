#pragma once

#include <map>

#include "gpu/model/data_type.h"
#include "gpu/model/launch.h"

namespace gridlens {

/// A scalar variable of the user's source, or a scalar member of one.
struct SourceVariable {
    std::string name;
    Field field;
    std::size_t begin = 0, end = 0;  ///< The range of instructions over which it is in scope.
    int line = 0;                    ///< Of its declaration.
    bool is_parameter = false;
};

/// Says where to pick up a variable's new value, just before some instruction.
struct VariableUpdate {
    enum Holder { Register, Constant, Frame, KernelParameter };
    std::size_t variable = 0;
    Holder holder{};
    std::int64_t value = 0;  ///< The register, the constant, the offset in the frame or the parameter's place.
    bool is_certain = true;  ///< False after a store through a pointer or a call, which may have changed it.
};

/// A variable or an array that lies in the call's local memory.
struct FrameVariable {
    std::string name;
    int line = 0;  ///< Of its declaration.
    std::int64_t offset = 0, element_bytes = 1;
    Dim3 shape{};
    bool holds_numbers = false;  ///< False for structs and pointers.
    DataType type{};

    [[nodiscard]] std::int64_t bytes() const { return element_bytes * static_cast<std::int64_t>(shape.count()); }
};

/// What the debug info says of one function of the `-G` build.
struct SourceVariables {
    std::vector<SourceVariable> variables;               ///< Those of inner scopes come later.
    std::multimap<std::size_t, VariableUpdate> updates;  ///< By instruction.
    std::vector<int> columns;                            ///< By instruction.
    std::vector<FrameVariable> frame_variables;
    /// The copies that give a variable an undefined value if their source has not been written, each with its index in
    /// `variables`.
    std::map<std::size_t, std::size_t> unset_copies;
};

}  // namespace gridlens
