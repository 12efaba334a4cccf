#pragma once

#include <atomic>

#include "gpu/model/weak_cache.h"
#include "gpu/platform/system.h"
#include "gpu/trace/engine.h"

namespace gridlens::emulator {

struct DecodedKernel;

/// The engine that needs no card. It decodes a kernel once (`decoder.h`), spreads the blocks over the cores
/// (`block_scheduler.h`), and interprets each warp's 32 lanes together (`warp.h`).
class CpuEngine : public Engine {
public:
    explicit CpuEngine(unsigned cores = platform::available_cores()) : cores_(cores) {}

    [[nodiscard]] EngineKind kind() const override { return EngineKind::Cpu; }
    [[nodiscard]] bool makes_lazy_copies() const override { return true; }
    StoragePtr allocate(std::size_t size, std::span<const std::byte> initial) override;
    StoragePtr original(const StoragePtr& data) override;
    StoragePtr copy(const Storage& from, const std::stop_token& stop) override;
    void execute(const Execution& execution, const std::stop_token& stop) override;
    std::vector<rules::BufferSummary> summarise(std::span<const rules::SummaryJob> jobs,
                                                const std::stop_token& stop) override;

    /// The share of the running launch's blocks that have finished. Safe from any thread.
    [[nodiscard]] std::optional<double> progress() const;

private:
    unsigned cores_;
    WeakCache<Kernel, std::shared_ptr<const DecodedKernel>> decoded_kernels_;
    std::atomic<std::uint64_t> finished_blocks_ = 0, blocks_ = 0;
};

}  // namespace gridlens::emulator
