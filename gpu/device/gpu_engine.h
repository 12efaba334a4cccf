#pragma once

#include "gpu/device/loaded_module.h"
#include "gpu/device/own_code.h"
#include "gpu/model/weak_cache.h"
#include "gpu/trace/engine.h"

namespace gridlens::device {

struct ProbeSetup;

/// Runs a kernel on the card, with a probe before each access.
class GpuEngine : public Engine {
public:
    GpuEngine(std::shared_ptr<Card> card, OwnCode code);

    [[nodiscard]] EngineKind kind() const override { return EngineKind::Gpu; }
    StoragePtr allocate(std::size_t size, std::span<const std::byte> initial) override;
    StoragePtr original(const std::shared_ptr<const Bytes>& data) override;
    StoragePtr copy(const Storage& from, const std::stop_token& stop) override;
    void execute(const Execution& execution, const std::stop_token& stop) override;
    std::vector<rules::BufferSummary> summarise(std::span<const rules::SummaryJob> jobs,
                                                const std::stop_token& stop) override;

    [[nodiscard]] const std::shared_ptr<Card>& card() const { return card_; }
    /// Keeps each kernel that a trace starts below that time, as on a card that drives a display. A launch with a
    /// block that takes longer by itself then throws `Problem::TooLongForDisplay`.
    void limit_kernel_time(std::chrono::microseconds limit) { time_limit_ = limit; }
    [[nodiscard]] CUfunction blocker() const { return support_.function("wait_for_gate"); }

private:
    void start(const LoadedModule& module, const Execution& execution, const Launch& shape, const ProbeSetup& setup);
    void run_in_slices(const LoadedModule& module, const Execution& execution, const Launch& shape, ProbeSetup setup,
                       const std::stop_token& stop);
    void launch_support(const char* name, std::vector<void*> parameters);
    /// Returns `ProbeSetup::stack_bytes`.
    std::uint64_t reserve_stack(const Kernel& kernel);

    std::shared_ptr<Card> card_;
    std::string probes_, counting_probes_;
    LoadedModule support_;
    WeakCache<Kernel, LoadedModule> checking_, counting_;
    WeakCache<Bytes, StoragePtr> originals_;
    bool has_deep_stack_ = false;
    std::optional<std::chrono::microseconds> time_limit_;
};

}  // namespace gridlens::device
