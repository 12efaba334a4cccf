// The card's version of `cost_of` in `gpu/rules/traffic.h`. That function takes an array of addresses. Here each lane
// holds only its own, and the lanes compare theirs with warp intrinsics. `tests/unit/warp_cost_test.cpp` checks that
// the two agree.
#pragma once

#include "gpu/rules/traffic.h"

namespace gridlens::rules {

/// What one lane knows of its request.
struct WarpCost {
    Counters total;
    bool leads;  ///< Whether this is the request's first lane, which adds `total` to the counters.
    /// In the first lane of each global sector, the bytes used of that sector. Otherwise zero.
    u32 used_in_sector;
};

/// Computes a request's cost. Every lane in `together` must make the same calls, because they use warp intrinsics. A
/// generic pointer can lead lanes to different spaces, and the lanes that go to one space form one request.
class WarpRequest {
public:
    /// A lane whose access is skipped passes `Spaces` as its space.
    __device__ WarpRequest(u32 together, MemorySpace space, u64 address, AccessInfo info)
        : together_(together), space_(space), address_(address), info_(info) {
        for (u32 each = 0; each < Spaces; ++each)
            if (const u32 there = __ballot_sync(together, space == each); space == each) lanes_ = there;
        same_address_ = with_same(address);
    }

    __device__ WarpCost cost() const {
        const u32 distinct = where(leads(same_address_));
        u32 transfers = 0;
        u32 fewest = 0;
        u32 used = count_ones(lanes_) * info_.bytes();
        u32 used_in_sector = 0;
        if (space_ == ConstantSpace) {
            transfers = count_ones(distinct);
            fewest = 1;
            used = transfers * info_.bytes();
        }
        if (__any_sync(together_, space_ == GlobalSpace)) {
            const u32 same_sector = with_same(address_ / sector_bytes);
            const u32 sectors = where(leads(same_sector));
            const u32 bytes_each = count_ones(bytes_used_by(info_));
            if (space_ == GlobalSpace) {
                if (leads(same_sector)) used_in_sector = count_ones(same_sector & distinct) * bytes_each;
                transfers = count_ones(sectors);
                used = count_ones(distinct) * bytes_each;
                fewest = (used + sector_bytes - 1) / sector_bytes;
            }
        }
        if (__any_sync(together_, space_ == SharedSpace)) count_wavefronts(transfers, fewest);
        return {{1, count_ones(lanes_), transfers, fewest, used}, leads(lanes_), used_in_sector};
    }

private:
    __device__ bool leads(u32 some) const { return first_one(some) == own_lane(); }
    __device__ u32 where(bool holds) const { return __ballot_sync(together_, holds) & lanes_; }

    __device__ u32 with_same(u64 key) const {
#if __CUDA_ARCH__ >= 700
        return __match_any_sync(together_, key) & lanes_;
#else
        u32 same = 0;
        for (u32 rest = together_; rest != 0; rest &= rest - 1)
            if (__shfl_sync(together_, key, first_one(rest)) == key) same |= 1U << first_one(rest);
        return same & lanes_;
#endif
    }

    __device__ bool pairs_up(u32 distance) const {
        return __all_sync(together_,
                          space_ != SharedSpace || ((lanes_ & ~same_address_) >> (own_lane() ^ distance) & 1) == 0);
    }

    /// Sets `transfers` and `fewest` in the lanes that access shared memory, and leaves them alone in the others.
    __device__ void count_wavefronts(u32& transfers, u32& fewest) const {
        const bool is_shared = space_ == SharedSpace;
        const u32 bytes = info_.bytes();
        const u32 group = lanes_per_wavefront(bytes, bytes > bank_bytes && (pairs_up(1) || pairs_up(2)));
        const u32 first_group = ~0U >> (warp_lanes - group);
        const u32 own_group = first_group << (own_lane() & ~(group - 1));
        const auto groups_with = [&](u32 some) {
            u32 groups = 0;
#pragma unroll 1
            for (u32 first = 0; first < warp_lanes; first += group) groups += (some >> first & first_group) != 0;
            return groups;
        };
        const u32 shift = piece_shift(bytes);
        const u32 same_piece = bytes < bank_bytes ? with_same(address_ >> shift) : same_address_;
        const u32 pieces = where(leads(same_piece & own_group));
        const u32 same_column = with_same(address_ % (bank_count * bank_bytes) >> shift);
        const u32 depth = is_shared ? count_ones(same_column & own_group & pieces) : 0;
        // A column is a bank, or the adjacent banks of one wide access. A group of lanes takes as many wavefronts as
        // its deepest column has pieces.
        for (u32 level = 0, deep; (deep = __ballot_sync(together_, depth > level)) != 0; ++level)
            if (is_shared) transfers += groups_with(deep);
        if (is_shared) fewest = groups_with(lanes_);
    }

    u32 together_;
    MemorySpace space_;
    u64 address_;
    AccessInfo info_;
    u32 lanes_ = 0;  ///< The lanes that go to the same space as this one.
    u32 same_address_;
};

}  // namespace gridlens::rules
