#include "gpu/device/own_code.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <unistd.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <sstream>

#include "gpu/model/error.h"

namespace gridlens::device {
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

std::string compile_cached(compile::Compiler& compiler, const std::string& name, std::vector<std::string> options) {
    std::string inputs = fmt::format("{} {} {}", compiler.toolkit().version, name, fmt::join(options, " "));
    for (const auto& [path, text] : own_sources()) inputs += text;
    const fs::path folder = cache_folder();
    const fs::path path = folder / fmt::format("{:016x}.code", std::hash<std::string>()(inputs));
    if (!folder.empty()) {
        std::ostringstream cached;
        cached << std::ifstream(path).rdbuf();
        if (cached.view().ends_with(end_mark)) return cached.str().substr(0, cached.view().size() - end_mark.size());
    }
    const compile::Output output =
        compiler.compile({{"own_code.cu", own_sources().at(name), own_sources()}, std::move(options)});
    std::string code = output.cubin.empty() ? output.ptx : output.cubin;
    if (!folder.empty()) store(path, code + std::string(end_mark));
    return code;
}

}  // namespace

OwnCode compile_own_code(compile::Compiler& compiler, int architecture, int card_architecture) {
    const auto probes = [&](const std::string& name) {
        const auto compile_for = [&](const std::string& target) {
            return compile_cached(compiler, name,
                                  {target, "-std=c++17", "-rdc=true", fmt::format("-maxrregcount={}", most_registers)});
        };
        try {
            return compile_for(fmt::format("-arch=sm_{}", card_architecture));
        } catch (const Error& error) {
            if (error.problem() != Problem::CompileFailed) throw;
            return compile_for(fmt::format("-arch=compute_{}", architecture));
        }
    };
    return {probes("gpu/device/probes.cu"), probes("gpu/device/counting_probes.cu"),
            compile_own_file(compiler, "gpu/device/support.cu", architecture)};
}

std::string compile_own_file(compile::Compiler& compiler, const std::string& name, int architecture) {
    return compile_cached(compiler, name, {fmt::format("-arch=compute_{}", architecture), "-std=c++17"});
}

}  // namespace gridlens::device
