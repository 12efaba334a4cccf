#include "gpu/trace/recording.h"

#include <algorithm>
#include <bit>

#include "gpu/model/error.h"
#include "gpu/trace/barrier_rules.h"
#include "gpu/trace/buffer_summary.h"
#include "gpu/trace/log_reader.h"
#include "gpu/trace/order_rules.h"

namespace gridlens {
namespace {

/// Wide enough for the spare threads of any usual shape, and small beside a large buffer.
std::int64_t margin_for(std::uint64_t elements) {
    return static_cast<std::int64_t>(std::max<std::uint64_t>(4096, elements / 16));
}

std::uint32_t finest_granule(rules::u32 traits) {
    return (traits & rules::OneByte) != 0 ? 0 : (traits & rules::TwoBytes) != 0 ? 1 : 2;
}

}  // namespace

MemoryNeed memory_for_trace(std::uint64_t elements, std::uint64_t element_bytes, bool is_const) {
    const std::uint64_t data = elements * element_bytes;
    const std::uint64_t per_direction =
        (elements + 2 * margin_for(elements)) * sizeof(rules::Cell) + data / rules::sector_bytes * sizeof(rules::u64);
    return {data + 2 * per_direction, data + (is_const ? 1 : 2) * per_direction};
}

Recording::Recording(Engine& engine, std::shared_ptr<const Kernel> kernel, const Launch& launch,
                     const Arguments& arguments, const TraceOptions& options, std::stop_token stop, Granules granules,
                     std::optional<Watch> watch)
    : engine_(engine),
      execution_{std::move(kernel), launch, {}},
      kernel_(*execution_.kernel),
      options_(options),
      stop_(std::move(stop)),
      granules_(std::move(granules)) {
    if (launch.threads() > max_launch_threads)
        throw Error(Problem::TooManyThreads, {std::to_string(max_launch_threads)});
    if (engine.kind() == EngineKind::Cpu) require_memory_for(arguments);
    trace_.engine = engine.kind();
    trace_.launch = launch;

    add_region({"", MemoryKind::Nowhere}, 0);
    add_region({"", MemoryKind::Local}, 0);
    for (const KernelVariable& variable : kernel_.globals) add_variable(variable, arguments);
    for (const Buffer& buffer : arguments.buffers) add_buffer(buffer);
    execution_.parameters =
        arguments.parameter_bytes([&](std::size_t buffer) { return regions_[kernel_.buffer_region(buffer)].base; });
    rules::Setup& setup = execution_.setup;
    setup.first_shared_region = static_cast<rules::u32>(regions_.size());
    std::uint32_t slot = 0;
    for (KernelVariable variable : kernel_.shared) {
        if (variable.memory == MemoryKind::DynamicShared) variable.bytes = launch.shared_bytes;
        add_region(variable,
                   rules::window_address(rules::shared_window) + rules::slot_address(++slot) + variable.shared_offset);
    }
    setup.region_count = static_cast<rules::u32>(regions_.size());
    add_shadows();
    if (options.counts_traffic) traffic_.emplace(engine, kernel_, regions_, setup);
    const auto region_bytes = std::as_bytes(std::span(regions_));
    setup.regions = keep(region_bytes.size(), region_bytes)->address<rules::Region>();

    tally_ = keep(sizeof(rules::Tally) + regions_.size() * sizeof(rules::RegionTally));
    setup.tally = tally_->address<rules::Tally>();
    setup.region_tallies = reinterpret_cast<rules::RegionTally*>(setup.tally + 1);
    trace_.active_threads = keep(divide_rounding_up<std::uint64_t>(launch.threads(), 32) * 4);
    setup.active = trace_.active_threads->address<rules::u32>();
    if (kernel_.prints || kernel_.traps) setup.log = (log_ = keep(rules::max_log_bytes))->address<rules::u8>();
    apply_options(watch);
}

StoragePtr Recording::keep(std::size_t size, std::span<const std::byte> initial) {
    return kept_.emplace_back(engine_.allocate(size, initial));
}

std::uint64_t Recording::next_window() const { return rules::window_address(static_cast<rules::u32>(regions_.size())); }

rules::Region& Recording::add_region(const KernelVariable& variable, std::uint64_t base) {
    if (regions_.size() == rules::max_regions)
        throw Error(Problem::TooManyVariables, {std::to_string(rules::max_regions - Kernel::first_global_region)});
    labels_.push_back({.name = variable.name, .memory = variable.memory, .shape = variable.shape});
    rules::Region& region = regions_.emplace_back();
    region.base = base;
    region.bytes = variable.bytes;
    region.element_bytes = variable.type.bytes;
    region.element_shift = std::has_single_bit(variable.type.bytes) ? std::countr_zero(variable.type.bytes) : -1;
    region.elements = static_cast<rules::i64>(divide_rounding_up<std::uint64_t>(variable.bytes, variable.type.bytes));
    region.shared_offset = variable.shared_offset;
    region.is_work = variable.memory != MemoryKind::Constant && variable.memory != MemoryKind::Local ? 1 : 0;
    return region;
}

void Recording::add_variable(const KernelVariable& variable, const Arguments& arguments) {
    const auto given = arguments.variables.find(variable.full_name);
    const bool is_given = given != arguments.variables.end() && given->second->size() == variable.bytes;
    variables_.push_back(keep(variable.bytes, is_given ? *given->second : variable.initial));
    add_region(variable, next_window()).data = variables_.back()->address<rules::u8>();
}

void Recording::add_buffer(const Buffer& buffer) {
    BufferTrace& traced = trace_.buffers.emplace_back();
    traced.buffer = buffer;
    traced.before = engine_.original(buffer.data);
    traced.after = engine_.copy(*traced.before, stop_);

    rules::Region& region = add_region(
        {.name = buffer.name, .memory = MemoryKind::Buffer, .bytes = buffer.data->size(), .type = buffer.type},
        buffer.address != 0 ? buffer.address : next_window());
    region.data = traced.after->address<rules::u8>();
    if (buffer.written && !options_.focus) {
        traced.written = engine_.allocate(buffer.written->size(), *buffer.written);
        region.written = traced.written->address<rules::u32>();
    }
    region.margin = margin_for(buffer.shape.count());
    for (const rules::u32 direction : {rules::reads, rules::writes}) {
        OwnerMap& map = direction == rules::reads ? traced.reads : traced.writes;
        map.margin = region.margin;
        if (options_.focus && options_.focus->count == 0) continue;
        map.cells = engine_.allocate((region.elements + 2 * region.margin) * sizeof(rules::Cell), {});
        region.cells[direction] = map.cells->address<rules::Cell>() + region.margin;
    }
}

void Recording::require_memory_for(const Arguments& arguments) const {
    MemoryNeed need;
    for (std::size_t index = 0; index < arguments.buffers.size(); ++index) {
        const Buffer& buffer = arguments.buffers[index];
        const std::uint64_t data = buffer.data->size();
        const MemoryNeed whole = memory_for_trace(buffer.shape.count(), buffer.type.bytes, buffer.is_const);
        // A few threads write to little of their maps, and none need no maps.
        need += !options_.focus ? whole : MemoryNeed{options_.focus->count != 0 ? whole.reserved : data, data};
        if (const auto granule = granules_.find(kernel_.buffer_region(index)); granule != granules_.end()) {
            const std::uint64_t shadows = (data >> granule->second) * sizeof(rules::Shadow);
            need += {shadows, shadows};
        }
    }
    for (const KernelVariable& variable : kernel_.globals) need += {variable.bytes, variable.bytes};
    require_memory(need);
}

void Recording::add_shadows() {
    rules::Setup& setup = execution_.setup;
    std::uint32_t shared_shadows = 0;
    for (const auto& [index, shift] : granules_) {
        rules::Region& region = regions_[index];
        const auto shadows = divide_rounding_up<std::uint64_t>(region.bytes, 1U << shift);
        region.granule_shift = shift;
        region.clashed = keep(rules::clash_words(region.elements + 1) * 4)->address<rules::u32>();
        region.first_shadow = shared_shadows;
        if (index >= setup.first_shared_region)
            shared_shadows += static_cast<std::uint32_t>(shadows);
        else
            region.shadows = keep(shadows * sizeof(rules::Shadow))->address<rules::Shadow>();
    }
    const bool checks_barriers = kernel_.has_barriers && options_.checks_order && !options_.focus;
    if (shared_shadows != 0 || checks_barriers)
        setup.block_state_bytes = sizeof(rules::BlockState) + shared_shadows * sizeof(rules::Shadow);

    // The fewer threads there are to tell apart, the more syncs can be counted.
    const auto spare =
        static_cast<rules::u32>(64 - rules::company_flag_bits - std::bit_width(trace_.launch.threads() - 1));
    setup.clock_bits = kernel_.syncs_warps ? spare / 2 : 0;
    setup.epoch_bits = std::min(spare - setup.clock_bits, 31U);
    setup.block_threads = static_cast<rules::u32>(trace_.launch.block.count());
}

void Recording::apply_options(const std::optional<Watch>& watch) {
    rules::Setup& setup = execution_.setup;
    setup.max_steps = options_.max_steps;
    setup.patience_ns = std::chrono::nanoseconds(options_.patience).count();
    const ThreadRange focus =
        options_.focus.value_or(ThreadRange{0, static_cast<std::uint32_t>(trace_.launch.threads())});
    setup.focus_first = focus.first;
    setup.focus_count = focus.count;
    if (!watch) return;
    setup.watch_region = watch->region;
    setup.watch_element = watch->element;
    setup.watch_first = watch->threads.first;
    setup.watch_count = watch->threads.count;
    watch_ = keep(rules::max_watch_records * sizeof(rules::WatchRecord));
    setup.watch_records = watch_->address<rules::WatchRecord>();
}

void Recording::run() {
    throw_if_stopped(stop_);
    engine_.execute(execution_, stop_);
    // The shadows make room for any further run.
    kept_.clear();
    rules::Tally tally{};
    tallies_.resize(regions_.size());
    tally_->read_both(std::as_writable_bytes(std::span(&tally, 1)), std::as_writable_bytes(std::span(tallies_)));
    if (tally.stop == rules::Cancel) throw Cancelled();

    trace_.idle_threads = static_cast<std::uint32_t>(trace_.launch.threads()) - tally.active_threads;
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

Granules Recording::shared_granules(const Kernel& kernel, std::size_t buffers) {
    Granules granules;
    std::uint32_t region = kernel.buffer_region(buffers);
    for (const KernelVariable& variable : kernel.shared)
        granules[region++] = std::min(std::countr_zero(variable.type.bytes), 2);
    return granules;
}

Granules Recording::needed_granules() const {
    Granules needed = granules_;
    for (std::uint32_t index = 0; index < regions_.size(); ++index) {
        const rules::u32 traits = tallies_[index].traits;
        const MemoryKind memory = labels_[index].memory;
        // The owner maps clear most buffers, so that the usual kernel pays for no shadows in global memory.
        const bool is_suspect = memory == MemoryKind::Buffer
                                    ? trace_.buffers[index - kernel_.buffer_region(0)].changes_hands
                                    : memory == MemoryKind::Global && (traits & rules::Store) != 0;
        if (!needed.contains(index) && (!is_suspect || (traits & rules::NotAtomic) == 0)) continue;
        std::uint32_t& shift = needed.try_emplace(index, 2).first->second;
        shift = std::min(shift, finest_granule(traits));
    }
    return needed;
}

void Recording::collect_buffers() {
    for (std::size_t index = 0; index < trace_.buffers.size(); ++index) {
        BufferTrace& traced = trace_.buffers[index];
        const rules::RegionTally& tally = tallies_[kernel_.buffer_region(index)];
        if ((tally.traits & rules::Load) == 0) traced.reads.cells.reset();
        if ((tally.traits & rules::Store) == 0) traced.writes.cells.reset();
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
    trace_.races.push_back({label.memory, label.name, clashes.elements, element, idiom, noticed, {}, label.shape});
    race_regions_.push_back(static_cast<std::uint32_t>(index));
}

void Recording::collect_stop(const rules::Tally& tally) {
    const auto seconds = std::chrono::ceil<std::chrono::seconds>(options_.patience).count();
    const std::uint32_t limit = tally.stop == rules::StepBudget   ? options_.max_steps
                                : tally.stop == rules::NoProgress ? static_cast<std::uint32_t>(seconds)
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
