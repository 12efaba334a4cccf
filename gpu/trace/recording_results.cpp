#include <algorithm>

#include "gpu/model/error.h"
#include "gpu/trace/barrier_rules.h"
#include "gpu/trace/buffer_summary.h"
#include "gpu/trace/log_reader.h"
#include "gpu/trace/recording.h"

namespace gridlens {

void Recording::run(std::span<const std::vector<rules::RegionTally>> other_parts) {
    throw_if_stopped(stop_);
    engine_.execute(execution_, stop_);
    // The shadows make room for any further run.
    kept_.clear();
    rules::Tally tally{};
    tallies_.resize(regions_.size());
    tally_->read_both(std::as_writable_bytes(std::span(&tally, 1)), std::as_writable_bytes(std::span(tallies_)));
    if (tally.stop == rules::Cancel) throw Cancelled();
    for (const auto& part : other_parts) add_clashes(part);

    trace_.idle_threads = static_cast<std::uint32_t>(trace_.launch.threads()) - tally.active_threads;
    trace_.work = tally.work;
    collect_buffers();
    for (std::size_t index = 0; index < regions_.size(); ++index) {
        collect_faults(index);
        collect_race(index);
    }
    if (tally.stop != rules::Running) collect_stop(tally);
    // How far each warp of a stopped launch got is up to the scheduler.
    if (traffic_ && !trace_.stop) trace_.traffic = std::make_shared<Traffic>(traffic_->read(labels_));
    if (watch_) collect_watched(tally.watched);
    if (log_) {
        trace_.printed_too_much = tally.log_bytes > rules::max_log_bytes;
        read_log(log_->read_values<std::byte>(0, std::min<std::size_t>(tally.log_bytes, log_->size())), trace_);
    }
}

void Recording::add_clashes(const std::vector<rules::RegionTally>& other_part) {
    for (std::size_t index = 0; index < tallies_.size(); ++index) {
        for (const rules::Clash kind : {rules::Definite, rules::Idiomatic}) {
            rules::Clashes& own = tallies_[index].clashes[kind];
            const rules::Clashes& other = other_part[index].clashes[kind];
            own = {std::max(own.thread, other.thread), std::max(own.site, other.site), own.elements + other.elements};
        }
    }
}

void Recording::collect_buffers() {
    for (std::size_t index = 0; index < trace_.buffers.size(); ++index) {
        BufferTrace& traced = trace_.buffers[index];
        const rules::RegionTally& tally = tallies_[kernel_.buffer_region(index)];
        if ((tally.traits & rules::Load) == 0) traced.reads.cells.reset();
        if ((tally.traits & rules::Store) == 0) traced.writes.cells.reset();
        traced.carries_signals = (tally.traits & rules::Signals) != 0;
        traced.reads.out_of_bounds_threads = tally.faults[rules::BadRead].threads;
        traced.writes.out_of_bounds_threads = tally.faults[rules::BadWrite].threads;
    }
    if (!options_.focus || options_.focus->count != 0)
        summarise_buffers(engine_, trace_.buffers, trace_.launch, trace_.idle_threads != 0 && !options_.focus, stop_);
}

void Recording::collect_faults(std::size_t index) {
    const rules::RegionTally& tally = tallies_[index];
    const KernelVariable& label = labels_[index];
    if (const std::size_t variable = index - Kernel::first_global_region;
        label.memory == MemoryKind::Global && (tally.traits & rules::Store) != 0)
        trace_.written_variables[kernel_.globals[variable].full_name] = variables_[variable];
    // Whether a raced read comes before the write is up to the scheduler.
    const bool is_raced = tally.clashes[rules::Definite].elements + tally.clashes[rules::Idiomatic].elements != 0;
    for (const rules::FaultKind kind :
         {rules::BadWrite, rules::BadRead, rules::Misaligned, rules::Trap, rules::UnsetRead, rules::SplitBarrier}) {
        const rules::Fault& fault = tally.faults[kind];
        if (fault.threads == 0 || (kind == rules::UnsetRead && is_raced)) continue;
        const auto thread = ~static_cast<ThreadNumber>(fault.site_and_bytes >> 32);
        const SourceLine& where = kernel_.sites[fault.site_and_bytes >> 8 & 0xffffff];
        const auto offset = static_cast<std::int64_t>(fault.offset_high << 32 | (fault.offset_low & 0xffffffff));
        const auto bytes = static_cast<std::uint32_t>(fault.site_and_bytes & 0xff);
        if (kind == rules::Trap)
            trace_.trapped = Trapped{fault.threads, thread, where, {}};
        else if (kind == rules::SplitBarrier && bytes == rules::LeftEarly)
            trace_.split_barrier = SplitBarrier{fault.threads, thread, where, static_cast<ThreadNumber>(offset), {}};
        else if (kind == rules::SplitBarrier)
            trace_.split_barrier = SplitBarrier{fault.threads, thread, where, {}, kernel_.sites[offset]};
        else
            trace_.faults.push_back({kind, label.memory, label.name, regions_[index].bytes, fault.threads, thread,
                                     where, offset, bytes,
                                     index > rules::local_region ? regions_[index].element_bytes : bytes, label.shape});
    }
}

void Recording::collect_race(std::size_t index) {
    const rules::RegionTally& tally = tallies_[index];
    const bool is_definite = tally.clashes[rules::Definite].elements != 0;
    const rules::Clashes& clashes = tally.clashes[is_definite ? rules::Definite : rules::Idiomatic];
    if (clashes.elements == 0) return;
    const KernelVariable& label = labels_[index];
    // A fence hands data over only together with a flag, and a flag for shared data is itself shared.
    const auto first_flag = tallies_.begin() + (is_shared(label.memory) ? execution_.setup.first_shared_region : 0);
    const bool is_fenced = kernel_.has_fences && std::any_of(first_flag, tallies_.end(), [](const auto& each) {
                               return (each.traits & rules::Signals) != 0;
                           });
    const Idiom idiom = !is_definite ? Idiom::Unnamed : is_fenced ? Idiom::Fence : Idiom::None;
    const Racer noticed{~static_cast<ThreadNumber>(clashes.thread), kernel_.sites[clashes.site & 0xffffffff]};
    const auto element = ~static_cast<std::uint32_t>(clashes.thread >> 32);
    trace_.races.push_back({label.memory,
                            label.name,
                            clashes.elements,
                            element,
                            idiom,
                            noticed,
                            {},
                            label.shape,
                            static_cast<std::uint32_t>(index)});
}

void Recording::collect_stop(const rules::Tally& tally) {
    const auto seconds = std::chrono::ceil<std::chrono::seconds>(options_.patience).count();
    const std::uint32_t limit = tally.stop == rules::StepBudget      ? options_.max_steps
                                : tally.stop == rules::NoProgress    ? static_cast<std::uint32_t>(seconds)
                                : tally.stop == rules::StackOverflow ? options_.stack_limit
                                                                     : rules::max_call_depth;
    trace_.stop =
        Stop{static_cast<rules::StopReason>(tally.stop), tally.stop_thread, kernel_.sites[tally.stop_site], limit};
}

void Recording::collect_watched(std::uint32_t count) {
    trace_.watched_too_many = count > rules::max_watch_records;
    watch_records_ = watch_->read_values<rules::WatchRecord>(0, std::min(count, rules::max_watch_records));
    for (const rules::WatchRecord& record : watch_records_)
        trace_.watched.push_back({record.thread, static_cast<Direction>(record.direction), kernel_.sites[record.site]});
    std::ranges::sort(trace_.watched);
    trace_.watched.erase(std::unique(trace_.watched.begin(), trace_.watched.end()), trace_.watched.end());
}

}  // namespace gridlens
