#include "gpu/trace/recording.h"

#include <algorithm>
#include <bit>

#include "gpu/model/error.h"
#include "gpu/trace/order_rules.h"

namespace gridlens {
namespace {

/// Wide enough for the spare threads of any usual shape, and small beside a large buffer.
std::int64_t margin_for(std::uint64_t elements) {
    return static_cast<std::int64_t>(std::max<std::uint64_t>(4096, elements / 16));
}

std::uint32_t parts_for(std::uint32_t element_bytes, std::uint32_t granule_shift) {
    return std::max(1U, std::min(element_bytes, 4U) >> granule_shift);
}

/// Parts end where both an element and the widest access do.
std::uint64_t bytes_in_part(std::uint64_t bytes, std::uint32_t element_bytes, std::uint32_t granule_shift) {
    const std::uint64_t step = std::uint64_t{element_bytes} * 32;
    return std::min(bytes, divide_rounding_up(bytes, step * parts_for(element_bytes, granule_shift)) * step);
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
                     const Arguments& arguments, const TraceOptions& options, std::stop_token stop, Shadowing shadowing,
                     std::optional<Watch> watch)
    : engine_(engine),
      execution_{std::move(kernel), launch, {}},
      kernel_(*execution_.kernel),
      options_(options),
      stop_(std::move(stop)),
      shadowing_(std::move(shadowing)) {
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
    // A variable that the kernel also reaches through a pointer is that pointer's buffer, and its own region stays
    // empty.
    if (variable.address != 0 && std::ranges::count(arguments.buffers, variable.address, &Buffer::address) != 0) {
        variables_.emplace_back();
        add_region({.name = variable.name, .memory = variable.memory}, next_window());
        return;
    }
    const auto given = arguments.variables.find(variable.full_name);
    const bool is_given = given != arguments.variables.end() && given->second->size() == variable.bytes;
    variables_.push_back(keep(variable.bytes, is_given ? *given->second : variable.initial));
    add_region(variable, variable.address != 0 ? variable.address : next_window()).data =
        variables_.back()->address<rules::u8>();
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
        if (const auto granule = shadowing_.granules.find(kernel_.buffer_region(index));
            granule != shadowing_.granules.end()) {
            const std::uint32_t shift = granule->second;
            const std::uint64_t shadows =
                (bytes_in_part(data, buffer.type.bytes, shift) >> shift) * sizeof(rules::Shadow);
            need += {shadows, shadows};
        }
    }
    for (const KernelVariable& variable : kernel_.globals) need += {variable.bytes, variable.bytes};
    require_memory(need);
}

void Recording::add_shadows() {
    rules::Setup& setup = execution_.setup;
    std::uint32_t shared_shadows = 0;
    for (const auto& [index, shift] : shadowing_.granules) {
        rules::Region& region = regions_[index];
        const bool is_buffer = labels_[index].memory == MemoryKind::Buffer;
        region.shadowed_bytes = is_buffer ? bytes_in_part(region.bytes, region.element_bytes, shift) : region.bytes;
        region.shadowed_from = shadowing_.part * region.shadowed_bytes;
        if (shadowing_.part != 0 && region.shadowed_from >= region.bytes) continue;
        const auto shadows = divide_rounding_up<std::uint64_t>(region.shadowed_bytes, 1U << shift);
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
    setup.max_work = options_.max_work;
    setup.stack_limit = options_.stack_limit;
    if (const auto frames = std::as_bytes(std::span(options_.stack_frames)); !frames.empty())
        setup.stack_frames = keep(frames.size(), frames)->address<rules::u32>();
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

Granules Recording::shared_granules(const Kernel& kernel, std::size_t buffers) {
    Granules granules;
    std::uint32_t region = kernel.buffer_region(buffers);
    for (const KernelVariable& variable : kernel.shared)
        granules[region++] = std::min(std::countr_zero(variable.type.bytes), 2);
    return granules;
}

Granules Recording::needed_granules() const {
    Granules needed = shadowing_.granules;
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

std::uint32_t Recording::needed_parts() const {
    std::uint32_t parts = 1;
    for (const auto& [index, shift] : needed_granules())
        if (labels_[index].memory == MemoryKind::Buffer)
            parts = std::max(parts, parts_for(regions_[index].element_bytes, shift));
    return parts;
}

}  // namespace gridlens
