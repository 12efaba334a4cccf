#include "gpu/trace/engine.h"

#include "gpu/trace/manners.h"
#include "gpu/trace/race_pair.h"
#include "gpu/trace/recording.h"

namespace gridlens {
namespace {

/// Each costs a run, and nobody reads past the first few.
constexpr std::size_t most_race_pairs = 6;

/// A shadow has no room for both sides' lines, so one more run lists everyone who touches the element.
void find_race_pairs(Engine& engine, Recording& recording, const Arguments& arguments, TraceOptions options,
                     const std::stop_token& stop) {
    const Execution& execution = recording.execution();
    const Launch& launch = execution.launch;
    options.focus = ThreadRange{};
    options.counts_traffic = false;
    for (std::size_t index = 0; index < std::min(recording.trace().races.size(), most_race_pairs); ++index) {
        Race& race = recording.trace().races[index];
        const ThreadRange threads = is_shared(race.memory)
                                        ? launch.block_around(race.first.thread)
                                        : ThreadRange{0, static_cast<std::uint32_t>(launch.threads())};
        Recording watching(engine, execution.kernel, launch, arguments, options, stop, {},
                           Watch{race.region, race.element, threads});
        watching.run();
        find_race_pair(race, watching.watch_records(), *execution.kernel, launch);
    }
}

/// Runs for all parts of the shadows but the first. They keep no maps, and are gone before the run that does.
std::vector<std::vector<rules::RegionTally>> check_later_parts(Engine& engine,
                                                               const std::shared_ptr<const Kernel>& kernel,
                                                               const Launch& launch, const Arguments& arguments,
                                                               TraceOptions options, const std::stop_token& stop,
                                                               const Granules& granules, std::uint32_t parts) {
    options.focus = ThreadRange{};
    options.counts_traffic = false;
    std::vector<std::vector<rules::RegionTally>> tallies;
    for (std::uint32_t part = 1; part < parts; ++part) {
        Recording recording(engine, kernel, launch, arguments, options, stop, {granules, part});
        recording.run();
        tallies.push_back(recording.tallies());
    }
    return tallies;
}

Trace trace_with_shadows(Engine& engine, const std::shared_ptr<const Kernel>& kernel, const Launch& launch,
                         const Arguments& arguments, TraceOptions options, const std::stop_token& stop) {
    options.counts_traffic = options.counts_traffic && engine.kind() == EngineKind::Cpu;
    std::optional<Watch> watch;
    if (options.watch)
        watch = {kernel->buffer_region(options.watch->buffer),
                 options.watch->index,
                 {0, static_cast<std::uint32_t>(launch.threads())}};
    const bool checks_order = options.checks_order && !options.focus;
    Granules granules = checks_order ? Recording::shared_granules(*kernel, arguments.buffers.size()) : Granules{};
    // Shadows only ever get more and finer, so this ends.
    for (std::uint32_t parts = 1;;) {
        const auto later_parts = check_later_parts(engine, kernel, launch, arguments, options, stop, granules, parts);
        Recording recording(engine, kernel, launch, arguments, options, stop, {granules}, watch);
        recording.run(later_parts);
        Trace& trace = recording.trace();
        // A launch that had to be stopped would take as long again, and what it shows of order is only a part.
        if (trace.stop) {
            trace.races.clear();
            trace.split_barrier.reset();
            std::erase_if(trace.faults, [](const Fault& fault) { return fault.kind == rules::UnsetRead; });
        } else if (checks_order) {
            if (Granules needed = recording.needed_granules(); needed != granules) {
                granules = std::move(needed);
                parts = recording.needed_parts();
                continue;
            }
            find_race_pairs(engine, recording, arguments, options, stop);
        }
        return std::move(trace);
    }
}

}  // namespace

Trace trace_launch(Engine& engine, const std::shared_ptr<const Kernel>& kernel, const Launch& launch,
                   const Arguments& arguments, TraceOptions options, const std::stop_token& stop) {
    Trace trace = trace_with_shadows(engine, kernel, launch, arguments, options, stop);
    // Stores that seem to be of one constant may differ in a further digit of its number: see `style_constants`.
    const auto is_excused = [](const Race& race) { return race.idiom != Idiom::None && race.idiom != Idiom::Fence; };
    options.watch.reset();
    options.counts_traffic = false;
    for (std::uint32_t place_value = constant_styles;
         place_value < kernel->constant_count && std::ranges::any_of(trace.races, is_excused);
         place_value *= constant_styles) {
        const auto restyled = std::make_shared<Kernel>(*kernel);
        style_constants(*restyled, place_value);
        for (const Race& found : trace_with_shadows(engine, restyled, launch, arguments, options, stop).races)
            for (Race& known : trace.races)
                if (known.region == found.region && is_excused(known) && !is_excused(found)) known = found;
    }
    return trace;
}

std::shared_ptr<const Traffic> count_traffic(Engine& engine, const std::shared_ptr<const Kernel>& kernel,
                                             const Launch& launch, const Arguments& arguments, TraceOptions options,
                                             const std::stop_token& stop) {
    options.focus = ThreadRange{};
    options.counts_traffic = true;
    Recording recording(engine, kernel, launch, arguments, options, stop);
    recording.run();
    return recording.trace().traffic;
}

}  // namespace gridlens
