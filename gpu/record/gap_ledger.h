#pragma once

#include "gpu/record/footprint.h"
#include "gpu/record/transcript.h"

namespace gridlens::record {

/// Programs often work through a buffer piece by piece, and each launch then seems to leave a gap. This withdraws
/// those findings if such launches have together written the whole buffer, as one kernel for the inside of a grid and
/// another for its boundary do. Likewise, the end of an input is not unused if another launch reads it. If the
/// program was stopped, all these findings are withdrawn, since the launches that are missing might have done so.
///
/// A benchmark of access patterns writes a roomy buffer in another, overlapping way in each launch, and never looks at
/// it. Its gaps are withdrawn too.
class GapLedger {
public:
    /// A launch that repeats an earlier one needs no `footprints`.
    void enter(std::size_t call_index, const Outcome& outcome, std::span<const Footprint> footprints = {});
    void settle(Transcript& transcript, const std::set<Address>& seen_by_host) const;

private:
    struct Pieces {
        Word bytes = 0;
        ByteRanges written;
        std::optional<Footprint> latest;
        bool have_varied = false;  ///< Whether two launches have written parts that differ, but overlap.
        std::vector<std::pair<std::size_t, std::string>> gaps;  ///< The call's index and the buffer's name.
    };

    struct UnreadEnd {
        std::size_t call_index = 0;
        std::string buffer;
        std::uint64_t allocation = 0;
        std::int64_t first_byte = 0;
    };

    using AllocationAndKernel = std::pair<std::uint64_t, std::string>;

    /// A buffer that a launch did not touch. It is an optional result if another launch of that kernel writes all of
    /// it.
    struct Untouched {
        std::size_t call_index = 0;
        std::string buffer;
        AllocationAndKernel use;
    };

    std::vector<Untouched> untouched_;
    /// The allocations that a launch with only a sample of traced blocks may have written, or read.
    std::set<std::uint64_t> maybe_written_, maybe_read_;
    std::set<AllocationAndKernel> written_whole_;
    std::vector<UnreadEnd> unread_ends_;
    std::map<std::uint64_t, std::int64_t> furthest_reads_;  ///< By allocation, in bytes.
    std::map<std::uint64_t, Pieces> by_allocation_;
};

}  // namespace gridlens::record
