#include "gpu/trace/trace_run.h"

#include <algorithm>
#include <bit>

#include "gpu/model/error.h"
#include "gpu/rules/races.h"
#include "gpu/trace/block_ranges.h"
#include "gpu/trace/lazy_copy.h"
#include "gpu/trace/owner_runs.h"

namespace gridlens {
namespace {

/// The near-miss margin in elements: wide enough for the surplus threads of any usual launch, and small beside a large
/// buffer.
std::int64_t margin_for(std::uint64_t elements) {
    return static_cast<std::int64_t>(std::max<std::uint64_t>(4096, elements / 16));
}

std::uint32_t parts_for(std::uint32_t element_bytes, std::uint32_t granule_shift) {
    return std::max(1U, std::min(element_bytes, 4U) >> granule_shift);
}

/// A part's size is a multiple of 32 elements, so that neither an element nor an aligned access straddles two parts.
std::uint64_t bytes_in_part(std::uint64_t bytes, std::uint32_t element_bytes, std::uint32_t granule_shift) {
    const std::uint64_t step = std::uint64_t{element_bytes} * 32;
    return std::min(bytes, divide_rounding_up(bytes, step * parts_for(element_bytes, granule_shift)) * step);
}

std::uint32_t finest_granule(rules::u32 flags) {
    return (flags & rules::OneByte) != 0 ? 0 : (flags & rules::TwoBytes) != 0 ? 1 : 2;
}

}  // namespace

MemoryNeed memory_for_trace(std::uint64_t elements, std::uint64_t element_bytes, bool is_const) {
    const std::uint64_t data = elements * element_bytes;
    const std::uint64_t per_direction = (elements + 2 * margin_for(elements)) * sizeof(rules::OwnerCell) +
                                        data / rules::sector_bytes * sizeof(rules::u64);
    return {data + 2 * per_direction, data + (is_const ? 1 : 2) * per_direction};
}

TraceRun::TraceRun(Engine& engine, std::shared_ptr<const Kernel> kernel, const Launch& launch,
                   const Arguments& arguments, const TraceOptions& options, std::stop_token stop,
                   ShadowPlan shadow_plan, std::optional<Watch> watch)
    : engine_(engine),
      execution_{std::move(kernel), launch, {}},
      kernel_(*execution_.kernel),
      options_(options),
      stop_(std::move(stop)),
      shadow_plan_(std::move(shadow_plan)) {
    if (launch.threads() > max_launch_threads)
        throw Error(ErrorKind::TooManyThreads, {std::to_string(max_launch_threads)});
    if (engine.kind() == EngineKind::Cpu) require_memory_for(arguments);
    trace_.engine = engine.kind();
    trace_.launch = launch;

    add_region({"", MemoryKind::Nowhere}, 0);
    add_region({"", MemoryKind::Local}, 0);
    for (const KernelVariable& variable : kernel_.globals) add_variable(variable, arguments);
    for (const Buffer& buffer : arguments.buffers) add_buffer(buffer);
    execution_.parameters =
        arguments.parameter_bytes([&](std::size_t buffer) { return regions_[kernel_.buffer_region(buffer)].base; });
    rules::TraceSetup& setup = execution_.setup;
    setup.first_shared_region = static_cast<rules::u32>(regions_.size());
    std::uint32_t slot = 0;
    for (KernelVariable variable : kernel_.shared) {
        if (variable.memory == MemoryKind::DynamicShared) variable.bytes = launch.shared_bytes;
        add_region(variable,
                   rules::window_address(rules::shared_window) + rules::slot_address(++slot) + variable.shared_offset);
    }
    setup.region_count = static_cast<rules::u32>(regions_.size());
    add_shadows();
    if (options.counts_traffic) traffic_.emplace(engine, kernel_, regions_, setup, !keeps_runs());
    const auto region_bytes = std::as_bytes(std::span(regions_));
    setup.regions = keep(region_bytes.size(), region_bytes)->address<rules::Region>();

    tally_ = keep(sizeof(rules::LaunchTally) + regions_.size() * sizeof(rules::RegionTally));
    setup.tally = tally_->address<rules::LaunchTally>();
    setup.region_tallies = reinterpret_cast<rules::RegionTally*>(setup.tally + 1);
    trace_.active_threads = keep(options.only_guards ? 4 : divide_rounding_up<std::uint64_t>(launch.threads(), 32) * 4);
    setup.active = trace_.active_threads->address<rules::u32>();
    if (kernel_.prints || kernel_.traps)
        setup.print_buffer = (print_buffer_ = keep(rules::max_print_bytes))->address<rules::u8>();
    apply_options(watch);
}

StoragePtr TraceRun::keep(std::size_t size, std::span<const std::byte> initial) {
    return kept_.emplace_back(engine_.allocate(size, initial));
}

std::uint64_t TraceRun::next_window() const { return rules::window_address(static_cast<rules::u32>(regions_.size())); }

rules::Region& TraceRun::add_region(const KernelVariable& variable, std::uint64_t base) {
    if (regions_.size() == rules::max_regions)
        throw Error(ErrorKind::TooManyVariables, {std::to_string(rules::max_regions - Kernel::first_global_region)});
    labels_.push_back({.name = variable.name, .memory = variable.memory, .shape = variable.shape});
    rules::Region& region = regions_.emplace_back();
    region.base = base;
    region.bytes = variable.bytes;
    region.element_bytes = variable.type.bytes;
    region.element_shift = std::has_single_bit(variable.type.bytes) ? std::countr_zero(variable.type.bytes) : -1;
    region.elements = static_cast<rules::i64>(divide_rounding_up<std::uint64_t>(variable.bytes, variable.type.bytes));
    region.shared_offset = variable.shared_offset;
    region.counts_as_activity = variable.memory != MemoryKind::Constant && variable.memory != MemoryKind::Local ? 1 : 0;
    return region;
}

void TraceRun::add_variable(const KernelVariable& variable, const Arguments& arguments) {
    // If the kernel also gets a pointer to the variable as an argument, the variable is traced as that buffer, and its
    // own region stays empty.
    if (variable.address != 0 && std::ranges::count(arguments.buffers, variable.address, &Buffer::address) != 0) {
        variables_.emplace_back();
        add_region({.name = variable.name, .memory = variable.memory}, next_window());
        return;
    }
    if (variable.name == named_barriers_variable) return add_named_barriers(variable);
    const auto given = arguments.variables.find(variable.full_name);
    const bool is_given = given != arguments.variables.end() && given->second->size() == variable.bytes;
    variables_.push_back(keep(variable.bytes, is_given ? given->second->bytes() : variable.initial));
    add_region(variable, variable.address != 0 ? variable.address : next_window()).data =
        variables_.back()->address<rules::u8>();
    if (variable.name != grid_barrier_variable) return;
    execution_.setup.grid_barrier = kernel_.syncs_grid ? variables_.back()->address<rules::u32>() + 1 : nullptr;
    lacks_grid_barrier_ = kernel_.syncs_grid && arguments.variables.contains(not_cooperative_variable);
}

/// See `gpu/lower/library/barriers.cu`.
void TraceRun::add_named_barriers(KernelVariable variable) {
    constexpr std::uint64_t barriers_in_block = 16;
    const std::uint64_t blocks = trace_.launch.grid.count();
    variable.bytes = (1 + blocks * barriers_in_block) * sizeof blocks;
    variables_.push_back(keep(variable.bytes, std::as_bytes(std::span(&blocks, 1))));
    add_region(variable, next_window()).data = variables_.back()->address<rules::u8>();
}

void TraceRun::add_buffer(const Buffer& buffer) {
    if (const auto index = static_cast<rules::u32>(regions_.size()); buffer.data->size() >= sizeof(rules::u64)) {
        if (buffer.name == heap_buffer) execution_.setup.heap_region = index;
        if (buffer.name == pool_buffer) execution_.setup.pool_region = index;
    }
    BufferTrace& traced = trace_.buffers.emplace_back();
    traced.buffer = buffer;
    traced.before = engine_.original(buffer.data);
    // A buffer that will probably be written is copied at once, on all cores, if a picture is waiting for it.
    const bool may_be_lazy =
        (buffer.is_const || options_.is_for_report || options_.focus) && !kernel_.can_spin && !kernel_.has_fences;
    if (may_be_lazy && engine_.makes_lazy_copies()) {
        execution_.lazy_copies.resize(regions_.size());
        execution_.lazy_copies.push_back(std::make_shared<LazyCopy>(traced.before));
        traced.after = traced.before;
    } else {
        traced.after = engine_.copy(*traced.before, stop_);
    }

    rules::Region& region = add_region(
        {.name = buffer.name, .memory = MemoryKind::Buffer, .bytes = buffer.data->size(), .type = buffer.type},
        buffer.address != 0 ? buffer.address : next_window());
    region.data = traced.after->address<rules::u8>();
    if (buffer.written && !options_.focus) {
        traced.written = engine_.copy(*engine_.original(buffer.written), stop_);
        region.written = traced.written->address<rules::u32>();
    }
    region.margin = margin_for(buffer.shape.count());
    for (const rules::u32 direction : {rules::reads, rules::writes}) {
        OwnerMap& map = direction == rules::reads ? traced.reads : traced.writes;
        map.margin = region.margin;
        if (options_.focus && options_.focus->count == 0) continue;
        map.cells = engine_.allocate((region.elements + 2 * region.margin) * sizeof(rules::OwnerCell), {});
        region.cells[direction] = map.cells->address<rules::OwnerCell>() + region.margin;
        if (!keeps_runs()) continue;
        const auto runs = std::make_shared<OwnerRuns>(map.cells, region.margin,
                                                      [&](std::size_t size) { return engine_.allocate(size, {}); });
        execution_.owner_runs.resize(rules::max_regions);
        execution_.owner_runs[regions_.size() - 1][direction] = runs->layer();
        map.cells = runs;
    }
}

void TraceRun::require_memory_for(const Arguments& arguments) const {
    MemoryNeed need;
    for (std::size_t index = 0; index < arguments.buffers.size(); ++index) {
        const Buffer& buffer = arguments.buffers[index];
        const std::uint64_t data = buffer.data->size();
        const MemoryNeed whole = memory_for_trace(buffer.shape.count(), buffer.type.bytes, buffer.is_const);
        // A run with a focus touches few pages of its owner maps, and one with an empty focus has no maps.
        need += !options_.focus ? whole : MemoryNeed{options_.focus->count != 0 ? whole.reserved : data, data};
        if (const auto granule = shadow_plan_.granules.find(kernel_.buffer_region(index));
            granule != shadow_plan_.granules.end() && !shadow_plan_.windowed.contains(granule->first)) {
            const std::uint32_t shift = granule->second;
            const std::uint64_t shadows =
                (bytes_in_part(data, buffer.type.bytes, shift) >> shift) * sizeof(rules::Shadow);
            need += {shadows, shadows};
        }
    }
    for (const KernelVariable& variable : kernel_.globals) need += {variable.bytes, variable.bytes};
    require_memory(need);
}

void TraceRun::add_shadows() {
    rules::TraceSetup& setup = execution_.setup;
    std::uint32_t shared_shadows = 0;
    for (const auto& [index, shift] : shadow_plan_.granules) {
        rules::Region& region = regions_[index];
        const bool has_window = shadow_plan_.windowed.contains(index);
        const bool is_split = labels_[index].memory == MemoryKind::Buffer && !has_window;
        region.shadowed_bytes = is_split ? bytes_in_part(region.bytes, region.element_bytes, shift) : region.bytes;
        region.shadowed_from = shadow_plan_.part * region.shadowed_bytes;
        if (shadow_plan_.part != 0 && region.shadowed_from >= region.bytes) continue;
        const auto shadows = divide_rounding_up<std::uint64_t>(region.shadowed_bytes, 1U << shift);
        region.granule_shift = shift;
        region.raced = keep(rules::race_words(region.elements + 1) * 4)->address<rules::u32>();
        region.first_shadow = shared_shadows;
        if (index >= setup.first_shared_region) {
            shared_shadows += static_cast<std::uint32_t>(shadows);
        } else if (has_window) {
            execution_.block_ranges.resize(regions_.size());
            execution_.block_ranges[index] = std::make_shared<BlockRanges>(trace_.launch.grid.count());
        } else {
            region.shadows = keep(shadows * sizeof(rules::Shadow))->address<rules::Shadow>();
        }
    }
    const bool checks_barriers = kernel_.has_barriers && options_.checks_races && !options_.focus;
    if (shared_shadows != 0 || checks_barriers)
        setup.block_state_bytes = sizeof(rules::BlockState) + shared_shadows * sizeof(rules::Shadow);

    // The bits of a shadow word that thread numbers do not need are shared between the epochs and the warp clock.
    auto spare = static_cast<rules::u32>(64 - rules::accessors_flag_bits - std::bit_width(trace_.launch.threads() - 1));
    setup.grid_epoch_bits = kernel_.syncs_grid ? spare / 3 : 0;
    spare -= setup.grid_epoch_bits;
    setup.clock_bits = kernel_.syncs_warps ? spare / 2 : 0;
    setup.epoch_bits = std::min(spare - setup.clock_bits, 31U);
    setup.block_threads = static_cast<rules::u32>(trace_.launch.block.count());
}

void TraceRun::apply_options(const std::optional<Watch>& watch) {
    rules::TraceSetup& setup = execution_.setup;
    execution_.regions = regions_;
    execution_.patience = options_.patience;
    execution_.end_blocks = options_.end_blocks;
    execution_.only_guards = options_.only_guards;
    if (options_.end_blocks != 0 && engine_.kind() == EngineKind::Gpu) trace_.sampled_blocks = 2 * options_.end_blocks;
    setup.max_steps = options_.max_steps;
    setup.max_work = options_.max_work;
    setup.stack_limit = options_.stack_limit;
    if (const auto frames = std::as_bytes(std::span(options_.stack_frames)); !frames.empty())
        setup.stack_frames = keep(frames.size(), frames)->address<rules::u32>();
    setup.stall_limit_ns = std::chrono::nanoseconds(options_.stall_limit).count();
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

Granules TraceRun::shared_granules(const Kernel& kernel, std::size_t buffers) {
    Granules granules;
    std::uint32_t region = kernel.buffer_region(buffers);
    for (const KernelVariable& variable : kernel.shared) {
        if (!is_of_library(variable.name)) granules[region] = std::min(std::countr_zero(variable.type.bytes), 2);
        ++region;
    }
    return granules;
}

Granules TraceRun::needed_granules() const {
    Granules needed = shadow_plan_.granules;
    for (std::uint32_t index = 0; index < regions_.size(); ++index) {
        const rules::u32 flags = tallies_[index].flags;
        const MemoryKind memory = labels_[index].memory;
        // A buffer can only race if two threads touched a written element. The owner maps rule that out for most
        // buffers, so the usual kernel needs no shadows in global memory.
        const bool is_suspect = memory == MemoryKind::Buffer
                                    ? trace_.buffers[index - kernel_.buffer_region(0)].is_written_and_shared
                                    : memory == MemoryKind::Global && (flags & rules::Store) != 0;
        if (!needed.contains(index) && (!is_suspect || (flags & rules::NotAtomic) == 0)) continue;
        std::uint32_t& shift = needed.try_emplace(index, 2).first->second;
        shift = std::min(shift, finest_granule(flags));
    }
    return needed;
}

std::uint32_t TraceRun::needed_parts(const std::set<std::uint32_t>& windowed) const {
    std::uint32_t parts = 1;
    for (const auto& [index, shift] : needed_granules())
        if (labels_[index].memory == MemoryKind::Buffer && !windowed.contains(index))
            parts = std::max(parts, parts_for(regions_[index].element_bytes, shift));
    return parts;
}

std::set<std::uint32_t> TraceRun::buffers_that_suit_windows() const {
    std::set<std::uint32_t> suited;
    for (std::size_t index = 0; index < trace_.buffers.size(); ++index) {
        const BufferTrace& traced = trace_.buffers[index];
        const ElementSpan& written = traced.writes.touched;
        const ElementSpan& read = traced.reads.touched.count != 0 ? traced.reads.touched : written;
        const std::uint64_t span = std::max(read.last, written.last) - std::min(read.first, written.first) + 1;
        // If all blocks have such a span, the buffer must have room for them side by side. The last may be shorter.
        if (written.count != 0 && span * traced.buffer.type.bytes <= BlockRanges::longest_bytes &&
            span * (trace_.launch.grid.count() - 1) < traced.buffer.shape.count())
            suited.insert(kernel_.buffer_region(index));
    }
    return suited;
}

bool TraceRun::were_windows_enough() const {
    return std::ranges::all_of(execution_.block_ranges,
                               [](const auto& ranges) { return !ranges || ranges->are_short_and_apart(); });
}

}  // namespace gridlens
