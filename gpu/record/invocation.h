#pragma once

#include <optional>
#include <string>
#include <vector>

namespace gridlens::record {

enum class OutputChoice { Terminal, Apart, Merged };

/// How a program is started.
struct Invocation {
    std::vector<std::string> arguments{};
    std::optional<std::string> input{};  ///< Nothing hands it our own standard input.
    std::string folder{};                ///< To work in; empty for ours.
    OutputChoice output = OutputChoice::Apart;
};

}  // namespace gridlens::record
