#include "gpu/run/profile.h"

#include "gpu/run/runner.h"

namespace gridlens {

Profile profile_launch(Runner& runner, const Outcome& outcome, const TraceOptions& options,
                       const std::stop_token& stop) {
    const SmLimits sm = runner.target().limits_of(outcome.architecture);
    const BuildTarget target{outcome.architecture, runner.target().register_cap()};
    Profile profile{{}, target, runner.kernels().resources(outcome.kernel, target, stop), {}, {}};
    if (!outcome.trace) return profile;
    const Launch& launch = outcome.scenario.launch;
    if (profile.resources) profile.occupancy = find_occupancy(sm, *profile.resources, launch);
    profile.traffic = outcome.trace->traffic;
    if (outcome.engine == EngineKind::Gpu && outcome.build != BuildChoice::Debug && !outcome.trace->stop) {
        TraceOptions counting = options;
        counting.patience = {};
        counting.end_blocks = outcome.trace->sampled_blocks.value_or(0) / 2;
        profile.traffic = runner.engines().count_traffic_on_card(outcome, counting, stop);
    }
    if (!has_any(outcome.findings, Severity::Error))
        profile.hints =
            find_hints(*outcome.trace, profile.traffic.get(), profile.resources ? &*profile.resources : nullptr);
    // A sample shows the patterns for the hints, but its totals are not the launch's.
    if (outcome.trace->sampled_blocks) profile.traffic.reset();
    // Textures have a cache that is made for scattered reads, and arrays a layout of their own.
    for (const Parameter& parameter : outcome.signature)
        if (parameter.is_texture)
            std::erase_if(profile.hints, [&](const Hint& hint) { return hint.access.name == parameter.name; });
    return profile;
}

}  // namespace gridlens
