#pragma once

#include "gpu/trace/place_rules.h"

// Races, and reads of shared memory that nothing wrote. An access joins the company of those in its own direction, and
// then looks at the other. Of two that clash, the later one therefore sees the earlier, however they are scheduled.
namespace gridlens::rules {

enum Spread : u32 { Nobody, Lanes, Warps, Blocks };

/// The threads that touched one granule in one direction, less those that a sync has put behind all who can follow.
struct Company {
    u32 spread;
    u32 thread, second_lane;  ///< Two of them stand for any more in their warp.
    u32 epoch, clock;
    // The style that they share, or else `Plain`: over the block's whole run, since its last barrier, and among the
    // lanes. Which one counts depends on how far away the next thread is.
    u32 block_style, epoch_style, lane_style;
    bool is_volatile;
};

constexpr u32 company_flag_bits = 17;

GRIDLENS_RULE u32 at_most(u32 value, u32 limit) { return value < limit ? value : limit; }
GRIDLENS_RULE u32 low_bits(u32 count) { return (1U << count) - 1; }

/// Counts past their field stay at its top, where they read as "earlier": a race may be missed, but none is made up.
GRIDLENS_RULE u64 pack(const Setup& setup, const Company& company) {
    u64 word = company.thread;
    word = word << setup.epoch_bits | at_most(company.epoch, low_bits(setup.epoch_bits));
    word = word << setup.clock_bits | at_most(company.clock, low_bits(setup.clock_bits));
    return word << company_flag_bits | company.second_lane << 12 | (company.is_volatile ? 1U << 11 : 0) |
           company.block_style << 8 | company.epoch_style << 5 | company.lane_style << 2 | company.spread;
}

GRIDLENS_RULE Company unpack(const Setup& setup, u64 word) {
    const auto flags = static_cast<u32>(word);
    const u64 rest = word >> company_flag_bits;
    return {flags & 3,
            static_cast<u32>(rest >> (setup.clock_bits + setup.epoch_bits)),
            flags >> 12 & 31,
            static_cast<u32>(rest >> setup.clock_bits) & low_bits(setup.epoch_bits),
            static_cast<u32>(rest) & low_bits(setup.clock_bits),
            flags >> 8 & 7,
            flags >> 5 & 7,
            flags >> 2 & 7,
            (flags >> 11 & 1) != 0};
}

struct Side {
    bool writes;
    u32 style;
    bool is_volatile;
};

/// For two accesses that nothing orders.
GRIDLENS_RULE Clash clash_between(Side one, Side other, bool in_one_warp, bool in_one_block, bool is_shared) {
    if (one.style == AtomicallyInBlock) one.style = in_one_block ? Atomically : Plain;
    if (other.style == AtomicallyInBlock) other.style = in_one_block ? Atomically : Plain;
    if ((!one.writes && !other.writes) || (one.style == Atomically && other.style == Atomically)) return NoClash;
    if (in_one_warp && one.is_volatile && other.is_volatile) return Idiomatic;
    if (one.writes && other.writes) return one.style == other.style && one.style != Plain ? Idiomatic : Definite;
    return (one.writes ? one : other).style == Atomically && !is_shared ? Idiomatic : Definite;
}

GRIDLENS_RULE bool is_atomic(u32 style) { return style == Atomically || style == AtomicallyInBlock; }

/// One access on its way into a granule's shadow.
struct Arrival {
    const Setup& setup;
    const Thread& thread;
    Side side;
    bool is_shared;

    [[nodiscard]] GRIDLENS_RULE u32 lane_of(u32 number) const { return (number - thread.block_first) % 32; }
    [[nodiscard]] GRIDLENS_RULE bool in_block(u32 number) const {
        return number - thread.block_first < setup.block_threads;
    }
    [[nodiscard]] GRIDLENS_RULE bool in_warp(u32 number) const {
        return (number - thread.block_first) / 32 == (thread.number - thread.block_first) / 32;
    }
    [[nodiscard]] GRIDLENS_RULE bool is_empty(const Company& company) const {
        return company.spread == Nobody || (is_shared && !in_block(company.thread));
    }
    [[nodiscard]] GRIDLENS_RULE u32 shared_style(u32 style) const {
        if (style == side.style) return style;
        return is_atomic(style) && is_atomic(side.style) ? AtomicallyInBlock : Plain;
    }

    [[nodiscard]] GRIDLENS_RULE Company alone(u32 block_style, u32 epoch_style) const {
        return {Lanes,       thread.number, lane_of(thread.number), thread.barriers, thread.time.clock, block_style,
                epoch_style, side.style,    side.is_volatile};
    }

    [[nodiscard]] GRIDLENS_RULE Company joined(Company company) const {
        if (is_empty(company)) return alone(side.style, side.style);
        company.block_style = shared_style(company.block_style);
        if (!in_block(company.thread)) company.spread = Blocks;
        if (company.spread == Blocks) return company;
        if (company.epoch != thread.barriers) return alone(company.block_style, side.style);
        company.epoch_style = shared_style(company.epoch_style);
        if (!in_warp(company.thread)) company.spread = Warps;
        if (company.spread == Warps) return company;

        const u32 first_lane = lane_of(company.thread);
        const bool keeps_first = !thread.time.follows(first_lane, company.clock);
        const bool keeps_second =
            company.second_lane != first_lane && !thread.time.follows(company.second_lane, company.clock);
        if (!keeps_first && !keeps_second) return alone(company.block_style, company.epoch_style);
        if (!keeps_first) company.thread += company.second_lane - first_lane;
        // The farthest lane is the last that a sync of aligned tiles reaches. Without syncs any second will do.
        const u32 lane = lane_of(thread.number);
        const bool is_farther = setup.clock_bits != 0 && (lane ^ first_lane) > (company.second_lane ^ first_lane);
        if (!keeps_first || !keeps_second || is_farther) company.second_lane = lane;
        company.clock = at_most(company.clock, thread.time.clock);
        company.lane_style = shared_style(company.lane_style);
        company.is_volatile = company.is_volatile && side.is_volatile;
        return company;
    }

