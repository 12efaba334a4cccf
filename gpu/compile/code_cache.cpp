#include "gpu/compile/code_cache.h"

#include <fmt/format.h>
#include <unistd.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <sstream>

namespace gridlens::compile {
namespace {

namespace fs = std::filesystem;

/// Ends every cached file, so that one cut short is not trusted.
constexpr std::string_view end_mark = "\n// complete\n";

fs::path cache_folder() {
    if (const char* cache = std::getenv("XDG_CACHE_HOME"); cache != nullptr && *cache != '\0')
        return fs::path(cache) / "gridlens";
    const char* home = std::getenv("HOME");
    return home != nullptr ? fs::path(home) / ".cache" / "gridlens" : fs::path();
}

/// The cache only saves time, so failing to write it is no error.
void store(const fs::path& path, const std::string& text) {
    std::error_code ignored;
    fs::create_directories(path.parent_path(), ignored);
    const fs::path draft = fmt::format("{}.{}", path.string(), getpid());
    std::ofstream(draft) << text;
    fs::rename(draft, path, ignored);
}

}  // namespace

std::string cached_code(const std::string& inputs, const std::function<std::string()>& make) {
    const fs::path folder = cache_folder();
    const fs::path path = folder / fmt::format("{:016x}.code", std::hash<std::string>()(inputs));
    if (!folder.empty()) {
        std::ostringstream cached;
        cached << std::ifstream(path).rdbuf();
        if (cached.view().ends_with(end_mark)) return cached.str().substr(0, cached.view().size() - end_mark.size());
    }
    std::string code = make();
    if (!folder.empty()) store(path, code + std::string(end_mark));
    return code;
}

}  // namespace gridlens::compile
