#include "gpu/run/corner_run.h"

#include "gpu/run/launch_limits.h"
#include "gpu/run/runner.h"
#include "gpu/run/texture_binding.h"

namespace gridlens {

Outcome run_corners(Runner& runner, const Scenario& scenario, BuildChoice build,
                    std::uint64_t most_instructions_per_block, const std::stop_token& stop) {
    Outcome outcome = runner.prepare(scenario, stop);
    outcome.engine = EngineKind::Cpu;
    outcome.build = build;
    Scenario without_data = scenario;
    for (auto& [name, spec] : without_data.buffers) spec = {{}, Fill::Zeros};
    outcome.arguments = runner.binder().bind(without_data, *outcome.kernel, stop);
    for (Buffer& buffer : outcome.arguments.buffers) {
        if (buffer.is_indirect) continue;
        buffer.shape = scenario.buffers.at(buffer.name).shape;
        // A buffer starts in the middle of its window on the address map, and needs room beyond its end.
        const std::uint64_t most = (std::uint64_t{1} << (rules::window_bits - 2)) / buffer.type.bytes;
        if (buffer.shape.count() > most) throw Error(ErrorKind::TooManyElements, {buffer.name, std::to_string(most)});
    }
    bind_textures(outcome.arguments, scenario, outcome.signature);
    if (const auto broken = check_limits(runner, outcome, *outcome.kernel->optimised, stop)) {
        outcome.findings = {{*broken}};
        return outcome;
    }
    const std::shared_ptr<const Kernel> debug =
        build != BuildChoice::Optimised ? outcome.kernel->debug_build_if_any() : nullptr;
    outcome.corners = replay::check_corner_blocks(outcome, debug ? debug : outcome.kernel->optimised,
                                                  most_instructions_per_block, stop);
    for (const replay::CornerFault& fault : outcome.corners->faults) outcome.findings.push_back({fault});
    return outcome;
}

}  // namespace gridlens
