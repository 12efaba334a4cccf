#pragma once

#include "gpu/rules/addresses.h"

// The race detector, which also finds reads of shared memory that nothing has written.
//
// Two accesses race if different threads make them to the same bytes, at least one writes, and no synchronisation
// orders them. A launch has too many accesses to log, so the detector uses shadow memory. A checked region is divided
// into granules of 1, 2 or 4 bytes, and each granule has a `Shadow` of two words: an `AccessorSet` for its readers and
// one for its writers. An access first adds itself to its own set, with one compare-and-swap, and then reads the other
// set. So of two conflicting accesses the later always sees the earlier, whatever the schedule, and no lock is needed.
//
// What orders two accesses depends on how far apart their threads are:
//   - Only `grid.sync()` orders different blocks. Fences are left to `gpu/replay/fenced_races.h`.
//   - Within a block, a barrier does. A thread's epoch is the number of barriers that it has reached, and accesses in
//     different epochs are ordered.
//   - Within a warp, a `__syncwarp` that both lanes took part in does too. Each thread's `WarpClock` tracks those.
//
// Some unordered accesses are usually meant, such as many threads storing the same constant. `conflict_between` calls
// those races benign, and they are counted apart from the definite ones.
//
// `gpu/trace/engine.cpp` decides which regions get shadows, and finds the two source lines of a race.
namespace gridlens::rules {

/// How far apart the threads of an `AccessorSet` are: lanes of one warp, warps of one block, or several blocks.
enum AccessorScope : u32 { Nobody, Lanes, Warps, Blocks };

/// A one-word summary of the threads that have read, or written, one granule. It cannot list them, so it keeps one
/// thread and their scope, which tells whether a new access comes from outside their warp or block. Within a block, an
/// access replaces those that a synchronisation has ordered before it.
struct AccessorSet {
    u32 scope;
    /// One of the threads, and a second lane of its warp. The two stand for any further lanes.
    u32 thread, second_lane;
    /// When the accesses were made: `ThreadState::barriers` and `WarpClock::clock`.
    u32 epoch, clock;
    // The `AccessClass` that the accesses have in common, or `Plain` if they differ. `block_class` covers all accesses,
    // and is compared with an access from another block. `epoch_class` covers those of the latest epoch, for another
    // warp. `lane_class` covers those of the lanes that are still unordered, for the same warp.
    u32 block_class, epoch_class, lane_class;
    bool is_volatile;
    u32 grid_epoch;
};

constexpr u32 accessors_flag_bits = 17;

GRIDLENS_RULE u32 at_most(u32 value, u32 limit) { return value < limit ? value : limit; }
GRIDLENS_RULE u32 low_bits(u32 count) { return (1U << count) - 1; }

/// Packs a set into a shadow word. From the top down it holds the thread, the grid's epoch, the epoch and the clock,
/// whose widths are in `TraceSetup`, and then:
///   bits 16-12 second_lane, 11 is_volatile, 10-8 block_class, 7-5 epoch_class, 4-2 lane_class, 1-0 scope
///
/// An epoch or clock that is too large for its field saturates, and then compares as earlier than the present. So a
/// race may be missed, but none is invented.
GRIDLENS_RULE u64 pack(const TraceSetup& setup, const AccessorSet& accessors) {
    u64 word = accessors.thread;
    word = word << setup.grid_epoch_bits | at_most(accessors.grid_epoch, low_bits(setup.grid_epoch_bits));
    word = word << setup.epoch_bits | at_most(accessors.epoch, low_bits(setup.epoch_bits));
    word = word << setup.clock_bits | at_most(accessors.clock, low_bits(setup.clock_bits));
    return word << accessors_flag_bits | accessors.second_lane << 12 | (accessors.is_volatile ? 1U << 11 : 0) |
           accessors.block_class << 8 | accessors.epoch_class << 5 | accessors.lane_class << 2 | accessors.scope;
}

GRIDLENS_RULE AccessorSet unpack(const TraceSetup& setup, u64 word) {
    const auto flags = static_cast<u32>(word);
    const u64 rest = word >> accessors_flag_bits;
    const u64 top = rest >> (setup.clock_bits + setup.epoch_bits);
    return {flags & 3,
            static_cast<u32>(top >> setup.grid_epoch_bits),
            flags >> 12 & 31,
            static_cast<u32>(rest >> setup.clock_bits) & low_bits(setup.epoch_bits),
            static_cast<u32>(rest) & low_bits(setup.clock_bits),
            flags >> 8 & 7,
            flags >> 5 & 7,
            flags >> 2 & 7,
            (flags >> 11 & 1) != 0,
            static_cast<u32>(top) & low_bits(setup.grid_epoch_bits)};
}

struct ConflictSide {
    bool writes;
    u32 access_class;
    bool is_volatile;
};

/// Classifies two accesses that no synchronisation orders. Two reads, or two atomics, do not conflict. Three cases are
/// benign: volatile accesses within one warp, stores of the same constant, and a plain read of global memory that the
/// other side updates atomically. A block-scoped atomic counts as a plain access for other blocks.
GRIDLENS_RULE Conflict conflict_between(ConflictSide one, ConflictSide other, bool in_one_warp, bool in_one_block,
                                        bool is_shared) {
    if (one.access_class == AtomicallyInBlock) one.access_class = in_one_block ? Atomically : Plain;
    if (other.access_class == AtomicallyInBlock) other.access_class = in_one_block ? Atomically : Plain;
    if ((!one.writes && !other.writes) || (one.access_class == Atomically && other.access_class == Atomically))
        return NoConflict;
    if (in_one_warp && one.is_volatile && other.is_volatile) return Benign;
    if (one.writes && other.writes)
        return one.access_class == other.access_class && one.access_class != Plain ? Benign : Definite;
    return (one.writes ? one : other).access_class == Atomically && !is_shared ? Benign : Definite;
}

GRIDLENS_RULE bool is_atomic(u32 access_class) {
    return access_class == Atomically || access_class == AtomicallyInBlock;
}

/// One access that is being checked: adds it to an `AccessorSet`, and compares it with one.
struct IncomingAccess {
    const TraceSetup& setup;
    const ThreadState& thread;
    ConflictSide side;
    bool is_shared;

