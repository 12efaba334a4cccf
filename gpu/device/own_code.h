#pragma once

#include <map>
#include <string>

#include "gpu/compile/compiler.h"

namespace gridlens::device {

/// The PTX of our own device code. It ships as source, because a driver refuses PTX newer than itself.
struct OwnCode {
    std::string probes, support;
};

/// Compiles it, or takes it from the user's cache folder.
OwnCode compile_own_code(compile::Compiler& compiler, int architecture);

/// Path to text, built into the program.
const std::map<std::string, std::string>& own_sources();

}  // namespace gridlens::device
