#pragma once

#include <cstdint>
#include <map>
#include <stop_token>
#include <string>

namespace gridlens {

namespace compile {
class Compiler;
struct CompileJob;
}  // namespace compile

/// What to compile and assemble a kernel for.
struct BuildTarget {
    int architecture = 0;  ///< 90 for compute capability 9.0. Zero leaves the choice to `TargetSelector`.
    int register_cap = 0;  ///< As `-maxrregcount`; zero for none.

    bool operator==(const BuildTarget&) const = default;
};

constexpr int fewest_registers = 24, most_thread_registers = 255;

/// The resources that the assembler allots to a kernel: shared memory and barriers per block, and the rest per thread.
struct KernelResources {
    std::uint32_t registers = 0;
    std::uint32_t stack_bytes = 0;                              ///< Local arrays and spilled registers.
    std::uint32_t spill_store_bytes = 0, spill_load_bytes = 0;  ///< Counted once per instruction, even in a loop.
    std::uint32_t shared_bytes = 0;
    std::uint32_t barriers = 0;
    std::map<std::string, std::uint32_t> call_frames{};  ///< The stack that each function takes, unless it is inlined.

    bool operator==(const KernelResources&) const = default;
};

/// Assembles the kernel `entry` of `ptx` to learn its resources. This needs no card. `target.architecture` must not be
/// zero. `made_by` is the job that produced the PTX, or null if the user supplied it.
KernelResources find_resources(compile::Compiler& compiler, const std::string& ptx, const std::string& entry,
                               const compile::CompileJob* made_by, BuildTarget target, const std::stop_token& stop);

/// Parses what `ptxas -v` prints about the kernel `entry` and the functions that it calls.
KernelResources read_assembler_log(const std::string& log, const std::string& entry);

}  // namespace gridlens
