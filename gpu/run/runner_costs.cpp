#include <algorithm>

#include "gpu/device/laboratory.h"
#include "gpu/run/runner_gpu.h"

// The part of `Runner` that says what a traced launch costs.
namespace gridlens {
namespace {

device::CleanLaunch as_clean(const Outcome& outcome) {
    return {outcome.kernel, outcome.arguments, outcome.trace.value()};
}

}  // namespace

template <class Work>
auto Runner::on_card(Work work) -> std::optional<decltype(work())> {
    if (!gpu_) return std::nullopt;
    try {
        return work();
    } catch (const Error& error) {
        recover_from(error);
    }
    return std::nullopt;
}

std::optional<Resources> Runner::resources(const std::shared_ptr<const CompiledKernel>& kernel, Target target,
                                           const std::stop_token& stop) {
    auto& by_target = resources_.get(kernel, [] { return std::map<std::pair<int, int>, std::optional<Resources>>(); });
    const std::pair key(target.architecture, target.register_cap);
    if (by_target.contains(key)) return by_target[key];
    try {
        Resources found = find_resources(compiler_, *kernel, target, stop);
        // What is timed was assembled by the driver, which may be newer than the toolkit.
        if (gpu_ && target.architecture == status_.info->architecture)
            found.registers =
                on_card([&] { return gpu_->timer.registers(kernel, target.register_cap); }).value_or(found.registers);
        by_target[key] = found;
    } catch (const Error& error) {
        if (error.problem() != Problem::CompileFailed && error.problem() != Problem::CompilerStopped) throw;
    }
    return by_target[key];
}

std::shared_ptr<const Traffic> Runner::count_after_card(const Outcome& outcome, const TraceOptions& options,
                                                        const std::stop_token& stop) {
    const std::shared_ptr<const Kernel>& kernel = outcome.kernel->optimised;
    const auto on = [&](Engine& engine) {
        return count_traffic(engine, kernel, outcome.scenario.launch, outcome.arguments, outcome.with_limits(options),
                             stop);
    };
    std::shared_ptr<const Traffic> counted = on_card([&] { return on(gpu_->engine); }).value_or(nullptr);
    if (!counted || (!kernel->can_spin && !kernel->can_deadlock)) return counted;
    // Where lanes could wait for each other, the card lets them drift apart, and differently with probes than without.
    constexpr std::uint64_t most_recounted_lines = std::uint64_t{1} << 27;
    std::uint64_t lines = 0;
    for (const LineActivity& line : counted->lines) lines += line.lanes;
    try {
        if (auto exact = lines <= most_recounted_lines ? on(cpu_) : nullptr) return exact;
    } catch (const Error& error) {
        if (error.problem() != Problem::UnsupportedInstruction) throw;
    }
    return counted;
}

Profile Runner::profile(const Outcome& outcome, const TraceOptions& options, const std::stop_token& stop) {
    const SmLimits sm = limits_of(outcome.architecture);
    const Target target{outcome.architecture, target_.register_cap};
    Profile profile{{}, target, resources(outcome.kernel, target, stop), {}, {}};
    if (!outcome.trace) return profile;
    const Launch& launch = outcome.scenario.launch;
    if (profile.resources) profile.occupancy = find_occupancy(sm, *profile.resources, launch);
    profile.traffic = outcome.trace->traffic;
    if (outcome.engine == EngineKind::Gpu && outcome.build != BuildChoice::AsWritten && !outcome.trace->stop)
        profile.traffic = count_after_card(outcome, options, stop);
    if (!has_any(outcome.findings, Severity::Error))
        profile.hints =
            find_hints(*outcome.trace, profile.traffic.get(), profile.resources ? &*profile.resources : nullptr);
    return profile;
}

std::optional<Timing> Runner::time(const Outcome& outcome, HostMemory memory, const std::stop_token& stop) {
    if (outcome.untimed) return std::nullopt;
    return on_card([&] { return gpu_->timer.time(as_clean(outcome), memory, stop); });
}

std::optional<Measurement> Runner::time_kernel(const Outcome& outcome, int register_cap, const std::stop_token& stop) {
    // A cap is what lets a block that needs too many registers launch at all.
    if (outcome.untimed && outcome.untimed != Untimed::TooManyRegisters) return std::nullopt;
    if (on_card([&] { return gpu_->timer.can_launch(outcome.kernel, outcome.scenario.launch.block, register_cap); }) !=
        true)
        return std::nullopt;
    return on_card([&] { return gpu_->timer.time_kernel(as_clean(outcome), register_cap, stop); });
}

std::optional<Schedule> Runner::record_schedule(const Outcome& outcome) {
    if (outcome.untimed || outcome.scenario.launch.grid.count() > most_scheduled_blocks) return std::nullopt;
    return on_card([&] { return gpu_->timer.record_schedule(as_clean(outcome)); });
}

std::optional<Timeline> Runner::record_timeline(const Outcome& outcome, const std::stop_token& stop) {
    if (outcome.untimed) return std::nullopt;
    return on_card([&] { return gpu_->timer.record_timeline(as_clean(outcome), stop); });
}

std::optional<Trials> Runner::run_experiment(Experiment experiment, const std::stop_token& stop) {
    status();
    return on_card([&] {
        if (!gpu_->experiments)
            gpu_->experiments.emplace(status_.card, device::compile_own_file(compiler_, "gpu/device/experiments.cu",
                                                                             architecture_for_card()));
        return device::run_experiment(status_.card, *gpu_->experiments, experiment, stop);
    });
}

}  // namespace gridlens