    [[nodiscard]] GRIDLENS_RULE u32 lane_of(u32 number) const { return (number - thread.block_first) % 32; }
    [[nodiscard]] GRIDLENS_RULE bool in_block(u32 number) const {
        return number - thread.block_first < setup.block_threads;
    }
    [[nodiscard]] GRIDLENS_RULE bool in_warp(u32 number) const {
        return (number - thread.block_first) / 32 == (thread.number - thread.block_first) / 32;
    }
    /// Shadows of shared memory are reused by later blocks without being cleared, so another block's set counts as
    /// empty. In global memory, so does a set from before a `grid.sync()`.
    [[nodiscard]] GRIDLENS_RULE bool is_empty(const AccessorSet& accessors) const {
        return accessors.scope == Nobody ||
               (is_shared ? !in_block(accessors.thread) : accessors.grid_epoch != thread.grid_epoch);
    }
    /// The class that this access has in common with accesses of `access_class`.
    [[nodiscard]] GRIDLENS_RULE u32 common_class(u32 access_class) const {
        if (access_class == side.access_class) return access_class;
        return is_atomic(access_class) && is_atomic(side.access_class) ? AtomicallyInBlock : Plain;
    }

    /// A set that holds only this access.
    [[nodiscard]] GRIDLENS_RULE AccessorSet only_this_access(u32 block_class, u32 epoch_class) const {
        return {Lanes,       thread.number, lane_of(thread.number), thread.barriers,  thread.time.clock,
                block_class, epoch_class,   side.access_class,      side.is_volatile, thread.grid_epoch};
    }

    /// The set with this access added.
    [[nodiscard]] GRIDLENS_RULE AccessorSet with_this_access(AccessorSet accessors) const {
        if (is_empty(accessors)) return only_this_access(side.access_class, side.access_class);
        accessors.block_class = common_class(accessors.block_class);
        if (!in_block(accessors.thread)) accessors.scope = Blocks;
        if (accessors.scope == Blocks) return accessors;
        if (accessors.epoch != thread.barriers) return only_this_access(accessors.block_class, side.access_class);
        accessors.epoch_class = common_class(accessors.epoch_class);
        if (!in_warp(accessors.thread)) accessors.scope = Warps;
        if (accessors.scope == Warps) return accessors;

        const u32 first_lane = lane_of(accessors.thread);
        const bool keeps_first = !thread.time.follows(first_lane, accessors.clock);
        const bool keeps_second =
            accessors.second_lane != first_lane && !thread.time.follows(accessors.second_lane, accessors.clock);
        if (!keeps_first && !keeps_second) return only_this_access(accessors.block_class, accessors.epoch_class);
        if (!keeps_first) accessors.thread += accessors.second_lane - first_lane;
        // Keep the lane that is farthest from the first, because when aligned tiles of the warp synchronise, it is the
        // last to be ordered. In a kernel without `__syncwarp`, any second lane will do.
        const u32 lane = lane_of(thread.number);
        const bool is_farther = setup.clock_bits != 0 && (lane ^ first_lane) > (accessors.second_lane ^ first_lane);
        if (!keeps_first || !keeps_second || is_farther) accessors.second_lane = lane;
        accessors.clock = at_most(accessors.clock, thread.time.clock);
        accessors.lane_class = common_class(accessors.lane_class);
        accessors.is_volatile = accessors.is_volatile && side.is_volatile;
        return accessors;
    }

