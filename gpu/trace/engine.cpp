#include "gpu/trace/engine.h"

#include <algorithm>
#include <bit>

#include "gpu/model/error.h"
#include "gpu/trace/log_reader.h"
#include "gpu/trace/summary_rules.h"

namespace gridlens {
namespace {

/// Wide enough for the spare threads of any usual shape, and small beside a large buffer.
std::int64_t margin_for(const Buffer& buffer) {
    return static_cast<std::int64_t>(std::max<std::uint64_t>(4096, buffer.shape.count() / 16));
}

ElementSpan to_elements(const rules::Span& cells, std::int64_t margin) {
    if (cells.count == 0) return {};
    return {cells.count, std::int64_t{~cells.first_inverted} - margin, std::int64_t{cells.last} - margin};
}

ValueRange to_values(rules::Range range) {
    const auto value = [](std::uint32_t key) { return std::bit_cast<float>(key >> 31 != 0 ? key & 0x7fffffff : ~key); };
    return range.highest == 0 ? ValueRange{} : ValueRange{value(~range.lowest_inverted), value(range.highest)};
}

void ask_for_ranges(rules::SummaryJob& job, const BufferTrace& traced) {
    const DataType& type = traced.buffer.type;
    if (type.is_colour() || type.fields.empty()) return;
    const Field& field = type.fields.front();
    if (field.offset % field.bytes != 0 || type.bytes % field.bytes != 0) return;  // packed
    job.values[0] = traced.before->address<rules::u8>() + field.offset;
    if (traced.writes.cells) job.values[1] = traced.after->address<rules::u8>() + field.offset;
    job.element_bytes = type.bytes;
    job.field_bytes = field.bytes;
    job.is_float = field.kind == NumberKind::Float;
    job.is_signed = field.kind == NumberKind::Signed;
}

/// Lays out the memory of one launch, and afterwards reads the trace out of it.
class Recording {
public:
    Recording(Engine& engine, const Kernel& kernel, const Launch& launch, const TraceOptions& options)
        : engine_(engine), kernel_(kernel), options_(options) {
        trace_.engine = engine.kind();
        trace_.launch = launch;
    }

    rules::Setup prepare(const Arguments& arguments) {
        add_region({"", MemoryKind::Nowhere}, 0);
        add_region({"", MemoryKind::Local}, 0);
        for (const KernelVariable& variable : kernel_.globals)
            add_region(variable, next_window()).data = keep(variable.bytes, variable.initial)->address<rules::u8>();
        for (const Buffer& buffer : arguments.buffers) add_buffer(buffer);

        rules::Setup setup{};
        setup.first_shared_region = static_cast<rules::u32>(regions_.size());
        for (std::uint32_t index = 0; index < kernel_.shared.size(); ++index)
            add_shared(kernel_.shared[index], index + 1);
        setup.region_count = static_cast<rules::u32>(regions_.size());
        const auto region_bytes = std::as_bytes(std::span(regions_));
        setup.regions = keep(region_bytes.size(), region_bytes)->address<rules::Region>();

        tally_ = keep(sizeof(rules::Tally) + regions_.size() * sizeof(rules::RegionTally));
        setup.tally = tally_->address<rules::Tally>();
        setup.region_tallies = reinterpret_cast<rules::RegionTally*>(setup.tally + 1);
        trace_.active_threads = keep(divide_rounding_up<std::uint64_t>(trace_.launch.threads(), 32) * 4);
        setup.active = trace_.active_threads->address<rules::u32>();
        if (kernel_.prints || kernel_.traps) setup.log = (log_ = keep(rules::max_log_bytes))->address<rules::u8>();
        apply_options(setup);
        return setup;
    }

    Trace collect() {
        const auto tally = tally_->read_values<rules::Tally>(0, 1).front();
        if (tally.stop == rules::Cancel) throw Cancelled();
        std::vector<rules::RegionTally> tallies(regions_.size());
        tally_->read(sizeof tally, std::as_writable_bytes(std::span(tallies)));

        trace_.idle_threads =
            static_cast<std::uint32_t>(trace_.launch.threads()) - engine_.count_bits(*trace_.active_threads);
        for (std::size_t index = 0; index < trace_.buffers.size(); ++index)
            summarise(trace_.buffers[index], tallies[kernel_.buffer_region(index)]);
        for (std::size_t index = 0; index < regions_.size(); ++index) collect_faults(index, tallies[index]);
        if (tally.stop != rules::Running) collect_stop(tally);
        if (watch_) collect_watched(tally.watched);
        if (log_) {
            trace_.printed_too_much = tally.log_bytes > rules::max_log_bytes;
            read_log(log_->read_values<std::byte>(0, std::min<std::size_t>(tally.log_bytes, log_->size())), trace_);
        }
        return std::move(trace_);
    }

private:
    StoragePtr keep(std::size_t size, std::span<const std::byte> initial = {}) {
        return kept_.emplace_back(engine_.allocate(size, initial));
    }

