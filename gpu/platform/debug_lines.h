#pragma once

#include <cstdint>
#include <filesystem>
#include <vector>

namespace gridlens::platform {

struct DebugLine {
    std::uint64_t address = 0;
    std::filesystem::path file;
    int line = 0;
};

/// The source lines of some addresses in a program that was linked at a fixed address. An address in inlined code may
/// have several, the innermost first. `tool_folder` is searched for the system's tool before `PATH` is.
std::vector<DebugLine> find_debug_lines(const std::filesystem::path& program,
                                        const std::vector<std::uint64_t>& addresses,
                                        const std::filesystem::path& tool_folder);

}  // namespace gridlens::platform
