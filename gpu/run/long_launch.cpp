#include "gpu/run/long_launch.h"

#include <algorithm>

namespace gridlens {
namespace {

std::optional<Trace> run_with_guards(const CardRun& run, TraceOptions options, std::chrono::milliseconds time_limit) {
    options.only_guards = true;
    options.focus = ThreadRange{};
    options.patience = time_limit;
    try {
        return run(options);
    } catch (const GuardsGaveUp&) {
        return std::nullopt;
    }
}

bool has_only_good_accesses(const Trace& trace) {
    return !trace.stop && !trace.trapped && !trace.divergent_barrier &&
           std::ranges::all_of(trace.faults, [](const Fault& each) { return each.kind == rules::UninitialisedRead; });
}

std::optional<Trace> trace_sample(const CardRun& run, const Launch& launch, TraceOptions options,
                                  std::uint64_t finished_blocks) {
    // A block that the sample missed may never end. The probes would have taken this long for all, and can tell.
    const auto time_with_probes = options.patience * (launch.grid.count() / finished_blocks);
    options.patience = {};
    std::optional<Trace> whole = run_with_guards(run, options, time_with_probes);
    if (!whole) return std::nullopt;
    options.end_blocks = static_cast<std::uint32_t>(std::max<std::uint64_t>(finished_blocks / 8, 1));
    Trace sample = run(options);
    if (!has_only_good_accesses(sample)) return std::nullopt;
    sample.written_variables = std::move(whole->written_variables);
    for (std::size_t index = 0; index < sample.buffers.size(); ++index) {
        if (!whole->buffers[index].is_written_under_guards) continue;
        sample.buffers[index].is_written_under_guards = true;
        sample.buffers[index].after = whole->buffers[index].after;
    }
    return sample;
}

}  // namespace

Trace trace_on_card(const CardRun& run, const Launch& launch, TraceOptions options) {
    if (options.is_known_to_end) {
        options.patience = {};
        if (std::optional<Trace> guarded = run_with_guards(run, options, {})) return std::move(*guarded);
    }
    try {
        return run(options);
    } catch (const LaunchTakesLong& taking) {
        if (std::optional<Trace> sample = trace_sample(run, launch, options, taking.finished_blocks))
            return std::move(*sample);
    }
    options.patience = {};
    return run(options);
}

}  // namespace gridlens