    [[nodiscard]] std::uint64_t next_window() const {
        return rules::window_address(static_cast<rules::u32>(regions_.size()));
    }

    rules::Region& add_region(const KernelVariable& variable, std::uint64_t base) {
        if (regions_.size() == rules::max_regions)
            throw Error(Problem::TooManyVariables, {std::to_string(rules::max_regions - Kernel::first_global_region)});
        labels_.emplace_back(variable.name, variable.memory);
        rules::Region& region = regions_.emplace_back();
        region.base = base;
        region.bytes = variable.bytes;
        region.is_work = variable.memory != MemoryKind::Constant && variable.memory != MemoryKind::Local ? 1 : 0;
        return region;
    }

    void add_shared(const KernelVariable& variable, std::uint32_t slot) {
        const std::uint64_t base = rules::window_address(rules::shared_window) + rules::slot_address(slot);
        rules::Region& region = add_region(variable, base + variable.shared_offset);
        region.shared_offset = variable.shared_offset;
        if (variable.memory == MemoryKind::DynamicShared) region.bytes = trace_.launch.shared_bytes;
    }

    void add_buffer(const Buffer& buffer) {
        BufferTrace& traced = trace_.buffers.emplace_back();
        traced.buffer = buffer;
        traced.before = engine_.original(buffer.data);
        traced.after = engine_.copy(*traced.before);

        rules::Region& region = add_region({buffer.name, MemoryKind::Buffer, buffer.data->size()}, next_window());
        region.data = traced.after->address<rules::u8>();
        region.elements = static_cast<rules::i64>(buffer.shape.count());
        region.margin = margin_for(buffer);
        region.element_bytes = buffer.type.bytes;
        region.element_shift = std::has_single_bit(buffer.type.bytes) ? std::countr_zero(buffer.type.bytes) : -1;
        for (const rules::u32 direction : {rules::reads, rules::writes}) {
            OwnerMap& map = direction == rules::reads ? traced.reads : traced.writes;
            map.margin = region.margin;
            map.cells = engine_.allocate((region.elements + 2 * region.margin) * sizeof(rules::Cell), {});
            region.cells[direction] = map.cells->address<rules::Cell>() + region.margin;
        }
    }

    void apply_options(rules::Setup& setup) {
        setup.max_steps = options_.max_steps;
        setup.patience_ns = std::chrono::nanoseconds(options_.patience).count();
        const ThreadRange focus =
            options_.focus.value_or(ThreadRange{0, static_cast<std::uint32_t>(trace_.launch.threads())});
        setup.focus_first = focus.first;
        setup.focus_count = focus.count;
        if (!options_.watch) return;
        setup.watch_region = kernel_.buffer_region(options_.watch->buffer);
        setup.watch_element = options_.watch->index;
        watch_ = keep(rules::max_watch_records * sizeof(rules::WatchRecord));
        setup.watch_records = watch_->address<rules::WatchRecord>();
    }

    void summarise(BufferTrace& traced, const rules::RegionTally& tally) {
        const std::array maps{&traced.reads, &traced.writes};
        rules::SummaryJob job{};
        job.margin = static_cast<rules::u32>(traced.reads.margin);
        job.elements = static_cast<rules::u32>(traced.buffer.shape.count());
        job.orders = trace_.idle_threads != 0 && !options_.focus ? rules::all_axis_orders : 0;
        for (int axis = 0; axis < 3; ++axis) {
            job.shape[axis] = traced.buffer.shape[axis];
            job.grid[axis] = trace_.launch.grid[axis];
            job.block[axis] = trace_.launch.block[axis];
        }
        for (const rules::u32 direction : {rules::reads, rules::writes}) {
            if (tally.touched[direction] == 0)
                maps[direction]->cells.reset();
            else
                job.cells[direction] = maps[direction]->cells->address<rules::Cell>();
        }
        ask_for_ranges(job, traced);
        const rules::BufferSummary summary = engine_.summarise(job);
        traced.range_before = to_values(summary.values[0]);
        traced.range_after = to_values(summary.values[traced.writes.cells ? 1 : 0]);
        traced.untouched = to_elements(summary.untouched, job.margin);
        for (const rules::u32 direction : {rules::reads, rules::writes}) {
            describe_map(*maps[direction], summary.maps[direction], job.orders);
            maps[direction]->out_of_bounds_threads =
                tally.faults[direction == rules::reads ? rules::BadRead : rules::BadWrite].threads;
        }
        if (!traced.writes.cells) traced.after = traced.before;
    }

