#pragma once

#include <string>
#include <vector>

#include "gpu/ptx/module.h"

namespace gridlens::compile {

/// The demangled name, with its scopes and parameters. Unlike a mangled name, it is the same in every build of a file.
std::string full_name(const std::string& mangled);

/// A function's name as in the source, with its namespace and template arguments but without its parameters.
std::string function_name(const std::string& mangled);

/// A variable's own name, without the function or namespace that holds it.
std::string variable_name(const std::string& mangled);

/// The kernel that `wanted` names, or the only one if that is empty. `file` is for messages.
const ptx::Function& choose_kernel(const ptx::Module& module, const std::string& wanted, const std::string& file);

/// Returns a name for each kernel by which `choose_kernel` finds it.
std::vector<std::string> kernel_names(const ptx::Module& module);

}  // namespace gridlens::compile
