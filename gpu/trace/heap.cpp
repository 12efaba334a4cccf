#include "gpu/trace/heap.h"

#include <algorithm>
#include <cstring>

#include "gpu/model/error.h"
#include "gpu/model/free_memory.h"
#include "gpu/model/host_storage.h"
#include "gpu/rules/pieces.h"

namespace gridlens {
namespace {

using rules::BlockHeader;
using rules::HeapHeader;

template <class T>
T value_at(std::span<const std::byte> bytes, std::uint64_t offset) {
    T value{};
    if (offset + sizeof value <= bytes.size()) std::memcpy(&value, &bytes[offset], sizeof value);
    return value;
}

/// A heap that has the first `header.top` bytes of `data` and of its `written` bits, and room for `wanted` in all.
Buffer make_heap(HeapHeader header, Bytes data, Bytes written, std::uint64_t wanted) {
    constexpr std::uint64_t least_capacity = 4096;
    header.capacity = std::min<std::uint64_t>(std::bit_ceil(std::max(wanted, least_capacity)), rules::max_heap_bytes);
    require_memory({header.capacity, header.capacity});
    data.resize(header.top);
    data.resize(header.capacity);
    std::memcpy(data.data(), &header, sizeof header);
    written.resize(header.top / 8, std::byte{0xff});
    written.resize(header.capacity / 8);
    return {.name = heap_buffer,
            .type = {"unsigned int", 4, {{NumberKind::Unsigned, 4}}},
            .shape = {static_cast<std::uint32_t>(header.capacity / 4)},
            .data = storage_of(std::move(data)),
            .written = storage_of(std::move(written)),
            .is_indirect = true};
}

/// Calls `visit` with each block's header and offset.
template <class Visit>
void for_each_block(const Bytes& heap, Visit visit) {
    const std::uint64_t top = std::min<std::uint64_t>(value_at<HeapHeader>(heap, 0).top, heap.size());
    for (std::uint64_t start = sizeof(HeapHeader); start < top;) {
        const auto header = value_at<BlockHeader>(heap, start);
        if (header.span < sizeof header + header.bytes || header.span > top - start) return;
        visit(header, start + sizeof header);
        start += header.span;
    }
}

rules::Piece piece_at_offset(const Bytes& data, bool is_heap, std::uint64_t offset) {
    rules::Piece found{};
    const auto consider = [&](const rules::Piece& piece) {
        if (piece.offset <= offset) found = piece;
    };
    if (is_heap)
        for_each_block(data, [&](const BlockHeader& header, std::uint64_t start) {
            consider({0, start, header.bytes});
        });
    const std::uint64_t count = is_heap ? 0 : std::min(value_at<std::uint64_t>(data, 0), data.size());
    for (std::uint64_t index = 0; index < count; ++index)
        consider(value_at<rules::Piece>(data, sizeof count + index * sizeof(rules::Piece)));
    return found;
}

}  // namespace

Buffer empty_heap(std::uint64_t limit) {
    HeapHeader header{};
    header.top = sizeof header;
    header.limit = limit;
    return make_heap(header, {}, {}, 0);
}

const BufferTrace* find_heap(const Trace& trace) {
    const auto found =
        std::ranges::find(trace.buffers, heap_buffer, [](const BufferTrace& each) { return each.buffer.name; });
    return found != trace.buffers.end() ? &*found : nullptr;
}

bool grow_heap_if_full(const Trace& trace, Arguments& arguments) {
    const BufferTrace* traced = find_heap(trace);
    if (traced == nullptr || traced->after->size() < sizeof(HeapHeader)) return false;
    const std::uint64_t needed = traced->after->read_values<HeapHeader>(0, 1).front().top;
    if (needed <= traced->after->size()) return false;
    Buffer& heap = arguments.buffers[traced - trace.buffers.data()];
    const auto header = value_at<HeapHeader>(heap.data->bytes(), 0);
    if (needed > rules::max_heap_bytes || header.top > heap.data->size())
        throw Error(ErrorKind::HeapTooLarge, {std::to_string(rules::max_heap_bytes >> 20)});
    heap = make_heap(header, heap.data->to_vector(), heap.written ? heap.written->to_vector() : Bytes(), 2 * needed);
    return true;
}

HeapAfterLaunch read_heap(const BufferTrace& traced) {
    Bytes data = traced.after->to_vector();
    HeapAfterLaunch after;
    auto header = value_at<HeapHeader>(data, 0);
    header.top = sizeof header;
    for_each_block(data, [&](const BlockHeader& block, std::uint64_t offset) {
        const std::uint64_t end = offset - sizeof block + block.span;
        if (block.use == rules::Allocated) header.top = end;
        after.has_had_blocks |= block.use != rules::HoldsArguments;
        if (block.use != rules::HoldsArguments) return;
        const auto arguments = data.begin() + static_cast<std::ptrdiff_t>(offset);
        if (const auto launch = value_at<rules::ChildLaunch>(data, end - sizeof(rules::ChildLaunch));
            launch.is_launched != 0)
            after.launches.push_back({launch, {arguments, arguments + block.bytes}});
        // The block may lie below one that stays, and must not be launched a second time.
        const BlockHeader freed{block.bytes, rules::Freed, block.span};
        std::memcpy(&data[offset - sizeof freed], &freed, sizeof freed);
    });
    after.heap =
        make_heap(header, std::move(data), traced.written ? traced.written->to_vector() : Bytes(), 2 * header.top);
    return after;
}

void attribute_to_piece(Fault& fault, const BufferTrace& traced) {
    const bool is_heap = traced.buffer.name == heap_buffer;
    const Bytes data = traced.after->to_vector();
    const auto place = static_cast<std::uint64_t>(fault.offset);
    fault.memory = is_heap ? MemoryKind::HeapBlock : MemoryKind::PooledAllocation;
    fault.name.clear();
    fault.element_bytes = fault.access_bytes;
    // Only a stray access has its address in place of its offset.
    if (fault.kind != rules::BadRead && fault.kind != rules::BadWrite) {
        const rules::Piece piece = piece_at_offset(data, is_heap, place);
        fault.region_bytes = piece.bytes;
        fault.offset -= static_cast<std::int64_t>(piece.offset);
    } else if (is_heap) {
        const auto block = value_at<BlockHeader>(
            data, std::max(rules::block_offset_of(place), rules::heap_unit) - sizeof(BlockHeader));
        fault.region_bytes = block.use == rules::Allocated || block.use == rules::Freed ? block.bytes : 0;
        fault.offset = rules::position_in_block(place);
        fault.is_freed = fault.region_bytes == 0 || static_cast<std::uint64_t>(fault.offset) < fault.region_bytes;
    } else {
        const rules::Piece piece =
            rules::nearest_in_pool(reinterpret_cast<const rules::u8*>(data.data()), data.size(), place);
        fault.region_bytes = piece.bytes;
        fault.offset -= static_cast<std::int64_t>(piece.address);
    }
}

}  // namespace gridlens