    [[nodiscard]] GRIDLENS_RULE Conflict conflict_with(const AccessorSet& accessors, bool are_writers) const {
        if (is_empty(accessors)) return NoConflict;
        ConflictSide other{are_writers, accessors.block_class, accessors.is_volatile};
        bool in_one_warp = false;
        const bool in_one_block = accessors.scope != Blocks && in_block(accessors.thread);
        if (in_one_block) {
            if (accessors.epoch != thread.barriers) return NoConflict;
            in_one_warp = accessors.scope == Lanes && in_warp(accessors.thread);
            other.access_class = in_one_warp ? accessors.lane_class : accessors.epoch_class;
        }
        if (in_one_warp) {
            const u32 own = lane_of(thread.number);
            const u32 first = lane_of(accessors.thread);
            if ((first == own || thread.time.follows(first, accessors.clock)) &&
                (accessors.second_lane == own || thread.time.follows(accessors.second_lane, accessors.clock)))
                return NoConflict;
        }
        return conflict_between(side, other, in_one_warp, in_one_block, is_shared);
    }

    /// Atomically adds this access to the packed set in `word`, and returns the word's previous value.
    GRIDLENS_RULE u64 add_to(u64& word) const {
        for (u64 seen = ordered_load(word);;) {
            const u64 after = pack(setup, with_this_access(unpack(setup, seen)));
            const u64 found = after == seen ? seen : compare_and_swap(word, seen, after, is_shared);
            if (found == seen) return seen;
            seen = found;
        }
    }
};

/// The length of `Region::raced` in words. `NoConflict` is also the number of kinds of conflict.
GRIDLENS_RULE u64 race_words(i64 elements) { return (static_cast<u64>(elements) * NoConflict + 31) / 32; }

GRIDLENS_RULE void record_race(const TraceSetup& setup, const ThreadState& thread, u32 region, Conflict conflict,
                               i64 element, u32 site) {
    RaceTally& races = setup.region_tallies[region].races[conflict];
    const u64 place = static_cast<u64>(element) * NoConflict + conflict;
    u32& word = setup.regions[region].raced[place / 32];
    const u32 bit = 1U << place % 32;
    if ((atomic_load(word) & bit) == 0 && (set_bits(word, bit) & bit) == 0) atomic_add(races.elements, 1U);
    const u64 key = u64{~static_cast<u32>(element)} << 32;
    if (atomic_load(races.thread) >= (key | ~thread.number)) return;
    atomic_max(races.site, key | site);
    atomic_max(races.thread, key | ~thread.number);
}

GRIDLENS_RULE Shadow* shadows_of(const Region& region, const ThreadState& thread) {
    return region.shadows != nullptr ? region.shadows
                                     : reinterpret_cast<Shadow*>(thread.block + 1) + region.first_shadow;
}

/// What `check_races` found. Bit n of each mask stands for the granule that starts at byte n of the access.
struct OrderFaults {
    u32 definite, benign, unset;
};

GRIDLENS_RULE_NOINLINE void record_order_faults(const TraceSetup& setup, ThreadState& thread, u32 index, i64 start,
                                                u32 bytes, u32 site, OrderFaults found) {
    for (u32 byte = 0; byte < bytes; ++byte) {
        if (((found.definite | found.benign) >> byte & 1) != 0)
            record_race(setup, thread, index, (found.definite >> byte & 1) != 0 ? Definite : Benign,
                        element_at(setup.regions[index], start + byte), site);
        if ((found.unset >> byte & 1) != 0)
            record_fault(setup, thread, index, UninitialisedRead, start + byte, bytes, site);
    }
}

/// Enters an access in the shadows of region `index`, and records any race or read of unwritten shared memory. The
/// access must be aligned and in bounds.
GRIDLENS_RULE void check_races(const TraceSetup& setup, ThreadState& thread, u32 index, i64 start, AccessInfo info,
                               u32 site) {
    const Region& region = setup.regions[index];
    const bool stores = (info.access() & Store) != 0;
    const IncomingAccess incoming{
        setup, thread, {stores, info.access_class(), info.is_volatile()}, region.shadows == nullptr};
    // A run may shadow only a part of the region. No access straddles the ends of a part, so testing its start is
    // enough.
    const u64 place = start - region.shadowed_from;
    if (place >= region.shadowed_bytes) return;
    Shadow* shadow = shadows_of(region, thread) + (place >> region.granule_shift);
    OrderFaults found{};
    for (u32 byte = 0; byte < info.bytes(); byte += 1U << region.granule_shift, ++shadow) {
        if ((info.unused() >> byte & 1) != 0) continue;
        const u64 own = incoming.add_to(shadow->accessors[stores ? writes : reads]);
        const u64 other = ordered_load(shadow->accessors[stores ? reads : writes]);
        const AccessorSet writers = unpack(setup, stores ? own : other);
        if (incoming.is_shared && (info.access() & Load) != 0 && incoming.is_empty(writers)) found.unset |= 1U << byte;
        const Conflict with_writers = incoming.conflict_with(writers, true);
        const Conflict with_readers = stores ? incoming.conflict_with(unpack(setup, other), false) : NoConflict;
        if (with_writers == Definite || with_readers == Definite) found.definite |= 1U << byte;
        if (with_writers == Benign || with_readers == Benign) found.benign |= 1U << byte;
    }
    if ((found.definite | found.benign | found.unset) != 0)
        record_order_faults(setup, thread, index, start, info.bytes(), site, found);
}

}  // namespace gridlens::rules
