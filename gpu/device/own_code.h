#pragma once

#include <map>
#include <string>

#include "gpu/compile/compiler.h"

namespace gridlens::device {

/// Leaves room for a block of 1,024 threads.
constexpr int most_registers = 64;

/// Our own device code. It ships as source, because a driver refuses PTX newer than itself.
struct OwnCode {
    /// Objects to link each kernel with, which saves assembling them anew at every edit. PTX only where the compiler
    /// is older than the card.
    std::string probes, counting_probes;
    std::string support;  ///< PTX
};

/// Compiles it, or takes it from the user's cache folder.
OwnCode compile_own_code(compile::Compiler& compiler, int architecture, int card_architecture);

/// One of `own_sources()` that is seldom needed, as PTX, from the same cache.
std::string compile_own_file(compile::Compiler& compiler, const std::string& name, int architecture);

/// Path to text, built into the program.
const std::map<std::string, std::string>& own_sources();

}  // namespace gridlens::device
