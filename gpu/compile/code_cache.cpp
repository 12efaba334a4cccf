#include "gpu/compile/code_cache.h"

#include <fmt/format.h>

#include <fmt/ranges.h>
#include <filesystem>
#include <fstream>
#include <sstream>

#include "gpu/compile/compiler.h"
#include "gpu/model/embedded_sources.h"
#include "gpu/platform/folders.h"
#include "gpu/platform/process.h"

namespace gridlens::compile {
namespace {

namespace fs = std::filesystem;

/// Ends every cached file, so that one cut short is not trusted.
constexpr std::string_view end_mark = "\n// complete\n";

fs::path cache_folder() {
    const fs::path all = platform::user_cache_folder();
    return all.empty() ? all : all / "gridlens";
}

/// The cache only saves time, so failing to write it is no error.
void store(const fs::path& path, const std::string& text) {
    std::error_code ignored;
    fs::create_directories(path.parent_path(), ignored);
    const fs::path draft = fmt::format("{}.{}", path.string(), platform::own_process_id());
    std::ofstream(draft, std::ios::binary) << text;
    fs::rename(draft, path, ignored);
}

}  // namespace

std::string cached_code(const std::string& inputs, const std::function<std::string()>& make) {
    const fs::path folder = cache_folder();
    const fs::path path = folder / fmt::format("{:016x}.code", std::hash<std::string>()(inputs));
    if (!folder.empty()) {
        std::ostringstream cached;
        cached << std::ifstream(path, std::ios::binary).rdbuf();
        if (cached.view().ends_with(end_mark)) return cached.str().substr(0, cached.view().size() - end_mark.size());
    }
    std::string code = make();
    if (!folder.empty()) store(path, code + std::string(end_mark));
    return code;
}

std::string compile_embedded(Compiler& compiler, const std::string& name, const std::vector<std::string>& options) {
    std::string inputs = fmt::format("{} {} {}", compiler.toolkit().version, name, fmt::join(options, " "));
    for (const auto& [path, text] : embedded_sources()) inputs += text;
    return cached_code(inputs, [&] {
        const CompileOutput output =
            compiler.compile({{"embedded_code.cu", embedded_sources().at(name), embedded_sources()}, options});
        return output.cubin.empty() ? output.ptx : output.cubin;
    });
}

}  // namespace gridlens::compile
