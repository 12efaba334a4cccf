#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "gpu/lower/access_info.h"
#include "gpu/lower/address_map.h"
#include "gpu/lower/source_variables.h"
#include "gpu/model/launch.h"
#include "gpu/model/places.h"
#include "gpu/ptx/module.h"

namespace gridlens {

/// A register that lowering invents. It holds the virtual address of the running call's local memory.
constexpr std::string_view frame_register = "%gridlens_frame";

/// Marks, as its `name`, an integer operand that is the address of one of `Kernel::globals`, so that
/// `with_variables_at` can find it.
constexpr std::string_view variable_address_mark = "variable";

// The two library functions that the engines implement themselves, in `gpu/rules/printing.h`.
constexpr std::string_view print_function = "vprintf";
constexpr std::string_view assert_function = "__assertfail";

/// The names of the device library's functions and variables start with this (`device_library.h`).
constexpr std::string_view library_prefix = "__gridlens_";
inline bool is_of_library(std::string_view name) { return name.starts_with(library_prefix); }

// The library's variables that gridlens sets or reads.
constexpr const char* texture_table_variable = "__gridlens_textures";
constexpr const char* named_barriers_variable = "__gridlens_named_barriers";
constexpr const char* grid_barrier_variable = "__gridlens_grid_barrier";
constexpr const char* not_cooperative_variable = "__gridlens_is_not_cooperative";

/// A `__device__`, `__constant__` or `__shared__` variable.
struct KernelVariable {
    std::string name;
    MemoryKind memory{};
    std::uint64_t bytes = 0;
    std::uint32_t shared_offset = 0;
    Bytes initial{};
    /// The declared element type. Without debug info, an unsigned integer whose size is guessed from the PTX.
    DataType type{};
    Dim3 shape{0};  ///< The declared shape. `x` is 0 if the length is not known.
    std::string symbol{};
    std::string full_name{};    ///< Unlike the symbol, the same in every build.
    std::uint64_t address = 0;  ///< Its address in a recorded program. If zero, it gets a window of its own.
};

/// One access of an instruction to anything but a parameter.
struct MemoryAccess {
    std::size_t operand = 0;  ///< The index of the operand that holds the address.
    rules::AccessInfo info{};
    /// For a store of a constant, that constant's number within the kernel.
    std::optional<std::uint32_t> stored_constant{};
};

struct KernelFunction {
    /// The lowered code. It names no variables except parameters and has no `cvta`, and its `Instruction::location`
    /// indexes `Kernel::sites`.
    ptx::Function code;
    std::uint32_t frame_bytes = 0;
    std::vector<std::vector<MemoryAccess>> accesses{};  ///< By instruction.
    SourceVariables names{};
    /// Maps a basic block's first instruction to the block's index in `Kernel::basic_block_sites`.
    std::map<std::size_t, std::uint32_t> basic_blocks{};
    /// The instructions of loops in which a thread may be waiting for another to change memory.
    std::set<std::size_t> in_waiting_loops{};
};

/// A kernel and all functions that it calls, after lowering (`lowering.h`). Both engines execute this form.
struct Kernel {
    std::vector<KernelFunction> functions;  ///< The entry first.
    std::vector<KernelVariable> globals;    ///< Their regions start at `first_global_region`; the buffers' follow.
    std::vector<KernelVariable> shared;     ///< In slots 1, 2 and so on.
    /// The source lines that instructions refer to. Site 0 is code outside the user's files.
    std::vector<SourceLine> sites;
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
    /// Whether a volatile or atomic access may decide when a loop ends. Blocks may then wait for each other, and must
    /// be able to run at the same time.
    bool can_wait = false;
    bool uses_textures = false, uses_heap = false, launches_kernels = false;
    /// Whether it asks for `this_grid()`, and has a loop in which it can wait for that grid.
    bool syncs_grid = false;
    /// Whether it has barriers that the race detector's shadows do not know: `mbarrier`, or those for part of a block.
    bool has_counted_barriers = false;

    static constexpr std::uint32_t first_global_region = rules::local_region + 1;

    [[nodiscard]] const ptx::Function& entry() const { return functions.front().code; }
    [[nodiscard]] KernelLimits limits() const { return {static_shared_bytes, entry().max_threads}; }
    [[nodiscard]] std::size_t index_of(std::string_view function) const;
    [[nodiscard]] std::uint32_t buffer_region(std::size_t buffer) const;
    /// The size in bytes of the smallest access, or part of a vector access, that can reach global memory.
    [[nodiscard]] std::uint32_t smallest_global_access() const;
    /// The same for the largest, with a vector access as a whole.
    [[nodiscard]] std::uint32_t largest_global_access() const;
    /// Throws `ErrorKind::UnsupportedInstruction`.
    [[noreturn]] void refuse(const ptx::Instruction& instruction) const;
};

/// Where each of a kernel's arguments starts when they lie side by side, and last where they end.
std::vector<std::uint64_t> argument_offsets(const ptx::Function& entry);

/// The type that a load, store or atomic moves. For a vector access, the type of one part.
std::optional<ptx::Type> accessed_type(const ptx::Instruction& instruction);

/// Whether it makes the thread's earlier accesses visible before its later ones, by itself or as part of a store.
bool is_fence(const ptx::Instruction& instruction);

/// Whether an atomic or a fence holds only among the threads of one block, as `atomicAdd_block` does.
bool is_block_scoped(const ptx::Instruction& instruction);

/// Moves the kernel's module variables to the addresses that they have in a recorded program. The keys are
/// `KernelVariable::full_name`.
Kernel with_variables_at(Kernel kernel, const std::map<std::string, std::uint64_t>& addresses);

bool is_block_barrier(const ptx::Instruction& instruction);
bool is_warp_barrier(const ptx::Instruction& instruction);

}  // namespace gridlens
