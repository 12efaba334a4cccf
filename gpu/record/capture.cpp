#include "gpu/record/capture.h"

#include <algorithm>
#include <cstring>

#include "gpu/lower/library/heap_layout.h"
#include "gpu/model/host_storage.h"
#include "gpu/run/argument_binder.h"
#include "gpu/run/card_tools.h"
#include "gpu/run/engines.h"
#include "gpu/run/texture_binding.h"

namespace gridlens::record {

namespace {

/// Like the pool's address, this only gives the buffer a place. Pointers into the heap are those of `heap_layout.h`.
constexpr Address heap_buffer_address = protocol::highest_address - (Word{1} << 37);

/// The first address and the end of those that point to an allocation. A pointer may lie just past its last byte, and a
/// texture's handle further past the end of its few texels.
std::array<Address, 2> range_of(const Allocation& allocation) {
    return {allocation.address, allocation.address + std::max<Word>(allocation.bytes + 1, rules::max_textures)};
}

/// Calls `visit` with each allocation that an aligned word of `bytes` points into.
void for_each_pointed_to(std::span<const std::byte> bytes, RuntimeState& runtime, const auto& visit) {
    if (runtime.memory.all().empty()) return;
    // Ordinary numbers often look like addresses, but seldom like those of the few allocations.
    const Address lowest = runtime.memory.all().begin()->first;
    const Address end = range_of(runtime.memory.all().rbegin()->second)[1];
    for (std::size_t at = 0; at + sizeof(Word) <= bytes.size(); at += sizeof(Word)) {
        Address address = 0;
        std::memcpy(&address, &bytes[at], sizeof address);
        if (address - lowest >= end - lowest) continue;
        if (runtime.textures.find(address)) address -= address % rules::max_textures;
        if (Allocation* allocation = runtime.memory.find(address)) visit(*allocation);
    }
}

/// The addresses of the allocations that `data` points into. Data on the card is searched there.
std::vector<Address> search(const Storage& data, RuntimeState& runtime, Engines& engines) {
    if (data.on_card()) {
        std::vector<std::array<Address, 2>> ranges;
        for (const auto& [address, allocation] : runtime.memory.all()) ranges.push_back(range_of(allocation));
        const auto on_card = [&](CardTools& card) { return card.engine.find_ranges_pointed_to(data, ranges); };
        if (const auto found = engines.on_card(on_card)) return *found;
    }
    std::set<Address> found;
    for_each_pointed_to(data.bytes(), runtime, [&](const Allocation& each) { found.insert(each.address); });
    return {found.begin(), found.end()};
}

}  // namespace

LaunchCapture::LaunchCapture(RuntimeState& runtime, Engines& engines, protocol::ModuleIndex module,
                             const CompiledKernel& kernel, const Launch& launch, std::vector<Bytes> parameters,
                             bool is_cooperative)
    : runtime_(runtime),
      module_(module),
      kernel_(kernel),
      recorded_(scenario_.recorded.emplace(RecordedLaunch{std::move(parameters), {}, {}})) {
    scenario_.launch = launch;
    scenario_.grid_fits = false;
    if (runtime.textures.table() && kernel.optimised->uses_textures)
        recorded_.variables[texture_table_variable] = runtime.textures.table();
    if (!is_cooperative &&
        std::ranges::count(kernel.optimised->globals, not_cooperative_variable, &KernelVariable::name) != 0) {
        if (!runtime.true_flag) runtime.true_flag = storage_of(Bytes(sizeof(std::uint32_t), std::byte{1}));
        recorded_.variables[not_cooperative_variable] = runtime.true_flag;
    }
    std::vector<Bytes> rest = recorded_.parameters;
    for (const Parameter& parameter : kernel.signature) {
        if (parameter.offset + (parameter.is_pointer ? sizeof(Word) : parameter.type.bytes) >
            rest.at(parameter.place).size())
            throw Error(ErrorKind::UnsupportedParameter, {parameter.name, parameter.type.name});
        if (!parameter.is_pointer) {
            scenario_.scalars[parameter.name] = scalar_text(parameter, rest[parameter.place]);
            continue;
        }
        add_pointer(parameter);
        std::fill_n(rest[parameter.place].begin() + parameter.offset, sizeof(Word), std::byte{});
    }
    for (const Bytes& parameter : rest) follow_pointers(parameter);
    add_variables();
    add_heap();
    while (!unsearched_.empty()) {
        const StoragePtr data = std::move(unsearched_.back());
        unsearched_.pop_back();
        if (constexpr std::size_t small = 4096; data->size() < small) {
            follow_pointers(data->bytes());
        } else if (!data->is_zeros()) {
            // Searching takes as long as a copy, so a loop's unchanged data is searched only once.
            const auto& found = runtime.addresses_in.get(data, [&] { return search(*data, runtime, engines); });
            follow_pointers(std::as_bytes(std::span(found)));
        }
    }
    add_reached_allocations();
}

void LaunchCapture::add_pointer(const Parameter& parameter) {
    Address address = 0;
    std::memcpy(&address, &recorded_.parameters[parameter.place][parameter.offset], sizeof address);
    Allocation* allocation = runtime_.memory.find_near(address);
    if (allocation == nullptr) {
        if (address != 0 && !rules::is_heap_address(address)) stray_pointers_[parameter.name] = address;
        return;
    }
    if (!buffer_names_.contains(allocation)) {
        Parameter typed = parameter;
        typed.type = texel_type_in(recorded_, parameter, address);
        unsearched_.push_back(allocation->snapshot(runtime_.program).data);
        add_buffer(parameter.name, *allocation, allocation->latest_snapshot(), type_in(typed, allocation->bytes));
        scenario_.buffers[parameter.name].snapshot.element_bytes = parameter.type.bytes;
        const std::optional<rules::TextureDescription> texture = runtime_.textures.find(address);
        if (Dim3& shape = scenario_.buffers[parameter.name].shape;
            texture && Dim3{texture->width, texture->height, texture->depth}.count() == shape.count())
            shape = {texture->width, texture->height, texture->depth};
    }
    recorded_.pointers[parameter.name] = {buffer_names_.at(allocation), offset_in(*allocation, address)};
}

void LaunchCapture::add_buffer(const std::string& name, Allocation& allocation, Snapshot snapshot,
                               const DataType& type) {
    if (allocation.bytes / type.bytes > max_buffer_elements)
        throw Error(ErrorKind::TooManyElements, {name, std::to_string(max_buffer_elements)});
    if (buffer_names_.size() == rules::max_regions)
        throw Error(ErrorKind::TooManyVariables, {std::to_string(rules::max_regions - Kernel::first_global_region)});
    buffer_names_[&allocation] = name;
    BufferSpec& spec = scenario_.buffers[name];
    spec = {{static_cast<std::uint32_t>(allocation.bytes / type.bytes)}, Fill::Recorded};
    spec.snapshot = std::move(snapshot);
}

void LaunchCapture::add_heap() {
    if (!runtime_.heap && !kernel_.uses_heap()) return;
    const Buffer heap = runtime_.heap.value_or(empty_heap(runtime_.heap_limit));
    BufferSpec& spec = scenario_.buffers[heap_buffer] = {heap.shape, Fill::Recorded};
    spec.snapshot = {heap_buffer_address, heap.data, heap.written};
    recorded_.holds_addresses = true;
    unsearched_.push_back(heap.data);
}

void LaunchCapture::add_variables() {
    for (const auto& built : {kernel_.optimised, kernel_.debug_build_if_any()}) {
        if (!built) continue;
        for (const KernelVariable& variable : built->globals) {
            // The device library's variables last only for one launch.
            if (is_of_library(variable.name)) continue;
            Allocation* allocation = runtime_.memory.find_variable(runtime_.variable_id(module_, variable.full_name));
            // String literals, and variables that only the `-G` build has, are allocated when a kernel first needs
            // them.
            if (allocation == nullptr) {
                Bytes first = variable.initial;
                first.resize(variable.bytes);
                allocation = &runtime_.memory.add_variable(runtime_.variable_id(module_, variable.full_name),
                                                           variable.name, std::move(first));
            }
            recorded_.variable_addresses[variable.full_name] = allocation->address;
            // The kernel as compiled would have the variable and its pointer's buffer apart.
            recorded_.holds_addresses |= buffer_names_.contains(allocation);
            if (!allocation->is_changed() || recorded_.variables.contains(variable.full_name)) continue;
            unsearched_.push_back(recorded_.variables[variable.full_name] =
                                      allocation->snapshot(runtime_.program).data);
        }
    }
}

void LaunchCapture::follow_pointers(std::span<const std::byte> bytes) {
    for_each_pointed_to(bytes, runtime_, [&](Allocation& allocation) {
        recorded_.holds_addresses = true;
        if (buffer_names_.contains(&allocation) || !is_reached_.insert(&allocation).second) return;
        unsearched_.push_back(reached_.emplace_back(&allocation, allocation.snapshot(runtime_.program)).second.data);
    });
}

/// A few allocations get a buffer each. Of many, only the large ones do, and the others share the pool.
void LaunchCapture::add_reached_allocations() {
    constexpr std::size_t most_separate = 64;
    constexpr Word large_bytes = 64 << 10;
    std::vector<std::pair<Allocation*, Snapshot>> pooled;
    for (auto& [allocation, snapshot] : reached_) {
        const bool is_large = allocation->bytes >= large_bytes && buffer_names_.size() < most_separate;
        if (reached_.size() > most_separate && !is_large && !allocation->variable) {
            pooled.emplace_back(allocation, std::move(snapshot));
            continue;
        }
        // The asterisk keeps the name apart from those of the parameters.
        const std::string stem = '*' + (allocation->known_as.name.empty() ? "memory" : allocation->known_as.name);
        std::string name = stem;
        for (int count = 2; scenario_.buffers.contains(name); ++count) name = stem + '#' + std::to_string(count);
        add_buffer(name, *allocation, std::move(snapshot), unknown_type(allocation->bytes));
    }
    if (pooled.empty()) return;
    const Snapshot& snapshot = pool_.emplace(std::move(pooled)).snapshot();
    const Word words = snapshot.data->size() / sizeof(std::uint32_t);
    if (words > max_buffer_elements)
        throw Error(ErrorKind::TooManyElements, {pool_buffer, std::to_string(max_buffer_elements)});
    (scenario_.buffers[pool_buffer] = {{static_cast<std::uint32_t>(words)}, Fill::Recorded}).snapshot = snapshot;
}

std::vector<Footprint> LaunchCapture::in_allocations(std::vector<Footprint> footprints) const {
    std::vector<Footprint> all;
    for (Footprint& footprint : footprints) {
        if (pool_ && footprint.allocation == AllocationPool::address)
            std::ranges::move(pool_->split(footprint), std::back_inserter(all));
        else if (runtime_.memory.find(footprint.allocation) != nullptr)
            all.push_back(std::move(footprint));
    }
    return all;
}

/// Which bytes the blocks outside a sample wrote is not known, so from now on all count as initialised.
void LaunchCapture::write_back_changes(Allocation& allocation, const BufferTrace& result) {
    Rows changed{0, result.after->size()};
    if (allocation.host_address != 0) {
        const std::span<const std::byte> before = result.buffer.data->bytes();
        const std::span<const std::byte> after = result.after->bytes();
        changed.offset = std::ranges::mismatch(before, after).in1 - before.begin();
        const auto rest = before.subspan(changed.offset);
        changed.row_bytes = rest.rend() - std::mismatch(rest.rbegin(), rest.rend(), after.rbegin()).first;
    }
    allocation.write_back(runtime_.program, result.after, nullptr, changed, result.buffer.member_offset);
    allocation.set_written_bits(nullptr);
}

std::vector<NotedLaunch> LaunchCapture::write_back(const Trace& trace, const Trace& checked) {
    for (std::size_t index = 0; index < trace.buffers.size(); ++index) {
        const BufferTrace& traced = checked.buffers[index];
        const BufferTrace& result = trace.buffers[index];
        const auto named = std::ranges::find_if(
            buffer_names_, [&](const auto& each) { return each.second == result.buffer.argument(); });
        if (named == buffer_names_.end()) continue;
        if (traced.is_written_under_guards) {
            write_back_changes(*named->first, result);
            continue;
        }
        // No more than it must, since another thread of the host's may be using the rest.
        const ElementSpan& touched = traced.writes.touched;
        const Word size = traced.buffer.type.bytes;
        const Word bytes = result.buffer.data->size();
        const bool wrote_partial_element = bytes % size != 0 && traced.writes.stray.count != 0;
        if (touched.count == 0 && !wrote_partial_element) continue;
        const Word end = wrote_partial_element ? bytes : (touched.last + 1) * size;
        named->first->write_back(runtime_.program, result.after, result.written,
                                 {touched.first * size, end - touched.first * size}, result.buffer.member_offset);
    }
    for (const auto& [name, after] : trace.written_variables) {
        Allocation* variable = runtime_.memory.find_variable(runtime_.variable_id(module_, name));
        variable->write_back(runtime_.program, after, nullptr, {0, std::min<Word>(variable->bytes, after->size())});
    }
    for (std::size_t index = 0; index < trace.buffers.size(); ++index)
        if (trace.buffers[index].buffer.name == pool_buffer && checked.buffers[index].writes.touched.count != 0)
            pool_->write_back(runtime_.program, trace.buffers[index]);
    const BufferTrace* heap = find_heap(trace);
    if (heap == nullptr || find_heap(checked)->writes.touched.count == 0) return {};
    HeapAfterLaunch after = read_heap(*heap);
    if (runtime_.heap || after.has_had_blocks) runtime_.heap = std::move(after.heap);
    return std::move(after.launches);
}

}  // namespace gridlens::record
