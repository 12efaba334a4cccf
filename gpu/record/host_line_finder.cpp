#include "gpu/record/host_line_finder.h"

#include <fmt/format.h>

#include <sstream>

#include "gpu/compile/nvcc.h"
#include "gpu/record/project.h"
#include "gpu/record/stand_in_link.h"

namespace gridlens::record {

HostLineFinder::HostLineFinder(std::filesystem::path program, std::filesystem::path toolkit_folder,
                               std::string source_name)
    : program_(std::move(program)), toolkit_folder_(std::move(toolkit_folder)), source_name_(std::move(source_name)) {}

SourceLine HostLineFinder::line_of(const protocol::CallStack& call_stack) {
    std::vector<protocol::Address> unknown;
    // The program itself lies below 4 GiB. Higher addresses are in shared libraries, which have no lines of the user's.
    for (const protocol::Address address : call_stack)
        if (lines_.try_emplace(address).second && address != 0 && address >> 32 == 0) unknown.push_back(address);
    if (!unknown.empty()) look_up(unknown);
    SourceLine in_header;
    for (const protocol::Address address : call_stack) {
        for (const SourceLine& line : lines_[address]) {
            if (line.file == source_name_ || line.file.ends_with(".cu") || is_host_file(line.file)) return line;
            if (in_header.line == 0) in_header = line;
        }
    }
    return in_header;
}

bool HostLineFinder::is_users(const std::filesystem::path& file) const {
    const std::string name = file.filename();
    if (name == compile::nvcc_prelude_name || name.starts_with("tmpxft_") || name.ends_with(".stub.c")) return false;
    std::error_code unknown;
    const std::string path = std::filesystem::weakly_canonical(file, unknown);
    return file.is_absolute() && !path.starts_with("/usr/include/") && !path.starts_with("/usr/lib/") &&
           !path.starts_with((toolkit_folder_ / "include/").string()) &&
           !path.starts_with((toolkit_folder_ / "targets/").string());
}

void HostLineFinder::look_up(const std::vector<protocol::Address>& addresses) {
    std::vector<std::string> command{"addr2line", "--addresses", "--inlines", "--exe", program_};
    command.reserve(command.size() + addresses.size());
    // A return address points just past its call, which may already be the next line.
    for (const protocol::Address address : addresses) command.push_back(fmt::format("{:x}", address - 1));
    std::istringstream found(folder_.run(command, tool_limit, {}).log);
    protocol::Address address = 0;
    for (std::string row; std::getline(found, row);) {
        if (row.starts_with("0x")) address = std::stoull(row, nullptr, 16) + 1;
        const std::size_t colon = row.rfind(':');
        if (colon == std::string::npos) continue;
        const std::filesystem::path file = row.substr(0, colon);
        const auto line = static_cast<int>(std::strtol(row.c_str() + colon + 1, nullptr, 10));
        if (line != 0 && is_users(file)) lines_[address].push_back({file.filename(), line});
    }
}

}  // namespace gridlens::record
