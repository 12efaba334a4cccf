#pragma once

#include "gpu/device/gpu_engine.h"
#include "gpu/device/handles.h"
#include "gpu/device/schedule.h"
#include "gpu/device/timeline.h"
#include "gpu/device/timing.h"
#include "gpu/lower/compiled_kernel.h"

namespace gridlens::device {

/// A launch whose trace showed no error. Only such a launch may run without probes, because nothing checks its accesses
/// then.
struct CleanLaunch {
    const std::shared_ptr<const CompiledKernel>& kernel;
    const Arguments& arguments;
    const Trace& trace;
};

/// Times a kernel as compiled, with no probes.
///
/// A small kernel takes a few microseconds, which is about what launching it or recording an event costs. So the timer
/// queues a batch of launches between two events, and divides the time by their number. Meanwhile a spinning kernel
/// holds the stream back until the whole batch is queued, so that the card never waits for the host within the timed
/// span. Each launch starts from the original data (`RepeatableLaunch`), and the result is the median of several
/// batches (`measure`).
class Timer {
public:
    explicit Timer(GpuEngine& engine);

    /// Whether the card has the registers for a block of the kernel as compiled.
    bool can_launch(const std::shared_ptr<const CompiledKernel>& kernel, Dim3 block, int register_cap = 0);
    /// The registers for each thread, as the driver has assembled the kernel.
    std::uint32_t registers(const std::shared_ptr<const CompiledKernel>& kernel, int register_cap);

    Measurement time_kernel(const CleanLaunch& clean, int register_cap, const std::stop_token& stop);
    Timing time(const CleanLaunch& clean, HostMemory memory, const std::stop_token& stop);
    Schedule record_schedule(const CleanLaunch& clean);
    Timeline record_timeline(const CleanLaunch& clean, const std::stop_token& stop);

private:
    const LoadedModule& load(const std::shared_ptr<const CompiledKernel>& kernel, int register_cap = 0);
    int attribute(const std::shared_ptr<const CompiledKernel>& kernel, int register_cap, CUfunction_attribute which);
    TransferTime time_transfer(const Trace& trace, Direction direction, HostMemory memory, const std::stop_token& stop);
    std::byte* host_memory(HostMemory memory, std::size_t bytes);
    /// Microseconds on the card for what `queue` puts on the work stream.
    double time_on_card(const std::function<void()>& queue);

    GpuEngine& engine_;
    std::shared_ptr<Card> card_;
    WeakCache<CompiledKernel, std::map<int, LoadedModule>> modules_;  ///< By register cap.
    WeakCache<CompiledKernel, LoadedModule> clocked_;
    Event start_, end_;
    Bytes pageable_;
    std::shared_ptr<std::byte> pinned_;
    std::size_t pinned_bytes_ = 0;
};

}  // namespace gridlens::device
