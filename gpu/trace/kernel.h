#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "gpu/ptx/module.h"
#include "gpu/trace/source_variables.h"
#include "gpu/trace/trace.h"

namespace gridlens {

/// Stands for the address of the running call's local memory.
constexpr std::string_view frame_register = "%gridlens_frame";

/// The name of an integer operand that is the address of one of `Kernel::globals`.
constexpr std::string_view variable_address_mark = "variable";

// The two library calls that become records.
constexpr std::string_view print_function = "vprintf";
constexpr std::string_view assert_function = "__assertfail";

/// A `__device__`, `__constant__` or `__shared__` variable.
struct KernelVariable {
    std::string name;
    MemoryKind memory{};
    std::uint64_t bytes = 0;
    std::uint32_t shared_offset = 0;
    Bytes initial{};
    DataType type{};  ///< Of one element, as declared. Without debug info, as many bytes as it is aligned to.
    Dim3 shape{0};    ///< As declared; x is 0 where that is left open.
    std::string symbol{};
    std::string full_name{};    ///< Unlike the symbol, the same in every build.
    std::uint64_t address = 0;  ///< Where its program has it. Zero gives it a window of its own.
};

struct KernelFunction {
    /// Names no variable but parameters, and converts no address. `Instruction::location` indexes `Kernel::sites`.
    ptx::Function code;
    std::uint32_t frame_bytes = 0;
    std::vector<rules::Manner> manners{};  ///< By instruction; zero for all but memory accesses.
    SourceVariables names{};
    std::map<std::size_t, std::uint32_t>
        basic_blocks{};  ///< First instruction to place in `Kernel::basic_block_sites`.
    /// The instructions of loops in which a thread may be waiting for another to change memory.
    std::set<std::size_t> in_waiting_loops{};
    /// By instruction: for a store of a constant, that constant's number within the kernel.
    std::map<std::size_t, std::uint32_t> stored_constants{};
};

/// A kernel and all that it calls, moved onto the address map of `state.h`. It is what both engines execute.
struct Kernel {
    std::vector<KernelFunction> functions;  ///< The entry first.
    std::vector<KernelVariable> globals;    ///< Their regions start at `first_global_region`; the buffers' follow.
    std::vector<KernelVariable> shared;     ///< In slots 1, 2 and so on.
    std::vector<SourceLine> sites;          ///< Site 0 is code outside the user's files.
    /// The lines that do work in each basic block. Blocks with none are left out.
    std::vector<std::vector<std::uint32_t>> basic_block_sites;
    std::string ptx_heading;
    int architecture = 0;                   ///< The oldest that can run it: 90 for compute capability 9.0.
    std::uint32_t constant_count = 0;       ///< How many different constants it stores.
    std::uint32_t static_shared_bytes = 0;  ///< Dynamic shared memory starts there.
    bool prints = false, traps = false, recurses = false;
    bool has_barriers = false, syncs_warps = false, has_fences = false;
    /// Whether it has a warp-level wait, or several barriers, on which threads could wait for each other for ever.
    bool can_deadlock = false;
    /// Whether a thread could be waiting in a loop for another: it has volatile or atomic accesses.
    bool can_spin = false;
    /// Whether such an access decides when a loop ends. Its blocks must then be able to run side by side.
    bool can_wait = false;

    static constexpr std::uint32_t first_global_region = rules::local_region + 1;

    [[nodiscard]] const ptx::Function& entry() const { return functions.front().code; }
    [[nodiscard]] KernelLimits limits() const { return {static_shared_bytes, entry().max_threads}; }
    [[nodiscard]] std::size_t index_of(std::string_view function) const;
    [[nodiscard]] std::uint32_t buffer_region(std::size_t buffer) const;
    /// In bytes, of those that can reach global memory.
    [[nodiscard]] std::uint32_t smallest_global_access() const;
    [[noreturn]] void refuse(const ptx::Instruction& instruction) const;
};

/// What a load, store or atomic on anything but a parameter does.
struct MemoryAccess {
    rules::Access access{};
    std::uint32_t bytes = 0;
};

/// Of one part of a load, store or atomic.
std::optional<ptx::Type> accessed_type(const ptx::Instruction& instruction);

std::optional<MemoryAccess> as_memory_access(const ptx::Instruction& instruction);

/// Whether it makes the thread's earlier accesses visible before its later ones, by itself or as part of a store.
bool is_fence(const ptx::Instruction& instruction);

/// Whether an atomic or a fence holds only among the threads of one block, as `atomicAdd_block` does.
bool is_block_scoped(const ptx::Instruction& instruction);

/// The kernel with its variables where a program has them, by `KernelVariable::full_name`.
Kernel with_variables_at(Kernel kernel, const std::map<std::string, std::uint64_t>& addresses);

bool is_block_barrier(const ptx::Instruction& instruction);
bool is_warp_barrier(const ptx::Instruction& instruction);

}  // namespace gridlens
