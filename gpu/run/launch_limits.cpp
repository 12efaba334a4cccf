#include "gpu/run/launch_limits.h"

#include <algorithm>
#include <utility>

#include "gpu/analysis/occupancy.h"
#include "gpu/emulator/block_scheduler.h"
#include "gpu/run/runner.h"

namespace gridlens {
namespace {

/// All blocks of a cooperative launch must run at once. Without a card, the limit is that of the largest ones.
std::optional<BrokenLimit> check_cooperative_grid(Runner& runner, const Outcome& outcome, const SmLimits& sm,
                                                  const std::stop_token& stop) {
    const Launch& launch = outcome.scenario.launch;
    const std::optional<KernelResources> used =
        runner.kernels().resources(outcome.kernel, {outcome.architecture, runner.target().register_cap()}, stop);
    const std::optional<Occupancy> occupancy = find_occupancy(sm, used.value_or(KernelResources()), launch);
    if (!occupancy || occupancy->blocks == 0) return std::nullopt;
    const std::uint64_t sms = runner.engines().has_card() ? runner.engines().status().info->multiprocessors
                                                          : emulator::modelled_multiprocessors;
    const std::uint64_t most = sms * occupancy->blocks;
    if (launch.grid.count() <= most) return std::nullopt;
    return BrokenLimit{LaunchLimit::CooperativeBlocks, 0, launch.grid.count(), most};
}

}  // namespace

std::optional<BrokenLimit> check_limits(Runner& runner, const Outcome& outcome, const Kernel& kernel,
                                        const std::stop_token& stop) {
    const Scenario& scenario = outcome.scenario;
    const SmLimits sm = runner.target().limits_of(outcome.architecture);
    KernelLimits limits = kernel.limits();
    // If host code that we do not run mentions the opt-in for more shared memory, assume that it asks for the maximum.
    const auto most = static_cast<std::uint32_t>(sm.most_block_shared_bytes());
    const std::uint32_t most_dynamic = most - std::min(most, limits.static_shared_bytes);
    if (scenario.recorded && scenario.recorded->shared_limit)
        limits.opted_shared_bytes = std::min(*scenario.recorded->shared_limit, most_dynamic);
    else if (!scenario.recorded && scenario.source.mentions("cudaFuncAttributeMaxDynamicSharedMemorySize"))
        limits.opted_shared_bytes = most_dynamic;
    if (const auto broken = find_broken_limit(scenario.launch, limits)) return broken;
    if (const auto broken = kernel.syncs_grid ? check_cooperative_grid(runner, outcome, sm, stop) : std::nullopt)
        return broken;

    // Most blocks fit however many registers a thread uses, and then there is no need to wait for the assembler.
    const std::uint64_t threads = scenario.launch.block.count();
    const auto fits = [&](int registers) { return std::cmp_less_equal(threads, sm.most_block_threads(registers)); };
    if (fits(most_thread_registers)) return std::nullopt;
    const std::optional<KernelResources> used =
        runner.kernels().resources(outcome.kernel, {outcome.architecture, runner.target().register_cap()}, stop);
    const int registers = used ? static_cast<int>(used->registers) : 0;
    if (fits(registers)) return std::nullopt;
    return BrokenLimit{LaunchLimit::Registers, 0, threads, static_cast<std::uint64_t>(sm.most_block_threads(registers)),
                       used->registers};
}

void limit_stack(Runner& runner, const Outcome& outcome, TraceOptions& options, const std::stop_token& stop) {
    const Scenario& scenario = outcome.scenario;
    const std::optional<std::uint32_t> given = scenario.recorded ? scenario.recorded->stack_limit : std::nullopt;
    if (!given && scenario.source.mentions("cudaLimitStackSize")) return;
    std::optional<KernelResources> used =
        runner.kernels().resources(outcome.kernel, {outcome.architecture, runner.target().register_cap()}, stop);
    if (!used) return;
    options.stack_limit = given.value_or(usual_stack_bytes);
    for (const KernelFunction& function : outcome.kernel->optimised->functions)
        options.stack_frames.push_back(used->call_frames[function.code.name]);
}

}  // namespace gridlens
