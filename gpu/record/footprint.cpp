#include "gpu/record/footprint.h"

#include <algorithm>

namespace gridlens::record {
namespace {

void extend(ByteRanges& ranges, ByteRange next) {
    if (!ranges.empty() && next.first <= ranges.back().end)
        ranges.back().end = std::max(ranges.back().end, next.end);
    else
        ranges.push_back(next);
}

ByteRanges touched_bytes(const OwnerMap& map, Word element_bytes) {
    const auto [count, first, last] = map.touched;
    if (count == last - first + 1) return {{first * element_bytes, (last + 1) * element_bytes}};
    constexpr std::int64_t cells_at_once = 1 << 18;
    ByteRanges ranges;
    for (std::int64_t start = first; start <= last; start += cells_at_once) {
        Word at = start * element_bytes;
        for (const rules::OwnerCell& cell :
             map.cells->read_values<rules::OwnerCell>(map.margin + start, std::min(cells_at_once, last + 1 - start))) {
            if (cell.lowest_inverted != 0) extend(ranges, {at, at + element_bytes});
            at += element_bytes;
        }
    }
    return ranges;
}

}  // namespace

ByteRanges merged(std::vector<ByteRange> ranges) {
    std::ranges::sort(ranges);
    ByteRanges all;
    for (const ByteRange& range : ranges) extend(all, range);
    return all;
}

std::optional<Word> first_overlap(const ByteRanges& one, const ByteRanges& other) {
    for (auto a = one.begin(), b = other.begin(); a != one.end() && b != other.end(); ++(a->end <= b->end ? a : b))
        if (a->first < b->end && b->first < a->end) return std::max(a->first, b->first);
    return std::nullopt;
}

std::vector<Footprint> footprints_of(const Trace& trace) {
    std::vector<Footprint> footprints;
    for (const BufferTrace& traced : trace.buffers) {
        const Buffer& buffer = traced.buffer;
        for (const Direction direction : {Direction::Writes, Direction::Reads}) {
            if (traced.map(direction).touched.count == 0) continue;
            ByteRanges ranges = touched_bytes(traced.map(direction), buffer.type.bytes);
            for (ByteRange& range : ranges)
                range = {range.first + buffer.member_offset, range.end + buffer.member_offset};
            footprints.push_back({buffer.address - buffer.member_offset, std::move(ranges),
                                  direction == Direction::Writes, traced.has_atomic_or_volatile});
        }
    }
    return footprints;
}

void mark_shared_with_host(std::vector<Footprint>& footprints, const Kernel& kernel, const Source& source) {
    bool has_signals = source.mentions("volatile");
    bool publishes = false;
    for (const KernelFunction& function : kernel.functions) {
        for (const ptx::Instruction& instruction : function.code.body) {
            if (!instruction.has("sys")) continue;
            has_signals = true;
            publishes |= is_fence(instruction);
        }
    }
    for (Footprint& footprint : footprints)
        footprint.is_shared_with_host = publishes || (has_signals && footprint.has_atomic_or_volatile);
}

}  // namespace gridlens::record
