#pragma once

#include <string>
#include <vector>

#include "gpu/ptx/module.h"

namespace gridlens::compile {

/// With its scopes and parameters. It is the same in every build of a file, which a mangled name need not be.
std::string full_name(const std::string& mangled);

/// A function's name as in the source, with its namespace and template arguments but without its parameters.
std::string function_name(const std::string& mangled);

/// A variable's own name, without the function or namespace that holds it.
std::string variable_name(const std::string& mangled);

/// The kernel that `wanted` names, or the only one if that is empty. `file` is for messages.
const ptx::Function& choose_kernel(const ptx::Module& module, const std::string& wanted, const std::string& file);

/// Each as `choose_kernel` takes it.
std::vector<std::string> kernel_names(const ptx::Module& module);

}  // namespace gridlens::compile
