#pragma once

#include <map>
#include <set>

#include "gpu/trace/traffic_tables.h"

namespace gridlens {

/// Maps each region that is checked for races to the base-2 logarithm of its granule: the bytes that one shadow covers.
using Granules = std::map<std::uint32_t, std::uint32_t>;

/// Which shadows one run has. A buffer whose elements are accessed in smaller pieces needs several shadows for each
/// element. To save memory, it is split into that many parts, and each part is checked in a run of its own. A run then
/// needs only about one shadow for each element, or for each 4 bytes of a larger element.
struct ShadowPlan {
    Granules granules;
    std::uint32_t part = 0;  ///< Regions that are not split are checked in part 0.
    /// The buffers that are shadowed only around each block's accesses (`gpu/emulator/shadow_windows.h`), and so are
    /// never split. Only the CPU engine can do that, and only if blocks cannot wait for each other.
    std::set<std::uint32_t> windowed{};
};

/// Asks a run to log the accesses that `threads` make to one element.
struct Watch {
    std::uint32_t region = 0;
    std::int64_t element = 0;
    ThreadRange threads;
};

/// One run of a launch. The constructor lays out the regions and allocates their memory. `run` executes the kernel and
/// builds the trace (`trace_run_results.cpp`). Both throw `Cancelled` when stopped from outside.
class TraceRun {
public:
    TraceRun(Engine& engine, std::shared_ptr<const Kernel> kernel, const Launch& launch, const Arguments& arguments,
             const TraceOptions& options, std::stop_token stop, ShadowPlan shadow_plan = {},
             std::optional<Watch> watch = {});

    [[nodiscard]] const Execution& execution() const { return execution_; }
    /// Only the CPU engine can do so.
    void stop_after_first_block() { execution_.stops_after_first_block = true; }
    /// `other_parts` holds the tallies of the runs that checked the other parts of the shadows. Their races are merged
    /// into this run's.
    void run(std::span<const std::vector<rules::RegionTally>> other_parts = {});

    /// Each race in it has only one side; `find_race_pair` adds the other.
    Trace& trace() { return trace_; }
    /// The shadows that this run's accesses turned out to need. If the run already had them all, it has checked all
    /// that can race.
    [[nodiscard]] Granules needed_granules() const;
    /// How many parts those shadows come in, if the buffers in `windowed` get windows.
    [[nodiscard]] std::uint32_t needed_parts(const std::set<std::uint32_t>& windowed) const;
    /// After a run of the first block alone: the buffers in which every block may well keep to a small part of its own.
    [[nodiscard]] std::set<std::uint32_t> buffers_that_suit_windows() const;
    /// Whether the windows of shadows were enough to find every race.
    [[nodiscard]] bool were_windows_enough() const;
    [[nodiscard]] const std::vector<rules::RegionTally>& tallies() const { return tallies_; }
    [[nodiscard]] const std::vector<rules::WatchRecord>& watch_records() const { return watch_records_; }

    /// The shadows that are needed from the first run on: those of the shared arrays.
    static Granules shared_granules(const Kernel& kernel, std::size_t buffers);

private:
    /// Allocates memory that lives at least until the kernel has run.
    StoragePtr keep(std::size_t size, std::span<const std::byte> initial = {});
    [[nodiscard]] bool keeps_runs() const {
        return options_.is_for_report && !options_.focus && engine_.kind() == EngineKind::Cpu;
    }
    [[nodiscard]] std::uint64_t next_window() const;
    rules::Region& add_region(const KernelVariable& variable, std::uint64_t base);
    void add_variable(const KernelVariable& variable, const Arguments& arguments);
    void add_named_barriers(KernelVariable variable);
    void add_buffer(const Buffer& buffer);
    void require_memory_for(const Arguments& arguments) const;
    void add_shadows();
    void apply_options(const std::optional<Watch>& watch);
    void add_races(const std::vector<rules::RegionTally>& other_part);
    void collect_buffers();
    void collect_faults(std::size_t index);
    void collect_race(std::size_t index);
    void collect_misuse();
    void collect_stop(const rules::LaunchTally& tally);
    void collect_watched(std::uint32_t count);

    Engine& engine_;
    Execution execution_;
    const Kernel& kernel_;
    TraceOptions options_;
    std::stop_token stop_;
    ShadowPlan shadow_plan_;
    Trace trace_;
    std::vector<rules::Region> regions_;
    /// For each region, the name, kind and shape to report.
    std::vector<KernelVariable> labels_;
    std::vector<rules::RegionTally> tallies_;
    std::vector<rules::WatchRecord> watch_records_;
    std::vector<StoragePtr> kept_, variables_;
    std::optional<TrafficTables> traffic_;
    StoragePtr tally_, print_buffer_, watch_;
    bool lacks_grid_barrier_ = false;  ///< The kernel has `grid.sync()`, but the launch is not a cooperative one.
};

}  // namespace gridlens
