#pragma once

#include <functional>
#include <string>
#include <vector>

namespace gridlens::compile {

class Compiler;

/// Returns the code that `make` produces, and keeps it in the user's cache folder for later runs. `inputs` is the key,
/// so it must hold everything that the code depends on.
std::string cached_code(const std::string& inputs, const std::function<std::string()>& make);

/// Compiles one of gridlens's own files of device code, through the cache. Returns a cubin if the options ask for one,
/// and otherwise PTX.
std::string compile_embedded(Compiler& compiler, const std::string& name, const std::vector<std::string>& options);

}  // namespace gridlens::compile
