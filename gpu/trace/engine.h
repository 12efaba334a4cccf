#pragma once

#include <chrono>
#include <memory>
#include <stop_token>

#include "gpu/model/free_memory.h"
#include "gpu/trace/kernel.h"
#include "gpu/trace/trace.h"

namespace gridlens {

namespace rules {
struct SummaryJob;
struct BufferSummary;
}  // namespace rules

constexpr std::uint64_t max_launch_threads = std::uint64_t{1} << 31;

struct ElementRef {
    std::size_t buffer = 0;
    std::int64_t index = 0;  ///< Flat; outside the buffer for a stray access.

    bool operator==(const ElementRef&) const = default;
};

struct TraceOptions {
    std::uint32_t max_steps = 1U << 22;
    /// Stop once no block has finished for so long; zero for never.
    std::chrono::milliseconds patience{5000};
    std::optional<ThreadRange> focus{};  ///< Enter only these threads in the maps.
    std::optional<ElementRef> watch{};   ///< List everyone who touches this element.
    bool checks_order = true;            ///< Look for races, unset reads and split barriers. A focus turns it off.
    bool counts_traffic = false;         ///< Only the CPU engine can do so while it traces.
    /// By function of the kernel, as `rules::Setup::stack_frames`. Empty where the stack is not checked.
    std::vector<std::uint32_t> stack_frames{};
    std::uint32_t stack_limit = 0;
    /// For the CPU engine, a bound that is the same on every machine: about how many operations all warps together may
    /// spend in loops and calls. Zero for none.
    std::uint64_t max_work = 0;
};

/// A launch that is ready to go. All addresses in it are on the engine's side.
struct Execution {
    std::shared_ptr<const Kernel> kernel;
    Launch launch;
    std::vector<Bytes> parameters;
    rules::Setup setup{};
};

/// What differs between the CPU and the card: where memory lies, and what executes the instructions.
class Engine {
public:
    Engine() = default;
    virtual ~Engine() = default;
    Engine(const Engine&) = delete;
    Engine& operator=(const Engine&) = delete;

    [[nodiscard]] virtual EngineKind kind() const = 0;
    /// `size` bytes that start with `initial` and go on with zeros.
    virtual StoragePtr allocate(std::size_t size, std::span<const std::byte> initial) = 0;
    /// A buffer's original data, not to be written.
    virtual StoragePtr original(const std::shared_ptr<const Bytes>& data) = 0;
    virtual StoragePtr copy(const Storage& from, const std::stop_token& stop) = 0;
    /// Returns when the launch has ended, by itself or through `Tally::stop`.
    virtual void execute(const Execution& execution, const std::stop_token& stop) = 0;
    virtual std::vector<rules::BufferSummary> summarise(std::span<const rules::SummaryJob> jobs,
                                                        const std::stop_token& stop) = 0;
};

/// What tracing one buffer takes on the CPU engine, before any race is suspected and without its original data.
MemoryNeed memory_for_trace(std::uint64_t elements, std::uint64_t element_bytes, bool is_const);

/// Runs a legal launch from the arguments' original data. Throws `Cancelled` when stopped from outside.
Trace trace_launch(Engine& engine, const std::shared_ptr<const Kernel>& kernel, const Launch& launch,
                   const Arguments& arguments, TraceOptions options, const std::stop_token& stop = {});

/// A run that only counts. The card needs one, because checking scatters the lanes of a warp. Null if it had to be
/// stopped.
std::shared_ptr<const Traffic> count_traffic(Engine& engine, const std::shared_ptr<const Kernel>& kernel,
                                             const Launch& launch, const Arguments& arguments, TraceOptions options,
                                             const std::stop_token& stop = {});

}  // namespace gridlens
