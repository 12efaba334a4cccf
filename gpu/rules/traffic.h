#pragma once

#include "gpu/rules/addresses.h"

// Counts memory traffic: what each request would cost on a card, summed by site, region and kind of access.
//
// A request is one memory instruction, executed by the active lanes of one warp. Its cost is a number of transfers,
// which follows from the lanes' addresses alone, so it can be computed without hardware counters, and without a card:
//   - Global memory moves aligned 32-byte sectors, and a request costs one transfer for each sector that it touches.
//   - Shared memory has 32 banks, and each bank serves one 4-byte word in a pass, or wavefront. A request costs as many
//     wavefronts as there are different words wanted from its busiest bank.
//   - Constant memory serves one address at a time.
//
// The CPU engine has all of a warp's addresses in an array, and calls `cost_of`. On the card each lane has only its
// own, so `gpu/device/warp_cost.cu` computes the same with warp intrinsics.
// NOLINTBEGIN(modernize-avoid-c-arrays)
namespace gridlens::rules {

constexpr u32 warp_lanes = 32;

#ifdef __CUDACC__
GRIDLENS_RULE u32 count_ones(u32 bits) { return __popc(bits); }
GRIDLENS_RULE u32 first_one(u32 bits) { return __ffs(bits) - 1; }
#else
// The builtin is a library call unless the build may assume a newer processor.
inline u32 count_ones(u32 bits) {
    bits -= bits >> 1 & 0x55555555;
    bits = (bits & 0x33333333) + (bits >> 2 & 0x33333333);
    return ((bits + (bits >> 4)) & 0x0f0f0f0f) * 0x01010101 >> 24;
}
inline u32 first_one(u32 bits) { return __builtin_ctz(bits); }
#endif

/// The distinct pieces of memory, such as sectors or bank words, that a request touches.
struct Pieces {
    u64 numbers[warp_lanes];
    u32 count = 0;
    u64 highest = 0;

