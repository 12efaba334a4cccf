#pragma once

#include <map>
#include <vector>

#include "gpu/record/footprint.h"

namespace gridlens::record {

/// A vector clock. By stream: the step of the last work that lies before some point, plus one.
using Past = std::map<Word, std::size_t>;

/// What the copies and launches that the host has not waited for read and write. On a card, they could be doing so at
/// any time until that wait.
class PendingAccesses {
public:
    struct Access {
        Footprint footprint;
        std::size_t step = 0;
    };
    /// By stream, in the order of the steps.
    using ByStream = std::map<Word, std::vector<Access>>;

    struct Conflict {
        std::size_t step = 0;
        bool writes = false;
        Word offset = 0;
    };

    /// An access that shares a byte with `footprint`, where one of the two writes, and that does not lie in `past`.
    [[nodiscard]] std::optional<Conflict> find_conflict(const Footprint& footprint, const Past& past) const;
    void add(Word stream, Access access);
    /// Drops all that lies in `past`.
    void retire(const Past& past);
    void forget(Word allocation) { by_allocation_.erase(allocation); }
    [[nodiscard]] const std::map<Word, ByStream>& by_allocation() const { return by_allocation_; }

private:
    std::map<Word, ByStream> by_allocation_;
};

}  // namespace gridlens::record
