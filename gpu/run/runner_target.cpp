// The part of `Runner` that knows the architecture: which one is used, and what it allows a launch.
#include <algorithm>
#include <cstdlib>
#include <utility>

#include "gpu/compile/compiled_kernel.h"
#include "gpu/run/runner.h"
#include "gpu/run/runner_gpu.h"

namespace gridlens {

int Runner::architecture_for_card() {
    const std::vector<int>& known = toolkit().architectures;
    return *std::prev(std::ranges::upper_bound(known, status_.info->architecture));
}

int Runner::architecture() {
    int chosen = target_.architecture;
    if (const char* usual = std::getenv("GRIDLENS_COMPUTE"); chosen == 0 && usual != nullptr)
        chosen = static_cast<int>(std::strtol(usual, nullptr, 10));
    if (!status().card) return chosen > 0 ? limits_of(chosen).architecture : default_architecture;
    // A card can be newer than the toolkit.
    return chosen > 0 && chosen != status_.info->architecture ? limits_of(chosen).architecture
                                                              : architecture_for_card();
}

std::vector<SmLimits> Runner::architectures() {
    std::vector<SmLimits> all;
    if (status().card) {
        all.push_back(status_.info->sm);
        all.back().architecture = architecture_for_card();
    }
    for (const Architecture& known : known_architectures())
        if (std::ranges::count(toolkit().architectures, known.limits.architecture) != 0 &&
            std::ranges::count(all, known.limits.architecture, &SmLimits::architecture) == 0)
            all.push_back(known.limits);
    std::ranges::sort(all, {}, &SmLimits::architecture);
    return all;
}

SmLimits Runner::limits_of(int architecture) {
    const std::vector<SmLimits> known = architectures();
    const auto sm = std::ranges::find(known, architecture, &SmLimits::architecture);
    if (sm == known.end()) {
        std::string names;
        for (const SmLimits& each : known)
            names += (names.empty() ? "" : ", ") + format_architecture(each.architecture);
        throw Error(Problem::UnknownArchitecture, {format_architecture(architecture), names});
    }
    return *sm;
}

std::optional<BrokenLimit> Runner::check_limits(const Outcome& outcome, const Kernel& kernel,
                                                const std::stop_token& stop) {
    const Scenario& scenario = outcome.scenario;
    const SmLimits sm = limits_of(outcome.architecture);
    KernelLimits limits = kernel.limits();
    // Host code that is not run is taken to opt in to all that it needs.
    const auto most = static_cast<std::uint32_t>(sm.most_block_shared_bytes());
    const std::uint32_t most_dynamic = most - std::min(most, limits.static_shared_bytes);
    if (scenario.recorded && scenario.recorded->shared_limit)
        limits.opted_shared_bytes = std::min(*scenario.recorded->shared_limit, most_dynamic);
    else if (!scenario.recorded && scenario.source.mentions("cudaFuncAttributeMaxDynamicSharedMemorySize"))
        limits.opted_shared_bytes = most_dynamic;
    if (const auto broken = find_broken_limit(scenario.launch, limits)) return broken;

    // Most blocks fit with any number of registers, which spares them the wait for the assembler.
    const std::uint64_t threads = scenario.launch.block.count();
    const auto fits = [&](int registers) { return std::cmp_less_equal(threads, sm.most_block_threads(registers)); };
    if (fits(most_thread_registers)) return std::nullopt;
    const std::optional<Resources> used = resources(outcome.kernel, {outcome.architecture, target_.register_cap}, stop);
    const int registers = used ? static_cast<int>(used->registers) : 0;
    if (fits(registers)) return std::nullopt;
    return BrokenLimit{LaunchLimit::Registers, 0, threads, static_cast<std::uint64_t>(sm.most_block_threads(registers)),
                       used->registers};
}

void Runner::limit_stack(const Outcome& outcome, TraceOptions& options, const std::stop_token& stop) {
    const Scenario& scenario = outcome.scenario;
    const std::optional<std::uint32_t> given = scenario.recorded ? scenario.recorded->stack_limit : std::nullopt;
    if (!given && scenario.source.mentions("cudaLimitStackSize")) return;
    std::optional<Resources> used = resources(outcome.kernel, {outcome.architecture, target_.register_cap}, stop);
    if (!used) return;
    options.stack_limit = given.value_or(usual_stack_bytes);
    for (const KernelFunction& function : outcome.kernel->optimised->functions)
        options.stack_frames.push_back(used->call_frames[function.code.name]);
}

bool Runner::card_can_run(const Kernel& kernel, const Launch& launch) const {
    const CardInfo& card = *status_.info;
    return kernel.architecture <= card.architecture &&
           std::cmp_less_equal(kernel.static_shared_bytes + launch.shared_bytes, card.sm.most_block_shared_bytes());
}

}  // namespace gridlens
