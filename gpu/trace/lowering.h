#pragma once

#include <functional>

#include "gpu/trace/kernel.h"

namespace gridlens {

/// Tells the user's files from the toolkit's headers.
using IsUserFile = std::function<bool(const std::string&)>;

/// Refuses, by name, whatever could reach memory without passing the rules.
Kernel lower(const ptx::Module& module, const ptx::Function& entry, const IsUserFile& is_user_file);

}  // namespace gridlens
