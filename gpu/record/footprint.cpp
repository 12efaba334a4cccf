#include "gpu/record/footprint.h"

#include <algorithm>
#include <bit>

#include "gpu/run/card_tools.h"
#include "gpu/run/engines.h"

namespace gridlens::record {
namespace {

void extend(ByteRanges& ranges, ByteRange next) {
    if (!ranges.empty() && next.first <= ranges.back().end)
        ranges.back().end = std::max(ranges.back().end, next.end);
    else
        ranges.push_back(next);
}

ByteSet touched_bytes(const BufferTrace& traced, Direction direction, Engines& engines) {
    const OwnerMap& map = traced.map(direction);
    const Word element_bytes = traced.buffer.type.bytes;
    const Word start = traced.buffer.member_offset + map.touched.first * element_bytes;
    const std::int64_t first = map.margin + map.touched.first;
    const auto span = static_cast<std::uint32_t>(map.touched.last - map.touched.first + 1);
    if (span == map.touched.count) return ByteSet({{start, start + span * element_bytes}});
    if (map.cells->on_card())
        if (auto bits =
                engines.on_card([&](CardTools& card) { return card.engine.mark_touched(*map.cells, first, span); }))
            return {start, element_bytes, std::move(*bits)};
    constexpr std::uint32_t cells_at_once = 1 << 18;
    std::vector<std::uint32_t> bits(divide_rounding_up(span, 32U));
    for (std::uint32_t at = 0; at < span;) {
        for (const rules::OwnerCell& cell :
             map.cells->read_values<rules::OwnerCell>(first + at, std::min(cells_at_once, span - at))) {
            if (cell.lowest_inverted != 0) bits[at / 32] |= 1U << at % 32;
            ++at;
        }
    }
    return {start, element_bytes, std::move(bits)};
}

}  // namespace

ByteSet::ByteSet(ByteRanges ranges) { contents_->ranges = std::move(ranges); }

ByteSet::ByteSet(Word start, Word element_bytes, std::vector<std::uint32_t> bits) {
    *contents_ = {start, element_bytes, std::move(bits)};
}

const ByteRanges& ByteSet::ranges() const {
    if (contents_->ranges) return *contents_->ranges;
    ByteRanges& ranges = contents_->ranges.emplace();
    const Word size = contents_->element_bytes;
    for (Word word_start = contents_->start; std::uint32_t word : contents_->bits) {
        for (; word != 0; word &= word - 1) {
            const Word at = word_start + std::countr_zero(word) * size;
            extend(ranges, {at, at + size});
        }
        word_start += 32 * size;
    }
    return ranges;
}

bool ByteSet::operator==(const ByteSet& other) const {
    const Contents& own = *contents_;
    const Contents& others = *other.contents_;
    return &own == &others || (own.start == others.start && own.element_bytes == others.element_bytes &&
                               own.bits == others.bits && (!own.bits.empty() || ranges() == other.ranges()));
}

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

std::vector<Footprint> footprints_of(const Trace& trace, Engines& engines) {
    std::vector<Footprint> footprints;
    for (const BufferTrace& traced : trace.buffers) {
        const Buffer& buffer = traced.buffer;
        for (const Direction direction : {Direction::Writes, Direction::Reads}) {
            if (traced.map(direction).touched.count == 0) continue;
            footprints.push_back({buffer.address - buffer.member_offset, touched_bytes(traced, direction, engines),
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
