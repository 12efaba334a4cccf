#pragma once

#include <cstdint>
#include <map>
#include <stop_token>
#include <string>

namespace gridlens {

struct CompiledKernel;
namespace compile {
class Compiler;
}

/// What to compile and assemble a kernel for.
struct Target {
    int architecture = 0;  ///< 90 for compute capability 9.0; zero leaves the choice to the runner.
    int register_cap = 0;  ///< As `-maxrregcount`; zero for none.

    bool operator==(const Target&) const = default;
};

constexpr int fewest_registers = 24, most_thread_registers = 255;

/// What the assembler gives one thread, and in shared memory one block.
struct Resources {
    std::uint32_t registers = 0;
    std::uint32_t stack_bytes = 0;                              ///< Local arrays and spilled registers.
    std::uint32_t spill_store_bytes = 0, spill_load_bytes = 0;  ///< In the code; a loop repeats them.
    std::uint32_t shared_bytes = 0;
    std::uint32_t barriers = 0;
    std::map<std::string, std::uint32_t> call_frames{};  ///< The stack that each function takes, unless it is inlined.

    bool operator==(const Resources&) const = default;
};

/// Needs no card. The target names its architecture.
Resources find_resources(compile::Compiler& compiler, const CompiledKernel& kernel, Target target,
                         const std::stop_token& stop);

/// From what `ptxas -v` says of that kernel and the functions that it calls.
Resources read_assembler_log(const std::string& log, const std::string& entry);

}  // namespace gridlens
