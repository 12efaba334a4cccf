#pragma once

#include "gpu/emulator/program.h"
#include "gpu/model/weak_cache.h"
#include "gpu/trace/engine.h"

namespace gridlens::emulator {

/// Interprets a kernel's PTX, with the blocks spread over the cores.
class CpuEngine : public Engine {
public:
    explicit CpuEngine(unsigned cores = available_cores()) : cores_(cores) {}

    static unsigned available_cores();

    [[nodiscard]] EngineKind kind() const override { return EngineKind::Cpu; }
    StoragePtr allocate(std::size_t size, std::span<const std::byte> initial) override;
    StoragePtr original(const std::shared_ptr<const Bytes>& data) override;
    StoragePtr copy(const Storage& from) override;
    void execute(const Execution& execution, const std::stop_token& stop) override;
    rules::BufferSummary summarise(const rules::SummaryJob& job) override;
    std::uint32_t count_bits(const Storage& words) override;

private:
    unsigned cores_;
    WeakCache<Kernel, Program> programs_;
};

}  // namespace gridlens::emulator
