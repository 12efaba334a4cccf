#pragma once

#include <optional>
#include <string>
#include <vector>

namespace gridlens::record {

enum class OutputChoice { Terminal, Apart, Merged };

/// How a program is started.
struct Invocation {
    std::vector<std::string> arguments{};
    std::optional<std::string> input{};  ///< Without it, the program shares gridlens's standard input.
    std::string folder{};                ///< Its working folder, or empty for that of gridlens.
    OutputChoice output = OutputChoice::Apart;
};

}  // namespace gridlens::record
