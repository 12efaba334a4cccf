#pragma once

#include <functional>

#include "gpu/compile/compiler.h"
#include "gpu/emulator/cpu_engine.h"
#include "gpu/run/engine_status.h"
#include "gpu/trace/bound_launch.h"

namespace gridlens {

struct CardTools;

/// Holds both engines, chooses one for each launch, and goes on with the CPU engine if the card fails.
class Engines {
public:
    Engines(EngineChoice choice, compile::Compiler& compiler);
    ~Engines();
    Engines(const Engines&) = delete;
    Engines& operator=(const Engines&) = delete;

    /// Opens the card at the first call. With `EngineChoice::Gpu` it throws if there is none.
    const EngineStatus& status();
    [[nodiscard]] EngineChoice choice() const { return choice_; }
    /// Unlike `status`, this never tries to open a card.
    [[nodiscard]] bool has_card() const { return card_ != nullptr; }
    /// How much of the running launch is done, where the engine can tell. Safe from any thread.
    [[nodiscard]] std::optional<double> progress() const { return cpu_.progress(); }

    // The newest architecture that the toolkit compiles for and the card runs. This and `card_can_run` need a card.
    int architecture_for_card();
    [[nodiscard]] bool card_can_run(const Kernel& kernel, const Launch& launch) const;

    /// `kernel` is the optimised or the `-G` build of `bound`. `on_cpu` forces the CPU engine.
    Trace trace(const std::shared_ptr<const Kernel>& kernel, const BoundLaunch& bound, const TraceOptions& options,
                bool on_cpu, const std::stop_token& stop);
    /// Counts the memory traffic of a launch that was traced on the card. That takes a second run, whereas the CPU
    /// engine counts while it traces.
    std::shared_ptr<const Traffic> count_traffic_on_card(const BoundLaunch& bound, const TraceOptions& options,
                                                         const std::stop_token& stop);

    /// Returns the result of `work`, or nothing if there is no card or the card fails during the call.
    template <class Work>
    auto on_card(Work work) -> std::optional<std::invoke_result_t<Work, CardTools&>> {
        if (!card_) return std::nullopt;
        try {
            return work(*card_);
        } catch (const Error& error) {
            recover_from(error);
        }
        return std::nullopt;
    }

private:
    void open_card();
    Trace run_untraced_on_cpu(const std::shared_ptr<const Kernel>& kernel, const BoundLaunch& bound,
                              TraceOptions options, const std::stop_token& stop);
    void order_printed_text(Trace& traced, const std::shared_ptr<const Kernel>& kernel, const BoundLaunch& bound,
                            TraceOptions options, const std::stop_token& stop);
    /// Returns if the CPU engine may take over: after a launch that takes too long on the card, or
    /// after a failure of the card unless the user insisted on it. Otherwise throws `error`.
    void recover_from(const Error& error);

    EngineChoice choice_;
    compile::Compiler& compiler_;
    emulator::CpuEngine cpu_;
    std::unique_ptr<CardTools> card_;
    EngineStatus status_;
    bool looked_for_card_ = false;
};

}  // namespace gridlens
