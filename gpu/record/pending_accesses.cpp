#include "gpu/record/pending_accesses.h"

#include <algorithm>

namespace gridlens::record {
namespace {

auto first_after(const VectorClock& clock, StreamHandle stream, const std::vector<PendingAccesses::Access>& accesses) {
    return std::ranges::lower_bound(accesses, clock.contains(stream) ? clock.at(stream) : 0, {},
                                    &PendingAccesses::Access::call_index);
}

}  // namespace

std::optional<PendingAccesses::Conflict> PendingAccesses::find_conflict(const Footprint& footprint,
                                                                        const VectorClock& clock) const {
    const auto found = by_allocation_.find(footprint.allocation);
    if (found == by_allocation_.end()) return std::nullopt;
    for (const auto& [stream, accesses] : found->second) {
        for (auto next = first_after(clock, stream, accesses); next != accesses.end(); ++next) {
            const Footprint& other = next->footprint;
            if ((!footprint.writes && !other.writes) ||
                (footprint.has_atomic_or_volatile && other.has_atomic_or_volatile))
                continue;
            if (const auto offset = first_overlap(footprint.bytes.ranges(), other.bytes.ranges()))
                return Conflict{next->call_index, other.writes, *offset};
        }
    }
    return std::nullopt;
}

void PendingAccesses::add(StreamHandle stream, Access access) {
    std::vector<Access>& accesses = by_allocation_[access.footprint.allocation][stream];
    // A loop queues the same access many times. Whatever conflicts with an earlier one also conflicts with the
    // latest, so only that is kept.
    constexpr std::ptrdiff_t most_compared = 64;
    const auto recent = accesses.end() - std::min(std::ssize(accesses), most_compared);
    if (const auto same = std::ranges::find(recent, accesses.end(), access.footprint, &Access::footprint);
        same != accesses.end())
        accesses.erase(same);
    accesses.push_back(std::move(access));
}

void PendingAccesses::retire(const VectorClock& clock) {
    for (auto& [allocation, by_stream] : by_allocation_) {
        for (auto& [stream, accesses] : by_stream)
            accesses.erase(accesses.begin(), first_after(clock, stream, accesses));
        std::erase_if(by_stream, [](const auto& entry) { return entry.second.empty(); });
    }
    std::erase_if(by_allocation_, [](const auto& entry) { return entry.second.empty(); });
}

}  // namespace gridlens::record
