#pragma once

#include <chrono>
#include <memory>
#include <stop_token>

#include "gpu/lower/kernel.h"
#include "gpu/model/free_memory.h"
#include "gpu/trace/owner_runs.h"
#include "gpu/trace/trace.h"

namespace gridlens {

namespace rules {
struct SummaryJob;
struct BufferSummary;
}  // namespace rules

class BlockRanges;
class LazyCopy;

constexpr std::uint64_t max_launch_threads = std::uint64_t{1} << 31;

struct ElementRef {
    std::size_t buffer = 0;
    std::int64_t index = 0;  ///< Flat; outside the buffer for a stray access.

    bool operator==(const ElementRef&) const = default;
};

struct TraceOptions {
    /// How many backward branches and calls one thread may make.
    std::uint32_t max_steps = 1U << 22;
    /// Stop once no block has finished for so long; zero for never.
    std::chrono::milliseconds stall_limit{5000};
    /// Enter only these threads in the owner maps. An empty range means no maps at all.
    std::optional<ThreadRange> focus{};
    std::optional<ElementRef> watch{};  ///< List everyone who touches this element.
    /// Look for races, reads of unwritten shared memory and divergent barriers. Ignored if `focus` is set.
    bool checks_races = true;
    bool counts_traffic = false;  ///< Only the CPU engine can do so while it traces.
    /// See `rules::TraceSetup::stack_frames`. Empty if the stack is not to be checked.
    std::vector<std::uint32_t> stack_frames{};
    std::uint32_t stack_limit = 0;
    /// For the CPU engine, a bound that is the same on every machine: about how many operations all warps together may
    /// spend in loops and calls. Zero for none.
    std::uint64_t max_work = 0;
    /// Set this if no picture will be drawn from the trace. The CPU engine then keeps owners as runs (`owner_runs.h`),
    /// and leaves out what only a picture needs: the ranges of values, `OwnerMap::grid_axes` and each sector's use.
    bool is_for_report = false;
    /// Set this if an earlier launch has ended whose threads took the same branches, and leave the maps out by `focus`.
    /// The GPU engine then needs no rehearsal on the CPU to rule out a deadlock, and tries `only_guards`.
    bool is_known_to_end = false;
    /// For the GPU engine: after this time, a launch that is still far from its end is checked in a sample of its
    /// blocks (`gpu/run/long_launch.h`). Zero for never.
    std::chrono::milliseconds patience{};
    /// For the GPU engine: run only so many blocks at each end of the grid. Zero for all.
    std::uint32_t end_blocks = 0;
    /// For the GPU engine: run with guards in place of probes (`gpu/device/bounds_guards.h`). The trace then has only
    /// the results. If `patience` runs out, the guards give up.
    bool only_guards = false;
};

/// A launch that is ready to run. Its pointers are in the engine's own memory: device pointers for the GPU engine.
struct Execution {
    std::shared_ptr<const Kernel> kernel;
    Launch launch;
    std::vector<Bytes> parameters;
    rules::TraceSetup setup{};
    Index3 first_block{};  ///< The `blockIdx` of block 0. Only `emulator::replay_block` moves it.
    /// For the CPU engine: by region and direction, the runs of the owner map. Empty if maps have no runs.
    std::vector<std::array<RunLayer, 2>> owner_runs{};
    /// For the CPU engine: by region, the copy to make before the first store. Null or missing where there is none.
    std::vector<std::shared_ptr<LazyCopy>> lazy_copies{};
    /// For the CPU engine: by region, where to note the bytes that each block uses. Null or missing unless the region's
    /// shadows are those of `emulator::ShadowWindows`.
    std::vector<std::shared_ptr<BlockRanges>> block_ranges{};
    bool stops_after_first_block = false;      ///< Only the CPU engine does so.
    std::span<const rules::Region> regions{};  ///< The host's copy of `setup.regions`.
    // See `TraceOptions`.
    std::chrono::milliseconds patience{};
    std::uint32_t end_blocks = 0;
    bool only_guards = false;
};

/// Thrown when `TraceOptions::patience` has run out.
struct LaunchTakesLong : std::exception {
    explicit LaunchTakesLong(std::uint64_t blocks) : finished_blocks(blocks) {}

    std::uint64_t finished_blocks;
};

/// Thrown when a launch cannot be run with `TraceOptions::only_guards`.
struct GuardsGaveUp : std::exception {};

/// What differs between the CPU and the card: where memory lies, and what executes the instructions.
class Engine {
public:
    Engine() = default;
    virtual ~Engine() = default;
    Engine(const Engine&) = delete;
    Engine& operator=(const Engine&) = delete;

    [[nodiscard]] virtual EngineKind kind() const = 0;
    [[nodiscard]] virtual bool makes_lazy_copies() const { return false; }
    /// `size` bytes that start with `initial` and go on with zeros.
    virtual StoragePtr allocate(std::size_t size, std::span<const std::byte> initial) = 0;
    /// A buffer's original data in this engine's memory, not to be written.
    virtual StoragePtr original(const StoragePtr& data) = 0;
    virtual StoragePtr copy(const Storage& from, const std::stop_token& stop) = 0;
    /// Returns when the launch has ended, by itself or through `LaunchTally::stop`.
    virtual void execute(const Execution& execution, const std::stop_token& stop) = 0;
    virtual std::vector<rules::BufferSummary> summarise(std::span<const rules::SummaryJob> jobs,
                                                        const std::stop_token& stop) = 0;
};

/// The memory that the CPU engine needs to trace one buffer, not counting shadows or the original data.
MemoryNeed memory_for_trace(std::uint64_t elements, std::uint64_t element_bytes, bool is_const);

/// Runs a legal launch from the arguments' original data. Throws `Cancelled` when stopped from outside.
Trace trace_launch(Engine& engine, const std::shared_ptr<const Kernel>& kernel, const Launch& launch,
                   const Arguments& arguments, TraceOptions options, const std::stop_token& stop = {});

/// Runs the launch only to count its traffic. The GPU engine needs this separate run, because its checking probes make
/// the lanes of a warp diverge. Returns null if the launch had to be stopped.
std::shared_ptr<const Traffic> count_traffic(Engine& engine, const std::shared_ptr<const Kernel>& kernel,
                                             const Launch& launch, const Arguments& arguments, TraceOptions options,
                                             const std::stop_token& stop = {});

}  // namespace gridlens
