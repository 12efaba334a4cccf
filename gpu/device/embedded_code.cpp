#include "gpu/device/embedded_code.h"

#include <fmt/format.h>

#include "gpu/compile/code_cache.h"
#include "gpu/model/error.h"

namespace gridlens::device {

EmbeddedCode compile_embedded_code(compile::Compiler& compiler, int architecture, int card_architecture) {
    const auto probes = [&](const std::string& name) {
        const auto compile_for = [&](const std::string& target) {
            return compile::compile_embedded(
                compiler, name, {target, "-std=c++17", "-rdc=true", fmt::format("-maxrregcount={}", most_registers)});
        };
        try {
            return compile_for(fmt::format("-arch=sm_{}", card_architecture));
        } catch (const Error& error) {
            if (error.kind() != ErrorKind::CompileFailed) throw;
            return compile_for(fmt::format("-arch=compute_{}", architecture));
        }
    };
    return {probes("gpu/device/probes.cu"), probes("gpu/device/counting_probes.cu"),
            compile_embedded_file(compiler, "gpu/device/support.cu", architecture)};
}

std::string compile_embedded_file(compile::Compiler& compiler, const std::string& name, int architecture) {
    return compile::compile_embedded(compiler, name, {fmt::format("-arch=compute_{}", architecture), "-std=c++17"});
}

}  // namespace gridlens::device
