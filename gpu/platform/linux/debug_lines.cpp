#include "gpu/platform/debug_lines.h"

#include <fmt/format.h>

#include <array>
#include <sstream>

#include "gpu/platform/process.h"

namespace gridlens::platform {

std::vector<DebugLine> find_debug_lines(const std::filesystem::path& program,
                                        const std::vector<std::uint64_t>& addresses,
                                        const std::filesystem::path& tool_folder) {
    auto [ours, theirs] = File::pipe();
    ProcessSetup setup{.program = exists(tool_folder / "addr2line") ? tool_folder / "addr2line" : "addr2line",
                       .arguments = {"addr2line", "--addresses", "--inlines", "--exe", program},
                       .files = {{standard_output, &theirs}, {standard_error, &theirs}},
                       .environment = {{"LC_ALL", "C"}},
                       .has_own_group = true};
    for (const std::uint64_t address : addresses) setup.arguments.push_back(fmt::format("{:x}", address));
    const Process tool(std::move(setup));
    theirs.close();
    std::stringstream rows;
    for (std::array<char, 4096> piece{}; wait_until_readable({&ours}, std::chrono::minutes(1)).front();) {
        const std::optional<std::size_t> bytes = ours.read_some(std::as_writable_bytes(std::span(piece)));
        if (!bytes) break;
        rows << std::string_view(piece.data(), *bytes);
    }
    std::vector<DebugLine> lines;
    std::uint64_t address = 0;
    for (std::string row; std::getline(rows, row);) {
        if (row.starts_with("0x")) address = std::stoull(row, nullptr, 16);
        const std::size_t colon = row.rfind(':');
        if (colon == std::string::npos) continue;
        if (const auto line = static_cast<int>(std::strtol(row.c_str() + colon + 1, nullptr, 10)); line != 0)
            lines.push_back({address, row.substr(0, colon), line});
    }
    return lines;
}

}  // namespace gridlens::platform
