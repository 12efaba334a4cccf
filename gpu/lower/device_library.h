#pragma once

#include <string_view>

#include "gpu/ptx/module.h"

// Some of what a kernel can do needs the driver or special hardware: textures, `malloc`, launching kernels, and
// barriers that count their arrivals. The *device library* in `gpu/lower/library` does those in plain CUDA C++. It is
// linked into the user's module, and such instructions become calls of it. Both engines, the checks and the execution
// log then handle it like any other code, and report what it does at the user's line that called it.
namespace gridlens {

namespace compile {
class Compiler;
}
namespace ptx {
class Rewriter;
}

/// Adds the library's functions and variables to the module, if any of its instructions needs them.
void link_device_library(compile::Compiler& compiler, ptx::Module& module, int architecture);

/// Whether the instruction may be one that `call_device_library` replaces.
bool needs_device_library(const ptx::Module& module, const ptx::Instruction& instruction);

/// Emits the instruction's replacement, or returns false if it has none. It ignores the guard.
bool call_device_library(const ptx::Module& module, ptx::Rewriter& code, const ptx::Instruction& instruction);

/// A special register that lowering replaces by the instruction's site.
constexpr std::string_view site_register = "%gridlens_site";

}  // namespace gridlens
