#include "gpu/device/own_code.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "gpu/compile/code_cache.h"
#include "gpu/model/error.h"

namespace gridlens::device {
namespace {

std::string compile_cached(compile::Compiler& compiler, const std::string& name,
                           const std::vector<std::string>& options) {
    std::string inputs = fmt::format("{} {} {}", compiler.toolkit().version, name, fmt::join(options, " "));
    for (const auto& [path, text] : own_sources()) inputs += text;
    return compile::cached_code(inputs, [&] {
        const compile::Output output =
            compiler.compile({{"own_code.cu", own_sources().at(name), own_sources()}, options});
        return output.cubin.empty() ? output.ptx : output.cubin;
    });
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
