#include "gpu/lower/device_library.h"

#include <algorithm>
#include <cstring>

#include "gpu/compile/code_cache.h"
#include "gpu/lower/kernel.h"
#include "gpu/model/launch.h"
#include "gpu/ptx/parser.h"

namespace gridlens {
namespace {

std::uint32_t most_argument_bytes(const ptx::Module& module) {
    std::uint64_t most = 0;
    for (const ptx::Function& function : module.functions)
        if (function.is_entry) most = std::max(most, argument_offsets(function).back());
    return static_cast<std::uint32_t>(most);
}

}  // namespace

void link_device_library(compile::Compiler& compiler, ptx::Module& module, int architecture) {
    const auto needs_it = [&](const ptx::Function& function) {
        return std::ranges::any_of(function.body, [&](const auto& each) { return needs_device_library(module, each); });
    };
    if (std::ranges::none_of(module.functions, needs_it)) return;
    ptx::Module library = ptx::parse(
        compile::compile_embedded(compiler, "gpu/lower/library/library.cu",
                                  {"-arch=compute_" + std::to_string(architecture), "-std=c++17", "-rdc=true"}));
    for (ptx::Variable& variable : library.variables) {
        if (variable.name == "__gridlens_argument_bytes") {
            const std::uint32_t bytes = most_argument_bytes(module);
            variable.initial.resize(sizeof bytes);
            std::memcpy(variable.initial.data(), &bytes, sizeof bytes);
        }
        module.variables.push_back(std::move(variable));
    }
    std::ranges::move(library.functions, std::back_inserter(module.functions));
}

}  // namespace gridlens
