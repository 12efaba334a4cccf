#pragma once

#include "gpu/emulator/row_races.h"

namespace gridlens::emulator {

/// Puts off the race checks for a block's reads of shared memory, and usually saves them altogether.
///
/// A tiled kernel fills a tile, passes a barrier, and then reads the tile many times, so most of its accesses are such
/// reads. A read can only race with a store between the same two barriers. As long as the block has not stored to
/// shared memory since its last barrier, its reads are therefore only listed here, one entry for a whole warp. If a
/// store does come, the list is entered in the shadows first. If the next barrier comes instead, the list is dropped.
///
/// A read of memory that nothing has written is a fault by itself, so it is never deferred.
class DeferredReads {
public:
    struct Read {
        PerLane<std::int32_t> distances;  ///< Each lane's distance in bytes from `offset`.
        rules::i64 offset;
        Mask lanes;
        std::uint32_t region, site, first_thread;
        rules::AccessInfo info;
        bool is_one_row;
    };

    void start_block() {
        forget();
        written_prefix_.clear();
    }

    /// Call it at each barrier.
    void forget() {
        reads_.clear();
        may_defer_ = true;
    }

    /// Returns false if the read must be checked now. `reader` is any thread of the block that is not at a barrier.
    bool defer(const rules::TraceSetup& setup, const rules::ThreadState& reader, const Read& read) {
        // In a kernel with `__syncwarp`, a check needs the reader's warp clock at the time of the read, which is not
        // kept.
        if (!may_defer_ || setup.clock_bits != 0 || reads_.size() == most_reads || !is_all_written(setup, reader, read))
            return false;
        reads_.push_back(read);
        return true;
    }

    /// Enters the deferred reads in the shadows. Call it before anything that may store to shared memory.
    void catch_up(const rules::TraceSetup& setup, const rules::ThreadState& writer) {
        may_defer_ = false;
        if (!reads_.empty()) enter_all(setup, writer);
    }

private:
    static constexpr std::size_t most_reads = 1 << 13;

    /// Whether the block has written all bytes that `read` uses.
    bool is_all_written(const rules::TraceSetup& setup, const rules::ThreadState& reader, const Read& read) {
        const rules::Region& region = setup.regions[read.region];
        const rules::Shadow* shadows = rules::shadows_of(region, reader);
        const rules::IncomingAccess incoming{setup, reader, {}, true};
        const auto is_written = [&](std::uint64_t granule) {
            return !incoming.is_empty(rules::unpack(setup, shadows[granule].accessors[rules::writes]));
        };

        // A granule that the block has written stays written. So once the whole array is, no lane needs to be checked.
        if (written_prefix_.size() <= read.region) written_prefix_.resize(read.region + 1);
        std::uint64_t& known = written_prefix_[read.region];
        for (; is_written(known); ++known)
            if ((known + 1) << region.granule_shift >= region.shadowed_bytes) return true;

        bool all_are_written = true;
        for (std::uint32_t byte = 0; byte < read.info.bytes(); byte += 1U << region.granule_shift) {
            if ((read.info.unused() >> byte & 1) != 0) continue;
            for (const std::int32_t distance : read.distances)
                if (!is_written((read.offset + byte + distance) >> region.granule_shift)) all_are_written = false;
        }
        return all_are_written;
    }

    [[gnu::noinline]] void enter_all(const rules::TraceSetup& setup, rules::ThreadState reader) {
        for (const Read& read : reads_) {
            reader.number = read.first_thread;
            const Mask rest = read.is_one_row ? check_races_in_a_row(setup, reader, setup.regions[read.region],
                                                                     read.offset, read.info)
                                              : read.lanes;
            for_each_lane(rest, [&](std::uint32_t lane) {
                reader.number = read.first_thread + lane;
                rules::check_races(setup, reader, read.region, read.offset + read.distances[lane], read.info,
                                   read.site);
            });
        }
        reads_.clear();
    }

    std::vector<Read> reads_;
    /// For each region, how many granules from its start are known to be written.
    std::vector<std::uint64_t> written_prefix_;
    /// False once the block has stored since its last barrier.
    bool may_defer_ = true;
};

}  // namespace gridlens::emulator
