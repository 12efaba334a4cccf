#include "gpu/record/project.h"

#include <algorithm>

#include "gpu/source/whole_file.h"

namespace gridlens::record {

std::vector<Source> Project::all_files() const {
    std::vector<Source> all = files;
    all.insert(all.end(), host_files.begin(), host_files.end());
    return all;
}

Source Project::main_file() const {
    const std::vector<Source> all = all_files();
    const auto found = std::ranges::find_if(all, [](const Source& file) { return source::has_main(file.text); });
    return found != all.end() ? *found : all.front();
}

bool is_host_file(const std::string& name) {
    return std::ranges::any_of(std::array{".c", ".cc", ".cpp", ".cxx"},
                               [&](const char* suffix) { return name.ends_with(suffix); });
}

}  // namespace gridlens::record
