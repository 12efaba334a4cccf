#pragma once

#include <functional>

#include "gpu/lower/kernel.h"

namespace gridlens {

/// Tells the user's files from the toolkit's headers.
using IsUserFile = std::function<bool(const std::string&)>;

/// Turns the compiler's PTX into the form that both engines execute.
///
/// PTX leaves to the assembler where variables lie and which multiplications are fused with additions. The engines must
/// agree on both, so lowering decides them once. It collects the functions that `entry` calls, replaces each variable
/// by its address in the map of `address_map.h`, turns address conversions into plain additions, and fixes the fusing
/// (`gpu/ptx/contraction.h`). It also works out what the checks need: each instruction's site, which is the innermost
/// line in the user's own files, an `AccessInfo` for each access, and whether the kernel has barriers or can wait.
///
/// Throws `ErrorKind::UnsupportedInstruction` for any instruction that could reach memory without being checked.
Kernel lower(const ptx::Module& module, const ptx::Function& entry, const IsUserFile& is_user_file);

}  // namespace gridlens
