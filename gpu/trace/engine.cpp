#include "gpu/trace/engine.h"

#include "gpu/lower/access_classifier.h"
#include "gpu/trace/race_pair.h"
#include "gpu/trace/trace_run.h"

namespace gridlens {
namespace {

// One trace can take several runs of the launch, each from the original data. Shadows (`gpu/rules/races.h`) take 16
// bytes for each granule, and most kernels have no races, so only the runs that need them pay for them:
//   1. The first run makes the owner maps, and shadows only shared memory. For most kernels it is the only run.
//   2. If the maps show two threads on a written element of a buffer, or a `__device__` variable was written, the
//      launch runs again with shadows for that region, unless all its accesses were device-wide atomics. It also runs
//      again if some access was smaller than a granule. Fine shadows are split over several runs; see `ShadowPlan`.
//   3. For each raced region, a run logs the accesses to one raced element, to find both sides of the race.
//   4. If a race looks benign and the kernel stores many different constants, all this is repeated to tell the
//      constants apart; see `classify_constants`.
// For a large launch on the CPU engine, a trial of the first block may come first, and show which shadows are needed.

/// Finding both sides of a race costs a run, and nobody reads past the first few races.
constexpr std::size_t most_race_pairs = 6;

/// Finds both sides of each race. A shadow has no room for source lines, so one more run logs every access to the raced
/// element.
void find_race_pairs(Engine& engine, TraceRun& run, const Arguments& arguments, TraceOptions options,
                     const std::stop_token& stop) {
    const Execution& execution = run.execution();
    const Launch& launch = execution.launch;
    options.focus = ThreadRange{};
    options.counts_traffic = false;
    for (std::size_t index = 0; index < std::min(run.trace().races.size(), most_race_pairs); ++index) {
        Race& race = run.trace().races[index];
        const ThreadRange threads = is_shared(race.memory)
                                        ? launch.block_around(race.first.thread)
                                        : ThreadRange{0, static_cast<std::uint32_t>(launch.threads())};
        TraceRun watch_run(engine, execution.kernel, launch, arguments, options, stop, {},
                           Watch{race.region, race.element, threads});
        watch_run.run();
        find_race_pair(race, watch_run.watch_records(), *execution.kernel, launch);
    }
}

/// Runs the launch once for each part of the shadows except the first, and returns the tallies. These runs make no
/// owner maps, and their memory is freed before the main run allocates its own.
std::vector<std::vector<rules::RegionTally>> check_later_parts(Engine& engine,
                                                               const std::shared_ptr<const Kernel>& kernel,
                                                               const Launch& launch, const Arguments& arguments,
                                                               TraceOptions options, const std::stop_token& stop,
                                                               ShadowPlan plan, std::uint32_t parts) {
    options.focus = ThreadRange{};
    options.counts_traffic = false;
    std::vector<std::vector<rules::RegionTally>> tallies;
    for (plan.part = 1; plan.part < parts; ++plan.part) {
        TraceRun run(engine, kernel, launch, arguments, options, stop, plan);
        run.run();
        tallies.push_back(run.tallies());
    }
    return tallies;
}

/// Threads that pass values through a buffer between barriers need shadows for it. In a large launch, the first block
/// shows that for far less than a whole run without them.
bool is_worth_a_trial_block(const Engine& engine, const Kernel& kernel, const Launch& launch,
                            const TraceOptions& options) {
    constexpr std::uint64_t fewest_blocks = 1024;
    return engine.kind() == EngineKind::Cpu && options.is_for_report && kernel.has_barriers && kernel.shared.empty() &&
           !kernel.can_wait && launch.grid.count() >= fewest_blocks;
}

Trace trace_with_shadows(Engine& engine, const std::shared_ptr<const Kernel>& kernel, const Launch& launch,
                         const Arguments& arguments, TraceOptions options, const std::stop_token& stop) {
    options.counts_traffic = options.counts_traffic && engine.kind() == EngineKind::Cpu;
    std::optional<Watch> watch;
    if (options.watch)
        watch = {kernel->buffer_region(options.watch->buffer),
                 options.watch->index,
                 {0, static_cast<std::uint32_t>(launch.threads())}};
    const bool checks_races = options.checks_races && !options.focus;
    ShadowPlan plan{checks_races ? TraceRun::shared_granules(*kernel, arguments.buffers.size()) : Granules{}};
    std::uint32_t parts = 1;
    if (checks_races && is_worth_a_trial_block(engine, *kernel, launch, options)) {
        TraceRun trial(engine, kernel, launch, arguments, options, stop, plan);
        trial.stop_after_first_block();
        trial.run();
        plan = {.granules = trial.needed_granules(), .windowed = trial.buffers_that_suit_windows()};
        parts = trial.needed_parts(plan.windowed);
    }
    // Each repeat adds shadows, makes their granules finer or gives up the windows, so the loop ends.
    for (;;) {
        const auto later_parts = check_later_parts(engine, kernel, launch, arguments, options, stop, plan, parts);
        TraceRun run(engine, kernel, launch, arguments, options, stop, plan, watch);
        run.run(later_parts);
        Trace& trace = run.trace();
        // A launch that had to be stopped is not repeated, because that would take as long again. Its findings about
        // ordering are incomplete, so they are dropped.
        if (trace.stop) {
            trace.races.clear();
            trace.divergent_barrier.reset();
            std::erase_if(trace.faults, [](const Fault& fault) { return fault.kind == rules::UninitialisedRead; });
        } else if (checks_races) {
            const bool were_windows_enough = run.were_windows_enough();
            if (!were_windows_enough) plan.windowed.clear();
            if (Granules needed = run.needed_granules(); needed != plan.granules || !were_windows_enough) {
                plan.granules = std::move(needed);
                parts = run.needed_parts(plan.windowed);
                continue;
            }
            find_race_pairs(engine, run, arguments, options, stop);
        }
        return std::move(trace);
    }
}

}  // namespace

Trace trace_launch(Engine& engine, const std::shared_ptr<const Kernel>& kernel, const Launch& launch,
                   const Arguments& arguments, TraceOptions options, const std::stop_token& stop) {
    Trace trace = trace_with_shadows(engine, kernel, launch, arguments, options, stop);
    // Stores that seemed to write the same constant may differ in another digit of the constant's number. See
    // `classify_constants`.
    const auto looks_benign = [](const Race& race) {
        return race.idiom != RaceIdiom::None && race.idiom != RaceIdiom::Fence;
    };
    options.watch.reset();
    options.counts_traffic = false;
    for (std::uint32_t place_value = constant_classes;
         place_value < kernel->constant_count && std::ranges::any_of(trace.races, looks_benign);
         place_value *= constant_classes) {
        const auto reclassified = std::make_shared<Kernel>(*kernel);
        classify_constants(*reclassified, place_value);
        for (const Race& found : trace_with_shadows(engine, reclassified, launch, arguments, options, stop).races)
            for (Race& known : trace.races)
                if (known.region == found.region && looks_benign(known) && !looks_benign(found)) known = found;
    }
    return trace;
}

std::shared_ptr<const Traffic> count_traffic(Engine& engine, const std::shared_ptr<const Kernel>& kernel,
                                             const Launch& launch, const Arguments& arguments, TraceOptions options,
                                             const std::stop_token& stop) {
    options.focus = ThreadRange{};
    options.counts_traffic = true;
    TraceRun run(engine, kernel, launch, arguments, options, stop);
    run.run();
    return run.trace().traffic;
}

}  // namespace gridlens
