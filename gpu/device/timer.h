#pragma once

#include "gpu/compile/compiled_kernel.h"
#include "gpu/device/gpu_engine.h"
#include "gpu/device/timing.h"

namespace gridlens::device {

/// Times a kernel as compiled, with no probes. Only a launch whose trace showed no error may come here.
class Timer {
public:
    explicit Timer(GpuEngine& engine);

    /// Whether the card has the registers for a block of the kernel as compiled.
    bool can_launch(const std::shared_ptr<const CompiledKernel>& kernel, Dim3 block);
    Timing time(const std::shared_ptr<const CompiledKernel>& kernel, const Arguments& arguments, const Trace& trace,
                HostMemory memory, const std::stop_token& stop);

private:
    const LoadedModule& load(const std::shared_ptr<const CompiledKernel>& kernel);
    TransferTime time_transfer(const Trace& trace, Direction direction, HostMemory memory, const std::stop_token& stop);
    std::byte* host_memory(HostMemory memory, std::size_t bytes);
    /// Microseconds on the card for what `queue` puts on the work stream.
    double time_on_card(const std::function<void()>& queue);

    GpuEngine& engine_;
    std::shared_ptr<Card> card_;
    WeakCache<CompiledKernel, LoadedModule> modules_;
    std::shared_ptr<CUevent_st> start_, end_;
    Bytes pageable_;
    std::shared_ptr<void> pinned_;
    std::size_t pinned_bytes_ = 0;
};

}  // namespace gridlens::device
