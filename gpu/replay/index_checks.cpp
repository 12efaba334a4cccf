#include "gpu/replay/index_checks.h"

#include <algorithm>
#include <utility>

namespace gridlens::replay {
namespace {

/// As the signed number that an index register holds.
std::int64_t index_value(const emulator::ExecutionPoint& point, std::size_t index_register, std::uint32_t lane) {
    const std::uint64_t bits = point.register_bits(index_register, lane);
    return point.function.code.registers[index_register].bytes == 8 ? static_cast<std::int64_t>(bits)
                                                                    : static_cast<std::int32_t>(bits);
}

/// Arrays in different scopes can share their place, so the largest one there stands for all.
const FrameVariable* array_at(const KernelFunction& function, std::int64_t offset) {
    const FrameVariable* largest = nullptr;
    for (const FrameVariable& variable : function.names.frame_variables)
        if (variable.offset == offset && (largest == nullptr || variable.bytes() > largest->bytes()))
            largest = &variable;
    return largest;
}

}  // namespace

const AddressTerms& IndexChecker::terms_of(const emulator::ExecutionPoint& point) {
    const auto [terms, is_new] = terms_.try_emplace(point.access);
    if (is_new)
        terms->second = readers_.try_emplace(&point.function, point.function.code)
                            .first->second.terms_of(point.instruction().operands[point.access->operand]);
    return terms->second;
}

void IndexChecker::check(const emulator::ExecutionPoint& point, emulator::Mask lanes, emulator::Mask allowed,
                         const emulator::PerLane<std::uint64_t>& addresses, std::uint32_t event) {
    if (point.instruction().location == 0) return;
    const AddressTerms& terms = terms_of(point);
    if (terms.subscripts.empty()) return;
    const FrameVariable* local = terms.frame_offset ? array_at(point.function, *terms.frame_offset) : nullptr;
    const std::uint32_t first_shared = kernel_.buffer_region(bound_.arguments.buffers.size());
    emulator::for_each_lane(lanes, [&](std::uint32_t lane) {
        const bool is_allowed = (allowed >> lane & 1) != 0;
        if (local != nullptr) {
            const auto offset = static_cast<std::int64_t>(addresses[lane] - rules::frame_address(point.depth()));
            return check_subscripts(point, lane, terms, {local->name, local->shape, true, local->element_bytes},
                                    offset - local->offset);
        }
        // The trace has reported the others already.
        if (!is_allowed) return;
        const rules::ResolvedAddress place = point.resolve(lane, addresses[lane]);
        if (place.region >= first_shared) {
            const KernelVariable& array = kernel_.shared[place.region - first_shared];
            if (array.shape.rank() > 1 && array.shape.count() != 0)
                check_subscripts(point, lane, terms, {array.name, array.shape, false, array.type.bytes}, place.offset);
        } else if (place.region >= kernel_.buffer_region(0) && !terms.row_products.empty()) {
            check_row(point, lane, terms, place, event);
        }
    });
}

void IndexChecker::check_subscripts(const emulator::ExecutionPoint& point, std::uint32_t lane,
                                    const AddressTerms& terms, const Array& array, std::int64_t offset) {
    std::array<std::int64_t, 4> strides{array.element_bytes};
    for (int axis = 0; axis < 3; ++axis) strides[axis + 1] = strides[axis] * array.shape[axis];
    const auto require_within = [&](int axis, std::int64_t bytes) {
        if (bytes >= 0 && bytes < strides[axis + 1]) return;
        const bool writes = point.access_info().access() != rules::Load;
        found_.bad_subscripts.try_emplace(
            {array.name, writes},
            BadSubscript{array.name, array.shape, axis, rules::element_holding(bytes, strides[axis]),
                         rules::element_holding(offset, array.element_bytes), writes, array.is_local,
                         point.thread(lane).number, kernel_.sites[point.site()]});
    };
    // A subscript must stay within the row that the one before it has chosen. An index into the whole array
    // has none before it, so a pointer that walks all of it is fine.
    for (std::size_t outer = 0; outer + 1 < terms.subscripts.size(); ++outer) {
        const Subscript& inner = terms.subscripts[outer + 1];
        for (int axis = 0; axis + 1 < array.shape.rank(); ++axis)
            if (terms.subscripts[outer].stride == strides[axis + 1] && inner.stride == strides[axis] &&
                array.shape[axis] > 1)
                require_within(axis, index_value(point, inner.scaled, lane));
    }
    require_within(array.shape.rank() - 1, offset);
}

void IndexChecker::check_row(const emulator::ExecutionPoint& point, std::uint32_t lane, const AddressTerms& terms,
                             const rules::ResolvedAddress& place, std::uint32_t event) {
    // A stencil reaches a few elements to the side. Anything further is some other term of the index.
    constexpr std::int64_t widest_reach = 8;
    constexpr std::size_t most_examples = 256;
    const std::size_t index = place.region - kernel_.buffer_region(0);
    const Buffer& buffer = bound_.arguments.buffers[index];
    const std::int64_t length = buffer.shape.x;
    if (buffer.shape.rank() == 1 || terms.subscripts.back().stride != buffer.type.bytes) return;
    std::optional<std::int64_t> row_start;
    std::size_t counted = SIZE_MAX;
    for (const auto& [product, factor] : terms.row_products) {
        const std::int64_t value =
            factor.kind == ptx::Operand::Integer ? factor.value : index_value(point, factor.value, lane);
        // Both factors of a product can be the length, and it still counts once.
        if (value != length || std::exchange(counted, product) == product) continue;
        row_start = row_start.value_or(0) + index_value(point, product, lane);
    }
    if (!row_start) return;
    const std::int64_t column =
        index_value(point, terms.subscripts.back().scaled, lane) / buffer.type.bytes - *row_start;
    IndexChecks::RowUse& use = found_.row_uses[{&point.instruction(), index}];
    if (column >= 0 && column < length) {
        ++use.inside;
        return;
    }
    ++use.wrapped;
    const std::int64_t reach = std::min(widest_reach, length / 2);
    use.has_far_column |= column < -reach || column >= length + reach;
    if (use.examples.size() == most_examples) return;
    ++found_.example_count;
    use.examples.emplace_back(
        event * warp_size + lane,
        RowWrap{buffer.name, (place.offset / buffer.type.bytes - column) / length, column, length,
                point.access_info().access() != rules::Load, point.thread(lane).number, kernel_.sites[point.site()]});
}

}  // namespace gridlens::replay
