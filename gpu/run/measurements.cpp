#include "gpu/run/measurements.h"

#include <algorithm>

#include "gpu/device/experiment_runner.h"
#include "gpu/run/card_tools.h"
#include "gpu/run/runner.h"

namespace gridlens {
namespace {

/// Calls `measure` with the card's timer and the launch. The timer allocates each buffer by itself, so a struct of
/// arrays has to be traced once more as a whole.
template <class Measure>
auto with_timer(Runner& runner, const Outcome& outcome, const std::stop_token& stop, Measure measure) {
    // The launch is known to end, perhaps under a higher limit than the default.
    constexpr std::uint32_t enough_steps = 1U << 31;
    std::optional<Outcome> whole;
    if (std::ranges::any_of(outcome.arguments.buffers, [](const Buffer& each) { return !each.member_of.empty(); }))
        whole = runner.run(outcome.scenario, {.trace = {.max_steps = enough_steps}, .splits_structs = false}, stop);
    const Outcome& timed = whole ? *whole : outcome;
    const auto on_card = [&](CardTools& card) {
        return measure(card.timer, device::CleanLaunch{timed.kernel, timed.arguments, timed.trace.value()});
    };
    return timed.engine == EngineKind::Gpu && !has_any(timed.findings, Severity::Error)
               ? runner.engines().on_card(on_card)
               : std::nullopt;
}

/// Whether the card has the registers for a block. Nothing if the card is gone.
std::optional<bool> can_launch(Engines& engines, const Outcome& outcome, int register_cap) {
    return engines.on_card([&](CardTools& card) {
        return card.timer.can_launch(outcome.kernel, outcome.scenario.launch.block, register_cap);
    });
}

}  // namespace

std::optional<UntimedReason> find_why_untimed(Runner& runner, const Outcome& outcome, const Kernel& traced) {
    if (has_any(outcome.findings, Severity::Error)) return UntimedReason::HasErrors;
    Engines& engines = runner.engines();
    const bool uses_grid = std::ranges::count(traced.globals, grid_barrier_variable, &KernelVariable::name) != 0;
    if (engines.has_card() && (traced.uses_textures || uses_grid || outcome.kernel->uses_heap()))
        return UntimedReason::NeedsDriver;
    if (outcome.engine != EngineKind::Gpu)
        return engines.has_card() && !engines.card_can_run(traced, outcome.scenario.launch)
                   ? UntimedReason::OtherArchitecture
                   : UntimedReason::NoCard;
    // Without the probes, an uninitialised index could fault the card, and a divergent barrier could hang it.
    for (const Finding& finding : outcome.findings)
        if (has_trait(finding.kind(), LeavesResultToChance)) return UntimedReason::Unpredictable;
    if (outcome.kernel->optimised->prints) return UntimedReason::Prints;
    // A timed run puts the buffers at other addresses, and a program's variables may hold such addresses.
    if (const auto& recorded = outcome.scenario.recorded;
        recorded && (recorded->holds_addresses || !recorded->variables.empty()))
        return UntimedReason::NeedsProgram;
    if (outcome.build == BuildChoice::Debug) return UntimedReason::OtherBuild;
    // The code is timed as this card assembles it, which may take more registers than the target or its cap gives.
    if (can_launch(engines, outcome, 0) == false) return UntimedReason::TooManyRegisters;
    return std::nullopt;
}

std::optional<Timing> time_launch(Runner& runner, const Outcome& outcome, HostMemory memory,
                                  const std::stop_token& stop) {
    if (outcome.untimed) return std::nullopt;
    return with_timer(runner, outcome, stop,
                      [&](auto& timer, const auto& launch) { return timer.time(launch, memory, stop); });
}

std::optional<Measurement> time_kernel(Runner& runner, const Outcome& outcome, int register_cap,
                                       const std::stop_token& stop) {
    // A launch that needs too many registers can still be timed, because `register_cap` may make it fit.
    if (outcome.untimed && outcome.untimed != UntimedReason::TooManyRegisters) return std::nullopt;
    if (can_launch(runner.engines(), outcome, register_cap) != true) return std::nullopt;
    return with_timer(runner, outcome, stop,
                      [&](auto& timer, const auto& launch) { return timer.time_kernel(launch, register_cap, stop); });
}

std::optional<Schedule> record_schedule(Runner& runner, const Outcome& outcome) {
    if (outcome.untimed || outcome.scenario.launch.grid.count() > most_scheduled_blocks) return std::nullopt;
    return with_timer(runner, outcome, {},
                      [](auto& timer, const auto& launch) { return timer.record_schedule(launch); });
}

std::optional<Timeline> record_timeline(Runner& runner, const Outcome& outcome, const std::stop_token& stop) {
    if (outcome.untimed) return std::nullopt;
    return with_timer(runner, outcome, stop,
                      [&](auto& timer, const auto& launch) { return timer.record_timeline(launch, stop); });
}

std::optional<ExperimentResults> run_experiment(Runner& runner, Experiment experiment, const std::stop_token& stop) {
    Engines& engines = runner.engines();
    const std::shared_ptr<device::Card> opened = engines.status().card;
    return engines.on_card([&](CardTools& card) {
        if (!card.experiments)
            card.experiments.emplace(opened,
                                     device::compile_embedded_file(runner.compiler(), "gpu/device/experiments.cu",
                                                                   engines.architecture_for_card()));
        return device::run_experiment(opened, *card.experiments, experiment, stop);
    });
}

}  // namespace gridlens
