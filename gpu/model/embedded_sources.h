#pragma once

#include <map>
#include <string>

namespace gridlens {

/// The text of each file that gridlens compiles on the user's machine, by its path. `gpu/CMakeLists.txt` lists them.
const std::map<std::string, std::string>& embedded_sources();

}  // namespace gridlens
