// What `cost_of` finds from a list of addresses, found by a warp whose lanes each hold their own.
#pragma once

#include "gpu/trace/traffic_rules.h"

namespace gridlens::rules {

/// Every lane of `together` must make the same calls, and each gets the same answers.
class WarpRequest {
public:
    /// `lanes` are those that take part. They all go to one space.
    __device__ WarpRequest(u32 together, u32 lanes, u32 lane, u64 address, Manner manner)
        : together_(together), lanes_(lanes), lane_(lane), address_(address), manner_(manner) {
        same_address_ = with_same(address);
        distinct_ = where(leads(same_address_));
    }

    /// In global memory, the first lane in each sector also gets the bytes used there.
    __device__ Counters cost(Space space, u32& used_in_sector) const {
        Counters cost{1, count_ones(lanes_), 0, 0, count_ones(lanes_) * manner_.bytes()};
        if (space == GlobalSpace) {
            const u32 same_sector = with_same(address_ / sector_bytes);
            const u32 bytes_each = count_ones(bytes_used_by(manner_));
            if (leads(same_sector)) used_in_sector = count_ones(same_sector & distinct_) * bytes_each;
            cost.transfers = count_ones(where(leads(same_sector)));
            cost.used_bytes = count_ones(distinct_) * bytes_each;
            cost.fewest_transfers = (cost.used_bytes + sector_bytes - 1) / sector_bytes;
        } else if (space == SharedSpace) {
            count_wavefronts(cost);
        } else if (space == ConstantSpace) {
            cost.transfers = count_ones(distinct_);
            cost.fewest_transfers = 1;
            cost.used_bytes = cost.transfers * manner_.bytes();
        }
        return cost;
    }

    /// Whether this lane is the first of some that take part.
    __device__ bool leads(u32 some) const { return first_one(some) == lane_; }

private:
    __device__ u32 where(bool holds) const { return __ballot_sync(together_, holds) & lanes_; }

    __device__ u32 with_same(u64 key) const {
#if __CUDA_ARCH__ >= 700
        return __match_any_sync(together_, key) & lanes_;
#else
        u32 same = 0;
        for (u32 rest = lanes_; rest != 0; rest &= rest - 1)
            if (__shfl_sync(together_, key, first_one(rest)) == key) same |= 1U << first_one(rest);
        return same;
#endif
    }

    __device__ bool pairs_up(u32 distance) const {
        return where(((lanes_ & ~same_address_) >> (lane_ ^ distance) & 1) != 0) == 0;
    }

    __device__ void count_wavefronts(Counters& cost) const {
        const u32 bytes = manner_.bytes();
        const u32 group = lanes_per_wavefront(bytes, bytes > bank_bytes && (pairs_up(1) || pairs_up(2)));
        const u32 first_group = ~0U >> (warp_lanes - group);
        const u32 own_group = first_group << (lane_ & ~(group - 1));
        const auto groups_with = [&](u32 some) {
            u32 groups = 0;
            for (u32 first = 0; first < warp_lanes; first += group) groups += (some >> first & first_group) != 0;
            return groups;
        };
        const u32 shift = piece_shift(bytes);
        const u32 same_piece = bytes < bank_bytes ? with_same(address_ >> shift) : same_address_;
        const u32 pieces = where(leads(same_piece & own_group));
        const u32 same_column = with_same(address_ % (bank_count * bank_bytes) >> shift);
        const u32 depth = count_ones(same_column & own_group & pieces);
        // A group takes one wavefront for each level that any of its columns reaches.
        for (u32 level = 1, deep = lanes_; deep != 0; deep = where(depth > level++))
            cost.transfers += groups_with(deep);
        cost.fewest_transfers = groups_with(lanes_);
    }

    u32 together_, lanes_, lane_;
    u64 address_;
    Manner manner_;
    u32 same_address_;
    u32 distinct_;  ///< The first lane at each address.
};

}  // namespace gridlens::rules