    static void describe_map(OwnerMap& map, const rules::MapSummary& summary, rules::u32 tested_orders) {
        map.touched = to_elements(summary.touched, map.margin);
        map.shared = to_elements(summary.shared, map.margin);
        map.stray = to_elements(summary.stray, map.margin);
        map.max_accesses = summary.max_count;
        const rules::u32 holding = tested_orders & ~summary.refuted_orders;
        if (holding == 0 || map.touched.count == 0) return;
        std::array<int, 3> axes{};
        for (rules::u32 axis = 0; axis < 3; ++axis)
            axes[axis] = static_cast<int>(rules::grid_axis(std::countr_zero(holding), axis));
        map.grid_axes = axes;
    }

    void collect_faults(std::size_t index, const rules::RegionTally& tally) {
        const auto& [name, memory] = labels_[index];
        trace_.writes_variables |= memory == MemoryKind::Global && tally.touched[rules::writes] != 0;
        for (const rules::FaultKind kind : {rules::BadWrite, rules::BadRead, rules::Misaligned, rules::Trap}) {
            const rules::Fault& fault = tally.faults[kind];
            if (fault.threads == 0) continue;
            const auto thread = ~static_cast<ThreadNumber>(fault.site_and_bytes >> 32);
            const SourceLine& where = kernel_.sites[fault.site_and_bytes >> 8 & 0xffffff];
            if (kind == rules::Trap) {
                trace_.trapped = Trapped{fault.threads, thread, where, {}};
                continue;
            }
            const auto offset = static_cast<std::int64_t>(fault.offset_high << 32 | (fault.offset_low & 0xffffffff));
            const auto bytes = static_cast<std::uint32_t>(fault.site_and_bytes & 0xff);
            trace_.faults.push_back({kind, memory, name, regions_[index].bytes, fault.threads, thread, where, offset,
                                     bytes, memory == MemoryKind::Buffer ? regions_[index].element_bytes : bytes});
        }
    }

    void collect_stop(const rules::Tally& tally) {
        const auto seconds = std::chrono::ceil<std::chrono::seconds>(options_.patience).count();
        const std::uint32_t limit = tally.stop == rules::StepBudget   ? options_.max_steps
                                    : tally.stop == rules::NoProgress ? static_cast<std::uint32_t>(seconds)
                                                                      : rules::max_call_depth;
        trace_.stop =
            Stop{static_cast<rules::StopReason>(tally.stop), tally.stop_thread, kernel_.sites[tally.stop_site], limit};
    }

    void collect_watched(std::uint32_t count) {
        trace_.watched_too_many = count > rules::max_watch_records;
        for (const auto& record : watch_->read_values<rules::WatchRecord>(0, std::min(count, rules::max_watch_records)))
            trace_.watched.push_back(
                {record.thread, static_cast<Direction>(record.direction), kernel_.sites[record.site]});
        std::ranges::sort(trace_.watched);
        trace_.watched.erase(std::unique(trace_.watched.begin(), trace_.watched.end()), trace_.watched.end());
    }

    Engine& engine_;
    const Kernel& kernel_;
    const TraceOptions& options_;
    Trace trace_;
    std::vector<rules::Region> regions_;
    std::vector<std::pair<std::string, MemoryKind>> labels_;
    std::vector<StoragePtr> kept_;
    StoragePtr tally_, log_, watch_;
};

}  // namespace

Trace trace_launch(Engine& engine, const std::shared_ptr<const Kernel>& kernel, const Launch& launch,
                   const Arguments& arguments, const TraceOptions& options, const std::stop_token& stop) {
    if (launch.threads() > max_launch_threads)
        throw Error(Problem::TooManyThreads, {std::to_string(max_launch_threads)});
    if (stop.stop_requested()) throw Cancelled();
    Recording recording(engine, *kernel, launch, options);
    const auto address_of = [&](std::size_t buffer) { return rules::window_address(kernel->buffer_region(buffer)); };
    engine.execute({kernel, launch, arguments.parameter_bytes(address_of), recording.prepare(arguments)}, stop);
    return recording.collect();
}

}  // namespace gridlens
