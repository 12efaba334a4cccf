#pragma once

#include <atomic>

#include "gpu/model/weak_cache.h"
#include "gpu/trace/engine.h"

namespace gridlens::emulator {

struct Program;

/// Interprets a kernel's PTX, with the blocks spread over the cores.
class CpuEngine : public Engine {
public:
    explicit CpuEngine(unsigned cores = available_cores()) : cores_(cores) {}

    static unsigned available_cores();

    [[nodiscard]] EngineKind kind() const override { return EngineKind::Cpu; }
    StoragePtr allocate(std::size_t size, std::span<const std::byte> initial) override;
    StoragePtr original(const std::shared_ptr<const Bytes>& data) override;
    StoragePtr copy(const Storage& from, const std::stop_token& stop) override;
    void execute(const Execution& execution, const std::stop_token& stop) override;
    std::vector<rules::BufferSummary> summarise(std::span<const rules::SummaryJob> jobs,
                                                const std::stop_token& stop) override;

    /// The share of the running launch's blocks that have finished. Safe from any thread.
    [[nodiscard]] std::optional<double> progress() const;

private:
    unsigned cores_;
    WeakCache<Kernel, std::shared_ptr<const Program>> programs_;
    std::atomic<std::uint64_t> finished_blocks_ = 0, blocks_ = 0;
};

}  // namespace gridlens::emulator
