#pragma once

#include "gpu/emulator/program.h"
#include "gpu/trace/order_rules.h"

namespace gridlens::emulator {

/// A block's reads of shared memory since its last barrier. They can only race with a store before the next, and a
/// tiled kernel makes none, so they enter the shadows only once one comes.
class DeferredReads {
public:
    struct Read {
        PerLane<std::int32_t> distances;  ///< Of each lane from `offset`.
        rules::i64 offset;
        Mask lanes;
        std::uint32_t region, site, first_thread;
        rules::Manner manner;
    };

    void start_block() {
        forget();
        set_from_start_.clear();
    }

    /// At a barrier.
    void forget() {
        reads_.clear();
        is_open_ = true;
    }

    /// False if the read must be checked now. `reader` is any thread of the block that is not at a barrier.
    bool defer(const rules::Setup& setup, const rules::Thread& reader, const Read& read) {
        // Where warps sync by themselves, it matters when a read was made.
        if (!is_open_ || setup.clock_bits != 0 || reads_.size() == most_reads || !is_all_set(setup, reader, read))
            return false;
        reads_.push_back(read);
        return true;
    }

    /// Before anything that may store to shared memory.
    void catch_up(const rules::Setup& setup, const rules::Thread& writer) {
        is_open_ = false;
        if (!reads_.empty()) enter_all(setup, writer);
    }

private:
    static constexpr std::size_t most_reads = 1 << 13;

    bool is_all_set(const rules::Setup& setup, const rules::Thread& reader, const Read& read) {
        const rules::Region& region = setup.regions[read.region];
        const rules::Shadow* shadows = rules::shadows_of(region, reader);
        const rules::Arrival arrival{setup, reader, {}, true};
        const auto is_set = [&](std::uint64_t granule) {
            return !arrival.is_empty(rules::unpack(setup, shadows[granule].companies[rules::writes]));
        };

        // What a block has set stays set, so reads of a filled tile need no look at their lanes.
        if (set_from_start_.size() <= read.region) set_from_start_.resize(read.region + 1);
        std::uint64_t& known = set_from_start_[read.region];
        for (; is_set(known); ++known)
            if ((known + 1) << region.granule_shift >= region.shadowed_bytes) return true;

        bool all_are_set = true;
        for (std::uint32_t byte = 0; byte < read.manner.bytes(); byte += 1U << region.granule_shift) {
            if ((read.manner.unused() >> byte & 1) != 0) continue;
            for (const std::int32_t distance : read.distances)
                if (!is_set((read.offset + byte + distance) >> region.granule_shift)) all_are_set = false;
        }
        return all_are_set;
    }

    [[gnu::noinline]] void enter_all(const rules::Setup& setup, rules::Thread reader) {
        for (const Read& read : reads_)
            for_each_lane(read.lanes, [&](std::uint32_t lane) {
                reader.number = read.first_thread + lane;
                rules::check_order(setup, reader, read.region, read.offset + read.distances[lane], read.manner,
                                   read.site);
            });
        reads_.clear();
    }

    std::vector<Read> reads_;
    std::vector<std::uint64_t> set_from_start_;  ///< By region: the granules before the first that may be unset.
    bool is_open_ = true;
};

}  // namespace gridlens::emulator
