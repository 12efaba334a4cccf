#pragma once

#include <map>
#include <vector>

#include "gpu/record/footprint.h"

namespace gridlens::record {

using protocol::StreamHandle;

/// The work that is ordered before some point. For each stream it has the call index of the last such work, plus one.
using VectorClock = std::map<StreamHandle, std::size_t>;

/// What the copies and launches that the host has not waited for read and write. On a card, they could be doing so at
/// any time until that wait.
class PendingAccesses {
public:
    struct Access {
        Footprint footprint;
        std::size_t call_index = 0;
    };
    /// Each stream's accesses are in the order of their calls.
    using ByStream = std::map<StreamHandle, std::vector<Access>>;

    struct Conflict {
        std::size_t call_index = 0;
        bool writes = false;
        Word offset = 0;
    };

    /// An access that shares a byte with `footprint`, where one of the two writes, and that is not before `clock`.
    [[nodiscard]] std::optional<Conflict> find_conflict(const Footprint& footprint, const VectorClock& clock) const;
    void add(StreamHandle stream, Access access);
    /// Drops the accesses that are before `clock`.
    void retire(const VectorClock& clock);
    void forget(Address allocation) { by_allocation_.erase(allocation); }
    [[nodiscard]] const std::map<Address, ByStream>& by_allocation() const { return by_allocation_; }

private:
    std::map<Address, ByStream> by_allocation_;
};

}  // namespace gridlens::record
