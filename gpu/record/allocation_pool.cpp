#include "gpu/record/allocation_pool.h"

#include <algorithm>
#include <cstring>

#include "gpu/model/free_memory.h"
#include "gpu/model/host_storage.h"

namespace gridlens::record {
namespace {

/// Each piece then has whole words of the bits that say which bytes are written.
constexpr Word piece_alignment = 32;

}  // namespace

AllocationPool::AllocationPool(std::vector<std::pair<Allocation*, Snapshot>> members) : members_(std::move(members)) {
    std::ranges::sort(members_, {}, [](const auto& member) { return member.second.address; });
    const Word count = members_.size();
    Word end = round_up(sizeof count + count * sizeof(rules::Piece), piece_alignment);
    for (const auto& [allocation, before] : members_) {
        pieces_.push_back({allocation->address, end, allocation->bytes});
        end += round_up(allocation->bytes, piece_alignment);
    }
    Bytes data = checked_bytes(end);
    Bytes written = checked_bytes(end / 8, std::byte{0xff});
    std::memcpy(data.data(), &count, sizeof count);
    std::memcpy(&data[sizeof count], pieces_.data(), count * sizeof(rules::Piece));
    for (std::size_t index = 0; index < count; ++index) {
        const Snapshot& before = members_[index].second;
        std::ranges::copy(before.data->bytes(), &data[pieces_[index].offset]);
        if (before.written) std::ranges::copy(before.written->bytes(), &written[pieces_[index].offset / 8]);
    }
    snapshot_ = {address, storage_of(std::move(data)), storage_of(std::move(written))};
}

void AllocationPool::write_back(HostProgram& program, const BufferTrace& result) const {
    const std::span after = result.after->bytes();
    const std::span written = (result.written ? result.written : snapshot_.written)->bytes();
    const auto copy_of = [](std::span<const std::byte> bytes) { return storage_of({bytes.begin(), bytes.end()}); };
    for (std::size_t index = 0; index < pieces_.size(); ++index) {
        const auto& [allocation, before] = members_[index];
        const rules::Piece& piece = pieces_[index];
        const std::span data = after.subspan(piece.offset, piece.bytes);
        const std::span bits = written.subspan(piece.offset / 8, before.written ? before.written->size() : 0);
        if (std::ranges::equal(data, before.data->bytes()) &&
            (!before.written || std::ranges::equal(bits, before.written->bytes())))
            continue;
        allocation->write_back(program, copy_of(data), before.written ? copy_of(bits) : nullptr, {0, piece.bytes});
    }
}

std::vector<Footprint> AllocationPool::split(const Footprint& whole) const {
    std::map<Address, ByteRanges> by_allocation;
    for (const ByteRange& range : whole.bytes.ranges()) {
        auto piece = std::ranges::upper_bound(pieces_, range.first, {},
                                              [](const rules::Piece& each) { return each.offset + each.bytes; });
        for (; piece != pieces_.end() && piece->offset < range.end; ++piece)
            by_allocation[piece->address].push_back({std::max<Word>(range.first, piece->offset) - piece->offset,
                                                     std::min<Word>(range.end - piece->offset, piece->bytes)});
    }
    std::vector<Footprint> parts;
    parts.reserve(by_allocation.size());
    for (auto& [allocation, ranges] : by_allocation)
        parts.push_back({allocation, ByteSet(std::move(ranges)), whole.writes, whole.has_atomic_or_volatile});
    return parts;
}

}  // namespace gridlens::record
