#include <algorithm>

#include "gpu/model/error.h"
#include "gpu/rules/barriers.h"
#include "gpu/trace/buffer_summary.h"
#include "gpu/trace/heap.h"
#include "gpu/trace/lazy_copy.h"
#include "gpu/trace/printed_text.h"
#include "gpu/trace/trace_run.h"

namespace gridlens {

void TraceRun::run(std::span<const std::vector<rules::RegionTally>> other_parts) {
    throw_if_stopped(stop_);
    engine_.execute(execution_, stop_);
    // Free the shadows now, to make room for any further run.
    kept_.clear();
    rules::LaunchTally tally{};
    tallies_.resize(regions_.size());
    tally_->read_both(std::as_writable_bytes(std::span(&tally, 1)), std::as_writable_bytes(std::span(tallies_)));
    if (tally.stop == rules::Cancel) throw Cancelled();
    for (const auto& part : other_parts) add_races(part);

    const std::uint64_t blocks = trace_.sampled_blocks.value_or(trace_.launch.grid.count());
    trace_.idle_threads = static_cast<std::uint32_t>(blocks * trace_.launch.block.count()) - tally.active_threads;
    trace_.work = tally.work;
    collect_buffers();
    for (std::size_t index = 0; index < regions_.size(); ++index) {
        collect_faults(index);
        collect_race(index);
    }
    if (tally.stop != rules::Running) collect_stop(tally);
    // The traffic of a stopped launch is dropped, because how far each warp got depends on the schedule.
    if (traffic_ && !trace_.stop) trace_.traffic = std::make_shared<Traffic>(traffic_->read(labels_));
    if (watch_) collect_watched(tally.watched);
    if (print_buffer_) {
        trace_.printed_too_much = tally.print_bytes > rules::max_print_bytes;
        read_printed_text(
            print_buffer_->read_values<std::byte>(0, std::min<std::size_t>(tally.print_bytes, print_buffer_->size())),
            trace_);
    }
    if (trace_.trapped) collect_misuse();
}

void TraceRun::collect_misuse() {
    Trapped& trapped = *trace_.trapped;
    if (trapped.condition.size() == 1 && trapped.condition[0] > 0 && trapped.condition[0] < rules::NotCooperative)
        trapped.misuse = static_cast<rules::Misuse>(std::exchange(trapped.condition, {})[0]);
    else if (trapped.condition.empty() && lacks_grid_barrier_)
        trapped.misuse = rules::NotCooperative;
}

void TraceRun::add_races(const std::vector<rules::RegionTally>& other_part) {
    for (std::size_t index = 0; index < tallies_.size(); ++index) {
        for (const rules::Conflict kind : {rules::Definite, rules::Benign}) {
            rules::RaceTally& own = tallies_[index].races[kind];
            const rules::RaceTally& other = other_part[index].races[kind];
            own = {std::max(own.thread, other.thread), std::max(own.site, other.site), own.elements + other.elements};
        }
    }
}

void TraceRun::collect_buffers() {
    for (std::size_t index = 0; index < trace_.buffers.size(); ++index) {
        BufferTrace& traced = trace_.buffers[index];
        const rules::RegionTally& tally = tallies_[kernel_.buffer_region(index)];
        if (const std::size_t region = kernel_.buffer_region(index);
            region < execution_.lazy_copies.size() && execution_.lazy_copies[region])
            traced.after = execution_.lazy_copies[region]->result();
        if ((tally.flags & rules::Load) == 0) traced.reads.cells.reset();
        if ((tally.flags & rules::Store) == 0) traced.writes.cells.reset();
        traced.is_written_under_guards = options_.only_guards && (tally.flags & rules::Store) != 0;
        traced.has_atomic_or_volatile = (tally.flags & rules::AtomicOrVolatile) != 0;
        traced.reads.out_of_bounds_threads = tally.faults[rules::BadRead].threads;
        traced.writes.out_of_bounds_threads = tally.faults[rules::BadWrite].threads;
    }
    if (keeps_runs())
        summarise_buffers_with_runs(trace_.buffers, trace_.launch);
    else if (!options_.focus || options_.focus->count != 0)
        summarise_buffers(engine_, trace_.buffers, trace_.launch, trace_.idle_threads != 0 && !options_.focus, stop_);
}

void TraceRun::collect_faults(std::size_t index) {
    const rules::RegionTally& tally = tallies_[index];
    const KernelVariable& label = labels_[index];
    if (const std::size_t variable = index - Kernel::first_global_region;
        label.memory == MemoryKind::Global && (tally.flags & rules::Store) != 0)
        trace_.written_variables[kernel_.globals[variable].full_name] = variables_[variable];
    // Reads of unwritten memory are not reported in a raced region, where they depend on the schedule.
    const bool is_raced = tally.races[rules::Definite].elements + tally.races[rules::Benign].elements != 0;
    for (const rules::FaultKind kind : {rules::BadWrite, rules::BadRead, rules::Misaligned, rules::Trap,
                                        rules::UninitialisedRead, rules::DivergentBarrier}) {
        const rules::FaultTally& fault = tally.faults[kind];
        if (fault.threads == 0 || (kind == rules::UninitialisedRead && is_raced)) continue;
        const auto thread = ~static_cast<ThreadNumber>(fault.site_and_bytes >> 32);
        const SourceLine& where = kernel_.sites[fault.site_and_bytes >> 8 & 0xffffff];
        const auto offset = static_cast<std::int64_t>(fault.offset_high << 32 | (fault.offset_low & 0xffffffff));
        const auto bytes = static_cast<std::uint32_t>(fault.site_and_bytes & 0xff);
        if (kind == rules::Trap)
            trace_.trapped = Trapped{fault.threads, thread, where, {}};
        else if (kind == rules::DivergentBarrier && bytes == rules::LeftEarly)
            trace_.divergent_barrier =
                DivergentBarrier{fault.threads, thread, where, static_cast<ThreadNumber>(offset), {}};
        else if (kind == rules::DivergentBarrier)
            trace_.divergent_barrier = DivergentBarrier{fault.threads, thread, where, {}, kernel_.sites[offset]};
        else
            trace_.faults.push_back({kind, label.memory, label.name, regions_[index].bytes, fault.threads, thread,
                                     where, offset, bytes,
                                     index > rules::local_region ? regions_[index].element_bytes : bytes, label.shape});
        if (rules::has_pieces(execution_.setup, static_cast<rules::u32>(index)))
            attribute_to_piece(trace_.faults.back(), trace_.buffers[index - kernel_.buffer_region(0)]);
    }
}

void TraceRun::collect_race(std::size_t index) {
    const rules::RegionTally& tally = tallies_[index];
    const bool is_definite = tally.races[rules::Definite].elements != 0;
    const rules::RaceTally& races = tally.races[is_definite ? rules::Definite : rules::Benign];
    if (races.elements == 0) return;
    const KernelVariable& label = labels_[index];
    // A fence orders accesses only together with a flag, which is accessed atomically or as volatile. For a race in
    // shared memory, only a flag in shared memory counts.
    bool is_fenced = false;
    for (std::size_t flags = is_shared(label.memory) ? execution_.setup.first_shared_region : 0;
         kernel_.has_fences && flags < tallies_.size(); ++flags)
        is_fenced |= (tallies_[flags].flags & rules::AtomicOrVolatile) != 0 && !is_of_library(labels_[flags].name);
    const RaceIdiom idiom = kernel_.has_counted_barriers ? RaceIdiom::Fence
                            : !is_definite               ? RaceIdiom::Unclassified
                            : is_fenced                  ? RaceIdiom::Fence
                                                         : RaceIdiom::None;
    const RacingAccess noticed{~static_cast<ThreadNumber>(races.thread), kernel_.sites[races.site & 0xffffffff]};
    const auto element = ~static_cast<std::uint32_t>(races.thread >> 32);
    trace_.races.push_back({label.memory,
                            label.name,
                            races.elements,
                            element,
                            idiom,
                            noticed,
                            {},
                            label.shape,
                            static_cast<std::uint32_t>(index)});
}

void TraceRun::collect_stop(const rules::LaunchTally& tally) {
    const auto seconds = std::chrono::ceil<std::chrono::seconds>(options_.stall_limit).count();
    const std::uint32_t limit = tally.stop == rules::StepBudget      ? options_.max_steps
                                : tally.stop == rules::NoProgress    ? static_cast<std::uint32_t>(seconds)
                                : tally.stop == rules::StackOverflow ? options_.stack_limit
                                                                     : rules::max_call_depth;
    trace_.stop =
        EarlyStop{static_cast<rules::StopReason>(tally.stop), tally.stop_thread, kernel_.sites[tally.stop_site], limit};
}

void TraceRun::collect_watched(std::uint32_t count) {
    trace_.watched_too_many = count > rules::max_watch_records;
    watch_records_ = watch_->read_values<rules::WatchRecord>(0, std::min(count, rules::max_watch_records));
    for (const rules::WatchRecord& record : watch_records_)
        trace_.watched.push_back({record.thread, static_cast<Direction>(record.direction), kernel_.sites[record.site]});
    std::ranges::sort(trace_.watched);
    trace_.watched.erase(std::unique(trace_.watched.begin(), trace_.watched.end()), trace_.watched.end());
}

}  // namespace gridlens
