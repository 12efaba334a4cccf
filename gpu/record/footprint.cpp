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
        for (const rules::Cell& cell :
             map.cells->read_values<rules::Cell>(map.margin + start, std::min(cells_at_once, last + 1 - start))) {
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
    for (const BufferTrace& traced : trace.buffers)
        for (const Direction direction : {Direction::Writes, Direction::Reads})
            if (const OwnerMap& map = traced.map(direction); map.touched.count != 0)
                footprints.push_back({traced.buffer.address, touched_bytes(map, traced.buffer.type.bytes),
                                      direction == Direction::Writes, traced.carries_signals});
    return footprints;
}

void mark_shared_with_host(std::vector<Footprint>& footprints, const Kernel& kernel, const Source& source) {
    bool has_signals = source.mentions("volatile");
    bool publishes = false;
    for (const KernelFunction& function : kernel.functions) {
        for (const ptx::Instruction& instruction : function.code.body) {
            if (!instruction.has("sys")) continue;
            has_signals = true;
            publishes |=
                instruction.is({"membar", "fence"}) || instruction.has("release") || instruction.has("acq_rel");
        }
    }
    for (Footprint& footprint : footprints)
        footprint.is_shared_with_host = publishes || (has_signals && footprint.carries_signals);
}

}  // namespace gridlens::record
