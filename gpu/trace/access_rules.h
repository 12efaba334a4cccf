#pragma once

#include "gpu/trace/order_rules.h"

// Bounds and owners. Each engine has a short way for the ordinary access, and comes here for any other.
namespace gridlens::rules {

GRIDLENS_RULE_APART void record_watched(const Setup& setup, Thread& thread, i64 offset, Manner manner, u32 direction,
                                        u32 site) {
    const u64 key = u64{site + 1} << 48 ^ u64 { thread.barriers } << 28 ^ u64 { thread.time.clock } << 12 ^
                    (static_cast<u64>(offset) & 0xff) << 4 ^ (manner.bits & 15);
    if (thread.number - setup.watch_first >= setup.watch_count || thread.last_watched[direction] == key) return;
    if (peek(setup.tally->watched) > max_watch_records) return;
    thread.last_watched[direction] = key;
    const u32 index = add(setup.tally->watched, 1U);
    if (index < max_watch_records)
        setup.watch_records[index] = {thread.number, site, direction, manner, thread.barriers, thread.time, offset};
}

GRIDLENS_RULE void record_owner(const Setup& setup, Thread& thread, const Place& place, Manner manner, u32 direction,
                                u32 site) {
    const Region& region = setup.regions[place.region];
    const bool is_watched = place.region == setup.watch_region && setup.watch_count != 0;
    if (region.cells[direction] == nullptr && !is_watched) return;
    const bool skipped = !place.holds(manner.bytes());
    const i64 last = element_at(region, place.offset + manner.bytes() - 1);
    for (i64 element = element_at(region, place.offset); element <= last; ++element) {
        if (skipped) {
            // A skipped access leaves its mark only in the margins.
            const bool inside = element >= 0 && element < region.elements;
            if (inside || element < -region.margin || element >= region.elements + region.margin) continue;
        }
        if (is_watched && element == setup.watch_element)
            record_watched(setup, thread, place.offset, manner, direction, site);
        if (region.cells[direction] == nullptr || thread.number - setup.focus_first >= setup.focus_count) continue;
        enter_owner(region.cells[direction][element], thread.number);
    }
}

GRIDLENS_RULE void record_stray(const Setup& setup, Thread& thread, const Place& place, Manner manner, u32 site) {
    // A wide access that starts inside is reported where it leaves.
    const auto end = static_cast<i64>(place.region_bytes);
    const i64 offset = place.offset >= 0 && place.offset < end ? end : place.offset;
    if ((manner.access() & Load) != 0) record_fault(setup, thread, place.region, BadRead, offset, manner.bytes(), site);
    if ((manner.access() & Store) != 0)
        record_fault(setup, thread, place.region, BadWrite, offset, manner.bytes(), site);
}

/// A load with one set byte passes, because whole structs are copied with their padding.
GRIDLENS_RULE void check_written(const Setup& setup, Thread& thread, const Place& place, Manner manner, u32 site) {
    u32& word = setup.regions[place.region].written[place.offset / 32];
    const u32 bits = (low_bits(manner.bytes()) & ~manner.unused()) << place.offset % 32;
    const u32 known = peek(word) & bits;
    if ((manner.access() & Load) != 0 && known == 0 && bits != 0)
        record_fault(setup, thread, place.region, UnsetRead, place.offset, manner.bytes(), site);
    if ((manner.access() & Store) != 0 && known != bits) set_bits(word, bits);
}

/// Checks and records one access. Returns where its bytes really are, or null if it must be skipped.
GRIDLENS_RULE u8* touch(const Setup& setup, Thread& thread, const Frame& frame, u64 address, Manner manner,
                        u32 own_site) {
    Place place = locate(setup, thread, frame, address);
    const u32 site = site_in(frame, own_site);
    const u32 bytes = manner.bytes();
    if (place.region == local_region) {
        // The card has no atomics on local memory, and faults on one.
        if (manner.access() == Atomic) place.region_bytes = 0;
    } else if (setup.regions[place.region].is_work != 0) {
        mark_active(setup, thread);
    }
    const bool inside = place.holds(bytes);
    const bool aligned = (address & (bytes - 1)) == 0;
    if (!inside)
        record_stray(setup, thread, place, manner, site);
    else if (!aligned)
        record_fault(setup, thread, place.region, Misaligned, place.offset, bytes, site);
    if (!aligned) return nullptr;
    if (place.region != local_region) {
        set_flags(setup.region_tallies[place.region].traits, manner.traits());
        for (u32 direction = reads; direction <= writes; ++direction)
            if ((manner.access() >> direction & 1) != 0) record_owner(setup, thread, place, manner, direction, site);
        if (inside && setup.regions[place.region].clashed != nullptr)
            check_order(setup, thread, place.region, place.offset, manner, site);
        if (inside && setup.regions[place.region].written != nullptr) check_written(setup, thread, place, manner, site);
    }
    return inside ? place.region_data + place.offset : nullptr;
}

}  // namespace gridlens::rules
