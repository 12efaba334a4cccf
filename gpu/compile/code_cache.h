#pragma once

#include <functional>
#include <string>

namespace gridlens::compile {

/// What `make` gives for these inputs, from the user's cache folder if it has been made before.
std::string cached_code(const std::string& inputs, const std::function<std::string()>& make);

}  // namespace gridlens::compile
