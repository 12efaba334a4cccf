#pragma once

#include <algorithm>
#include <memory>
#include <string>
#include <vector>

#include "gpu/compile/names.h"
#include "gpu/model/scenario.h"
#include "gpu/ptx/module.h"
#include "gpu/record/stand_in/protocol.h"

namespace gridlens::record {

/// A variable of the program's, such as a `__device__` one.
struct VariableId {
    protocol::ModuleIndex module = 0;
    std::string full_name;  ///< As `KernelVariable::full_name`.

    auto operator<=>(const VariableId&) const = default;
};

/// The device code of one compiled file of a program. Names of kernels and variables are unique only within a module.
struct ProgramModule {
    ProgramModule(Source compiled_source, ptx::Module parsed)
        : source(std::move(compiled_source)), ptx(std::move(parsed)), kernel_names(compile::kernel_names(ptx)) {}

    /// The name by which the kernel with that symbol is compiled. Overloads share a name, so those have their full one.
    [[nodiscard]] std::string kernel_name_of(const std::string& symbol) const {
        const std::string name = compile::function_name(symbol);
        const std::string full_name = compile::full_name(symbol);
        // NVRTC does not see the host code, and so makes a template's instance only when asked for it by this name.
        const bool is_new_instance = name.ends_with('>') && std::ranges::count(kernel_names, full_name) == 0;
        return is_new_instance || std::ranges::count(kernel_names, name) != 0 ? name : full_name;
    }

    Source source;
    ptx::Module ptx;
    std::vector<std::string> kernel_names;
    /// The variables of other modules that were compiled into `source`, by the names that they have there.
    std::map<std::string, VariableId> linked_variables;
};

/// In the order in which the program registers them, so a `protocol::ModuleIndex` is an index into this.
using ProgramModules = std::vector<std::shared_ptr<const ProgramModule>>;

}  // namespace gridlens::record