    [[nodiscard]] GRIDLENS_RULE Clash clash_with(const Company& company, bool they_write) const {
        if (is_empty(company)) return NoClash;
        Side other{they_write, company.block_style, company.is_volatile};
        bool in_one_warp = false;
        const bool in_one_block = company.spread != Blocks && in_block(company.thread);
        if (in_one_block) {
            if (company.epoch != thread.barriers) return NoClash;
            in_one_warp = company.spread == Lanes && in_warp(company.thread);
            other.style = in_one_warp ? company.lane_style : company.epoch_style;
        }
        if (in_one_warp) {
            const u32 own = lane_of(thread.number);
            const u32 first = lane_of(company.thread);
            if ((first == own || thread.time.follows(first, company.clock)) &&
                (company.second_lane == own || thread.time.follows(company.second_lane, company.clock)))
                return NoClash;
        }
        return clash_between(side, other, in_one_warp, in_one_block, is_shared);
    }

    /// Returns the word as it was before.
    GRIDLENS_RULE u64 join(u64& word) const {
        for (u64 seen = peek_in_order(word);;) {
            const u64 after = pack(setup, joined(unpack(setup, seen)));
            const u64 found = after == seen ? seen : replace(word, seen, after, is_shared);
            if (found == seen) return seen;
            seen = found;
        }
    }
};

GRIDLENS_RULE u64 clash_words(i64 elements) { return (static_cast<u64>(elements) * NoClash + 31) / 32; }

GRIDLENS_RULE void record_clash(const Setup& setup, const Thread& thread, u32 region, Clash clash, i64 element,
                                u32 site) {
    Clashes& clashes = setup.region_tallies[region].clashes[clash];
    const u64 place = static_cast<u64>(element) * NoClash + clash;
    u32& word = setup.regions[region].clashed[place / 32];
    const u32 bit = 1U << place % 32;
    if ((peek(word) & bit) == 0 && (set_bits(word, bit) & bit) == 0) add(clashes.elements, 1U);
    const u64 key = u64{~static_cast<u32>(element)} << 32;
    if (peek(clashes.thread) >= (key | ~thread.number)) return;
    raise(clashes.site, key | site);
    raise(clashes.thread, key | ~thread.number);
}

GRIDLENS_RULE Shadow* shadows_of(const Region& region, const Thread& thread) {
    return region.shadows != nullptr ? region.shadows
                                     : reinterpret_cast<Shadow*>(thread.block + 1) + region.first_shadow;
}

/// A bit per byte of an access, set where a granule starts that has such a fault.
struct Disorder {
    u32 definite, idiomatic, unset;
};

GRIDLENS_RULE_APART void record_disorder(const Setup& setup, Thread& thread, u32 index, i64 start, u32 bytes, u32 site,
                                         Disorder found) {
    for (u32 byte = 0; byte < bytes; ++byte) {
        if (((found.definite | found.idiomatic) >> byte & 1) != 0)
            record_clash(setup, thread, index, (found.definite >> byte & 1) != 0 ? Definite : Idiomatic,
                         element_at(setup.regions[index], start + byte), site);
        if ((found.unset >> byte & 1) != 0) record_fault(setup, thread, index, UnsetRead, start + byte, bytes, site);
    }
}

/// For an access that is aligned and in bounds.
GRIDLENS_RULE void check_order(const Setup& setup, Thread& thread, u32 index, i64 start, Manner manner, u32 site) {
    const Region& region = setup.regions[index];
    const bool stores = (manner.access() & Store) != 0;
    const Arrival arrival{setup, thread, {stores, manner.style(), manner.is_volatile()}, region.shadows == nullptr};
    // No access straddles the ends of what is shadowed.
    const u64 place = start - region.shadowed_from;
    if (place >= region.shadowed_bytes) return;
    Shadow* shadow = shadows_of(region, thread) + (place >> region.granule_shift);
    Disorder found{};
    for (u32 byte = 0; byte < manner.bytes(); byte += 1U << region.granule_shift, ++shadow) {
        if ((manner.unused() >> byte & 1) != 0) continue;
        const u64 own = arrival.join(shadow->companies[stores ? writes : reads]);
        const u64 other = peek_in_order(shadow->companies[stores ? reads : writes]);
        const Company writers = unpack(setup, stores ? own : other);
        if (arrival.is_shared && (manner.access() & Load) != 0 && arrival.is_empty(writers)) found.unset |= 1U << byte;
        const Clash with_writers = arrival.clash_with(writers, true);
        const Clash with_readers = stores ? arrival.clash_with(unpack(setup, other), false) : NoClash;
        if (with_writers == Definite || with_readers == Definite) found.definite |= 1U << byte;
        if (with_writers == Idiomatic || with_readers == Idiomatic) found.idiomatic |= 1U << byte;
    }
    if ((found.definite | found.idiomatic | found.unset) != 0)
        record_disorder(setup, thread, index, start, manner.bytes(), site, found);
}

}  // namespace gridlens::rules
