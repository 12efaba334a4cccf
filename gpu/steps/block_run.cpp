#include "gpu/steps/block_run.h"

#include <algorithm>
#include <cstring>

namespace gridlens::steps {

bool BlockRun::runs(std::uint32_t line, std::uint32_t thread) const {
    return (lanes[std::size_t{line} * launch.warps_per_block() + thread / warp_size] >> thread % warp_size & 1) != 0;
}

std::optional<std::uint32_t> BlockRun::find_array(std::string_view name) const {
    const auto found = std::ranges::find(arrays, name, &Array::name);
    return found != arrays.end() ? std::optional(static_cast<std::uint32_t>(found - arrays.begin())) : std::nullopt;
}

AccessIndex BlockRun::accesses_before(Time time) const {
    return time < end() ? lines[time].first_access : static_cast<AccessIndex>(accesses.size());
}

std::span<const Input> BlockRun::inputs_of(AccessIndex access) const {
    return std::span(inputs).subspan(first_inputs[access], first_inputs[access + 1] - first_inputs[access]);
}

std::span<const AccessIndex> BlockRun::writes_to(Cell cell, AccessIndex count) const {
    const auto key = [this](AccessIndex write) { return std::pair(accesses[write].cell, write); };
    const auto first = std::ranges::lower_bound(writes, std::pair(cell, 0U), {}, key);
    return {first, std::ranges::lower_bound(first, writes.end(), std::pair(cell, count), {}, key)};
}

std::optional<AccessIndex> BlockRun::holder_of(replay::Node node, AccessIndex consumer) const {
    const auto after = std::ranges::lower_bound(holders, std::pair(node, consumer));
    return after != holders.begin() && after[-1].first == node ? std::optional(after[-1].second) : std::nullopt;
}

std::optional<Bytes> BlockRun::value_at(Cell cell, Time time) const {
    const Array& array = arrays[cell.array];
    const std::size_t size = array.type.bytes;
    const std::span<const AccessIndex> earlier = writes_to(cell, accesses_before(time));
    const bool has_initial = array.initial && static_cast<std::uint64_t>(cell.element) < array.initial->size() / size;
    if (earlier.empty() ? !has_initial : accesses[earlier.back()].is_unset) return std::nullopt;
    Bytes value(size);
    if (has_initial) array.initial->read(cell.element * size, value);
    // An element that is written in parts, such as a struct, needs the writes since the last whole one.
    std::size_t first = earlier.size();
    while (first > 0)
        if (accesses[earlier[--first]].bytes >= size) break;
    for (const AccessIndex write : earlier.subspan(first))
        std::memcpy(&value[accesses[write].offset], &accesses[write].bits, accesses[write].bytes);
    return value;
}

Field BlockRun::field_of(const Access& access) const {
    for (const Field& field : arrays[access.cell.array].type.fields)
        if (field.offset == access.offset && field.bytes == access.bytes)
            return {field.kind, field.bytes, 0, field.name};
    return {NumberKind::Unsigned, access.bytes};
}

}  // namespace gridlens::steps