    /// Finds the piece, and adds it if it is new. Addresses mostly rise from lane to lane, and then no search is
    /// needed.
    GRIDLENS_RULE u32 index_of(u64 number) {
        if (number <= highest) {
            for (u32 index = count; index-- > 0;)
                if (numbers[index] == number) return index;
        } else {
            highest = number;
        }
        numbers[count] = number;
        return count++;
    }
};

struct Sectors {
    Pieces pieces;
    u32 used[warp_lanes];  ///< A bit per byte.
};

/// A mask with a bit for each byte of the access that the kernel uses.
GRIDLENS_RULE u32 bytes_used_by(AccessInfo info) {
    return static_cast<u32>((u64{1} << info.bytes()) - 1) & ~info.unused();
}

/// `addresses` is indexed by lane, and only the lanes in the mask `lanes` count. An aligned access lies in one sector.
GRIDLENS_RULE void find_sectors(Sectors& sectors, const u64* addresses, u32 lanes, AccessInfo info) {
    const u32 bytes = bytes_used_by(info);
    for (; lanes != 0; lanes &= lanes - 1) {
        const u64 address = addresses[first_one(lanes)];
        const u32 known = sectors.pieces.count;
        const u32 index = sectors.pieces.index_of(address / sector_bytes);
        sectors.used[index] = (index < known ? sectors.used[index] : 0) | bytes << address % sector_bytes;
    }
}

/// Whether each active lane has the same address as its partner, lane `lane ^ distance`, where that is active too.
GRIDLENS_RULE bool lanes_pair_up(const u64* addresses, u32 lanes, u32 distance) {
    for (u32 rest = lanes; rest != 0; rest &= rest - 1) {
        const u32 partner = first_one(rest) ^ distance;
        if ((lanes >> partner & 1) != 0 && addresses[partner] != addresses[first_one(rest)]) return false;
    }
    return true;
}

/// How many neighbouring lanes can share a wavefront. A wavefront carries 128 bytes, so 8-byte accesses are served by
/// half warps and 16-byte accesses by quarter warps. Twice as many lanes fit if they want the same addresses in pairs.
GRIDLENS_RULE u32 lanes_per_wavefront(u32 bytes, bool pair_up) {
    return bytes <= bank_bytes ? warp_lanes : bank_count * bank_bytes * (pair_up ? 2 : 1) >> first_one(bytes);
}

/// The base-2 logarithm of the unit in which shared memory is served: a bank's word, or the whole of a wider access.
GRIDLENS_RULE u32 piece_shift(u32 bytes) { return first_one(bytes > bank_bytes ? bytes : bank_bytes); }

/// A bank gives one word per wavefront, to any number of lanes.
GRIDLENS_RULE Counters cost_in_banks(const u64* addresses, u32 lanes, u32 bytes) {
    const u32 shift = piece_shift(bytes);
    const u32 last_column = (bank_count * bank_bytes >> shift) - 1;
    const u32 group = lanes_per_wavefront(
        bytes, bytes > bank_bytes && (lanes_pair_up(addresses, lanes, 1) || lanes_pair_up(addresses, lanes, 2)));
    Counters cost{};
    for (u32 first = 0; first < warp_lanes; first += group) {
        Pieces pieces;
        u8 depths[bank_count] = {};
        u32 deepest = 0;
        for (u32 rest = lanes & static_cast<u32>(((u64{1} << group) - 1) << first); rest != 0; rest &= rest - 1) {
            const u64 piece = addresses[first_one(rest)] >> shift;
            const u32 known = pieces.count;
            if (pieces.index_of(piece) == known && ++depths[piece & last_column] > deepest) ++deepest;
        }
        cost.transfers += deepest;
        cost.fewest_transfers += deepest != 0 ? 1 : 0;
    }
    return cost;
}

GRIDLENS_RULE Counters cost_in_sectors(const Sectors& sectors) {
    Counters cost{};
    for (u32 index = 0; index < sectors.pieces.count; ++index) cost.used_bytes += count_ones(sectors.used[index]);
    cost.transfers = sectors.pieces.count;
    cost.fewest_transfers = (cost.used_bytes + sector_bytes - 1) / sector_bytes;
    return cost;
}

/// The cost of a request whose lanes all go to `space`. For global memory it also fills `sectors`.
GRIDLENS_RULE Counters cost_of(MemorySpace space, const u64* addresses, u32 lanes, AccessInfo info, Sectors& sectors) {
    Counters cost{};
    if (space == GlobalSpace) {
        find_sectors(sectors, addresses, lanes, info);
        cost = cost_in_sectors(sectors);
    } else if (space == SharedSpace) {
        cost = cost_in_banks(addresses, lanes, info.bytes());
    } else if (space == ConstantSpace) {
        Pieces words;
        for (u32 rest = lanes; rest != 0; rest &= rest - 1) words.index_of(addresses[first_one(rest)]);
        cost.transfers = words.count;
        cost.fewest_transfers = 1;
    }
    cost.requests = 1;
    cost.lanes = count_ones(lanes);
    if (space != GlobalSpace) cost.used_bytes = (space == ConstantSpace ? cost.transfers : cost.lanes) * info.bytes();
    return cost;
}

// These two functions are only for addresses that are in bounds.

GRIDLENS_RULE u32 region_at(const TraceSetup& setup, u64 address) {
    const auto window = static_cast<u32>(address >> window_bits);
    if (window == shared_window) return setup.first_shared_region + slot_of(address) - 1;
    if (window > local_window) return nearest_region(setup, address);
    return window == local_window ? local_region : window;
}

GRIDLENS_RULE MemorySpace space_at(const TraceSetup& setup, u64 address) {
    const u64 window = address >> window_bits;
    if (window == shared_window) return SharedSpace;
    if (window == local_window) return LocalSpace;
    return setup.regions[region_at(setup, address)].counts_as_activity != 0 ? GlobalSpace : ConstantSpace;
}

/// An index into `TraceSetup::counters`, which is laid out as [site][region][load, store or atomic].
GRIDLENS_RULE u64 counters_at(u32 regions, u32 site, u32 region, u32 access) {
    return (u64{site} * regions + region) * Atomic + access - 1;
}

GRIDLENS_RULE void enter_sector_use(const Region& region, u64 address, u32 used_bytes, AccessInfo info) {
    for (u32 direction = reads; direction <= writes; ++direction)
        if ((info.access() >> direction & 1) != 0 && region.sector_use[direction] != nullptr)
            accumulate(region.sector_use[direction][(address - region.base) / sector_bytes], u64{used_bytes} << 32 | 1);
}

GRIDLENS_RULE Counters& counters_of(const TraceSetup& setup, u32 region, AccessInfo info, u32 site) {
    return setup.counters[counters_at(setup.region_count, site, region, info.access())];
}

GRIDLENS_RULE void enter_cost(Counters& total, const Counters& cost) {
    add_to_counter(total.requests, cost.requests);
    add_to_counter(total.lanes, cost.lanes);
    add_to_counter(total.transfers, cost.transfers);
    add_to_counter(total.fewest_transfers, cost.fewest_transfers);
    add_to_counter(total.used_bytes, cost.used_bytes);
}

/// The lanes that go to the same memory space as the first lane. A generic pointer can lead each lane to a different
/// space.
GRIDLENS_RULE u32 lanes_like_first(const TraceSetup& setup, const u64* addresses, u32 lanes) {
    const u64 first = addresses[first_one(lanes)];
    u32 alike = lanes;
    for (; lanes != 0; lanes &= lanes - 1) {
        const u64 address = addresses[first_one(lanes)];
        if ((address ^ first) >> window_bits != 0 && space_at(setup, address) != space_at(setup, first))
            alike &= ~(1U << first_one(lanes));
    }
    return alike;
}

/// Counts one warp's access, as one request for each space that it reaches. `lanes` excludes those whose access was
/// skipped. A request is counted under the region of its first lane.
GRIDLENS_RULE void count_request(const TraceSetup& setup, const u64* addresses, u32 lanes, AccessInfo info, u32 site) {
    while (lanes != 0) {
        const u64 first = addresses[first_one(lanes)];
        const u32 alike = lanes_like_first(setup, addresses, lanes);
        lanes &= ~alike;
        Sectors sectors;
        const Counters cost = cost_of(space_at(setup, first), addresses, alike, info, sectors);
        for (u32 index = 0; index < sectors.pieces.count; ++index) {
            const u64 address = sectors.pieces.numbers[index] * sector_bytes;
            enter_sector_use(setup.regions[region_at(setup, address)], address, count_ones(sectors.used[index]), info);
        }
        enter_cost(counters_of(setup, region_at(setup, first), info, site), cost);
    }
}

GRIDLENS_RULE void count_visit(Visits& total, u32 lanes) {
    add_to_counter(total.warps, u64{1});
    add_to_counter(total.lanes, u64{count_ones(lanes)});
}

}  // namespace gridlens::rules
// NOLINTEND(modernize-avoid-c-arrays)
