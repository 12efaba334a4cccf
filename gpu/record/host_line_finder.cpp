#include "gpu/record/host_line_finder.h"

#include <algorithm>

#include "gpu/compile/clang.h"
#include "gpu/model/error.h"
#include "gpu/platform/debug_lines.h"
#include "gpu/record/project.h"

namespace gridlens::record {

HostLineFinder::HostLineFinder(std::filesystem::path program, std::filesystem::path toolkit_folder,
                               std::string source_name)
    : program_(std::move(program)), toolkit_folder_(std::move(toolkit_folder)), source_name_(std::move(source_name)) {}

SourceLine HostLineFinder::line_of(const protocol::CallStack& call_stack) {
    std::vector<protocol::Address> unknown;
    // The program itself lies below 4 GiB. Higher addresses are in shared libraries, which have no lines of the user's.
    for (const protocol::Address address : call_stack)
        if (lines_.try_emplace(address).second && address != 0 && address >> 32 == 0) unknown.push_back(address);
    if (!unknown.empty()) look_up(std::move(unknown));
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
    const std::string name = file.filename().string();
    // Some of these files are ours, and the others are nvcc's.
    if (name != source_name_ &&
        (name.starts_with("gridlens_") || name.starts_with("tmpxft_") || name.ends_with(".stub.c")))
        return false;
    std::error_code unknown;
    const std::string path = std::filesystem::weakly_canonical(file, unknown).generic_string();
    const std::string toolkit = toolkit_folder_.generic_string();
    const std::array<std::string, 6> others{"/usr/include/",       "/usr/lib/",       toolkit + "/include/",
                                            toolkit + "/targets/", toolkit + "/gcc/", compile::mingw_folder() + '/'};
    return file.is_absolute() &&
           std::ranges::none_of(others, [&](const std::string& folder) { return path.starts_with(folder); });
}

void HostLineFinder::look_up(std::vector<protocol::Address> addresses) {
    // A return address points just past its call, which may already be the next line.
    for (protocol::Address& address : addresses) --address;
    try {
        for (const platform::DebugLine& found :
             platform::find_debug_lines(program_, addresses, toolkit_folder_ / "bin"))
            if (is_users(found.file)) lines_[found.address + 1].push_back({found.file.filename().string(), found.line});
    } catch (const std::system_error& failure) {
        throw Error(ErrorKind::NoHostCompiler, {failure.code().message()});
    }
}

}  // namespace gridlens::record
