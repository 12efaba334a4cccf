#pragma once

#include <map>

#include "gpu/trace/traffic_tables.h"

namespace gridlens {

/// By region: how many bytes a shadow stands for, as a power of two. Only these regions are checked for races.
using Granules = std::map<std::uint32_t, std::uint32_t>;

/// Elements that are accessed in pieces would need several shadows each. So their buffer is checked in as many parts,
/// a run for each, and the memory stays that of one shadow for an element or a word.
struct Shadowing {
    Granules granules;
    std::uint32_t part = 0;  ///< Whatever is not divided belongs to part 0.
};

/// Whose accesses of which element are listed.
struct Watch {
    std::uint32_t region = 0;
    std::int64_t element = 0;
    ThreadRange threads;
};

/// One run of a launch: lays out its memory, and afterwards reads the trace out of it (`recording_results.cpp`). Both
/// throw `Cancelled` when stopped from outside.
class Recording {
public:
    Recording(Engine& engine, std::shared_ptr<const Kernel> kernel, const Launch& launch, const Arguments& arguments,
              const TraceOptions& options, std::stop_token stop, Shadowing shadowing = {},
              std::optional<Watch> watch = {});

    [[nodiscard]] const Execution& execution() const { return execution_; }
    /// `other_parts` are the tallies of the runs for the other parts of the shadows, whose races join this one's.
    void run(std::span<const std::vector<rules::RegionTally>> other_parts = {});

    /// Its races have one side only.
    Trace& trace() { return trace_; }
    /// The shadows that this run's accesses call for. Races are complete once a run has had them all.
    [[nodiscard]] Granules needed_granules() const;
    /// How many parts those shadows come in.
    [[nodiscard]] std::uint32_t needed_parts() const;
    [[nodiscard]] const std::vector<rules::RegionTally>& tallies() const { return tallies_; }
    [[nodiscard]] const std::vector<rules::WatchRecord>& watch_records() const { return watch_records_; }

    /// What is known to need shadows before any run.
    static Granules shared_granules(const Kernel& kernel, std::size_t buffers);

private:
    StoragePtr keep(std::size_t size, std::span<const std::byte> initial = {});
    [[nodiscard]] std::uint64_t next_window() const;
    rules::Region& add_region(const KernelVariable& variable, std::uint64_t base);
    void add_variable(const KernelVariable& variable, const Arguments& arguments);
    void add_buffer(const Buffer& buffer);
    void require_memory_for(const Arguments& arguments) const;
    void add_shadows();
    void apply_options(const std::optional<Watch>& watch);
    void add_clashes(const std::vector<rules::RegionTally>& other_part);
    void collect_buffers();
    void collect_faults(std::size_t index);
    void collect_race(std::size_t index);
    void collect_stop(const rules::Tally& tally);
    void collect_watched(std::uint32_t count);

    Engine& engine_;
    Execution execution_;
    const Kernel& kernel_;
    TraceOptions options_;
    std::stop_token stop_;
    Shadowing shadowing_;
    Trace trace_;
    std::vector<rules::Region> regions_;
    std::vector<KernelVariable> labels_;
    std::vector<rules::RegionTally> tallies_;
    std::vector<rules::WatchRecord> watch_records_;
    std::vector<StoragePtr> kept_, variables_;
    std::optional<TrafficTables> traffic_;
    StoragePtr tally_, log_, watch_;
};

}  // namespace gridlens
