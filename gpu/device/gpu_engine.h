#pragma once

#include <functional>

#include "gpu/device/embedded_code.h"
#include "gpu/device/loaded_module.h"
#include "gpu/model/weak_cache.h"
#include "gpu/trace/engine.h"

namespace gridlens::device {

struct ProbeSetup;

/// The engine that runs a kernel on the card. It adds calls to probes to the kernel's PTX (`instrumenter.h`), links the
/// result with the probes (`linker.h`), and launches it. The trace stays in device memory.
///
/// On a card that drives a display, the driver kills any kernel that runs for more than a few seconds, and probes make
/// a kernel much slower. There a launch is traced in slices, each a range of blocks. Every slice starts the whole grid,
/// so that `blockIdx` and `gridDim` keep their true values, and the blocks outside the range exit at once. The first
/// slice has one block for each SM, and later ones grow or shrink with the time that the last one took. Slices also
/// show early that a launch will outlast `TraceOptions::patience`.
class GpuEngine : public Engine {
public:
    GpuEngine(std::shared_ptr<Card> card, EmbeddedCode code);

    [[nodiscard]] EngineKind kind() const override { return EngineKind::Gpu; }
    StoragePtr allocate(std::size_t size, std::span<const std::byte> initial) override;
    StoragePtr original(const StoragePtr& data) override;
    StoragePtr copy(const Storage& from, const std::stop_token& stop) override;
    void execute(const Execution& execution, const std::stop_token& stop) override;
    std::vector<rules::BufferSummary> summarise(std::span<const rules::SummaryJob> jobs,
                                                const std::stop_token& stop) override;

    /// Reads `data`, which must be on the card, as pointers, and returns the start of each range that one points into.
    /// Each range is a start and an end. There must be some, in ascending order.
    std::vector<std::uint64_t> find_ranges_pointed_to(const Storage& data,
                                                      std::span<const std::array<std::uint64_t, 2>> ranges);

    /// A bit for each of `count` cells from `first` on, set if the cell is touched. `cells` must be on the card.
    std::vector<std::uint32_t> mark_touched(const Storage& cells, std::uint64_t first, std::uint32_t count);

    [[nodiscard]] const std::shared_ptr<Card>& card() const { return card_; }
    /// Traces in slices that each stay below `limit`, as on a card that drives a display. If a slice takes longer all
    /// the same, the launch throws `ErrorKind::TooLongForCard`.
    void limit_kernel_time(std::chrono::microseconds limit) { time_limit_ = limit; }
    /// The kernel with which the timer holds the card back; see `Timer`.
    [[nodiscard]] CUfunction gate_kernel() const { return support_.function("wait_for_gate"); }

private:
    /// Queues the range of blocks that has that start and count.
    using SliceStarter = std::function<void(std::uint32_t, std::uint32_t)>;
    /// Tells whether the kernel is running still, was cancelled, or has stopped itself.
    using StopReader = std::function<rules::StopReason()>;

    void execute_with_probes(const Execution& execution, const std::stop_token& stop);
    void execute_with_guards(const Execution& execution, const std::stop_token& stop);
    void start(const LoadedModule& module, const Execution& execution, const Launch& shape);
    /// Runs all blocks that `execution` asks for, in as few slices as it allows. It need not wait for the last.
    void run_blocks(const Execution& execution, const SliceStarter& start_slice, const StopReader& read_stop,
                    const std::stop_token& stop);
    /// Returns false if the kernel has stopped itself.
    bool run_in_slices(const Execution& execution, std::uint64_t first, std::uint64_t end,
                       const SliceStarter& start_slice, const StopReader& read_stop, const std::stop_token& stop);
    void launch_support(const char* name, std::vector<void*> parameters);
    /// Sets the card's stack size for this kernel, and returns the value for `ProbeSetup::stack_bytes`.
    std::uint64_t reserve_stack(const Kernel& kernel);

    std::shared_ptr<Card> card_;
    std::string probes_, counting_probes_;
    LoadedModule support_;
    WeakCache<Kernel, LoadedModule> checking_, counting_;
    WeakCache<Kernel, std::map<std::size_t, LoadedModule>> guarded_;  ///< By the number of buffers.
    WeakCache<Storage, StoragePtr> originals_;
    bool has_deep_stack_ = false;
    std::optional<std::chrono::microseconds> time_limit_;
};

}  // namespace gridlens::device
