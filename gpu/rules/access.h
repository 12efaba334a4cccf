#pragma once

#include "gpu/rules/races.h"

// The access rule: all that is checked and recorded when a thread loads, stores or performs an atomic. Both engines
// compile this same code, so they cannot disagree about it. Each also has a fast path for ordinary accesses in bounds
// (`quick_access.h` on the card, `gpu/emulator/request.cpp` on the CPU), which must record the same as `check_access`.
//
// `state.h` explains the terms.
namespace gridlens::rules {

/// Logs one access to the watched element. An access that repeats the thread's previous one in this direction is left
/// out, so that a loop does not fill the log. `key` is a hash of all that tells two accesses apart.
GRIDLENS_RULE_NOINLINE void record_watched(const TraceSetup& setup, ThreadState& thread, i64 offset, AccessInfo info,
                                           u32 direction, u32 site) {
    const u64 key = u64{site + 1} << 48 ^ u64 { thread.barriers } << 28 ^ u64 { thread.time.clock } << 12 ^
                    (static_cast<u64>(offset) & 0xff) << 4 ^ (info.bits & 15);
    if (thread.number - setup.watch_first >= setup.watch_count || thread.last_watched[direction] == key) return;
    if (atomic_load(setup.tally->watched) > max_watch_records) return;
    thread.last_watched[direction] = key;
    const u32 index = atomic_add(setup.tally->watched, 1U);
    if (index < max_watch_records)
        setup.watch_records[index] = {thread.number,   site,        direction, info,
                                      thread.barriers, thread.time, offset,    thread.grid_epoch};
}

/// Enters the thread in the owner map for each element that the access covers, and logs it if one of them is watched.
GRIDLENS_RULE void record_owner(const TraceSetup& setup, ThreadState& thread, const ResolvedAddress& place,
                                AccessInfo info, u32 direction, u32 site) {
    const Region& region = setup.regions[place.region];
    const bool is_watched = place.region == setup.watch_region && setup.watch_count != 0;
    if (region.cells[direction] == nullptr && !is_watched) return;
    const bool skipped = !place.holds(info.bytes());
    const i64 last = element_at(region, place.offset + info.bytes() - 1);
    for (i64 element = element_at(region, place.offset); element <= last; ++element) {
        if (skipped) {
            // An out-of-bounds access is entered only in the near-miss margins, because it reaches no real element.
            const bool inside = element >= 0 && element < region.elements;
            if (inside || element < -region.margin || element >= region.elements + region.margin) continue;
        }
        if (is_watched && element == setup.watch_element)
            record_watched(setup, thread, place.offset, info, direction, site);
        if (region.cells[direction] == nullptr || thread.number - setup.focus_first >= setup.focus_count) continue;
        enter_owner(region.cells[direction][element], thread.number);
    }
}

/// Records an out-of-bounds access as a fault. In a region of pieces, only its address tells which piece was meant.
GRIDLENS_RULE void record_stray(const TraceSetup& setup, ThreadState& thread, const ResolvedAddress& place, u64 address,
                                AccessInfo info, u32 site) {
    // A wide access that starts inside the region is reported at the first byte past the end.
    const auto end = static_cast<i64>(place.region_bytes);
    i64 offset = place.offset >= 0 && place.offset < end ? end : place.offset;
    if (has_pieces(setup, place.region)) offset += static_cast<i64>(address) - place.offset;
    if ((info.access() & Load) != 0) record_fault(setup, thread, place.region, BadRead, offset, info.bytes(), site);
    if ((info.access() & Store) != 0) record_fault(setup, thread, place.region, BadWrite, offset, info.bytes(), site);
}

/// Reports a load of bytes that nothing has written, and marks the bytes of a store as written. One written byte is
/// enough for a load to pass, because whole structs are copied with their uninitialised padding.
GRIDLENS_RULE void check_written(const TraceSetup& setup, ThreadState& thread, const ResolvedAddress& place,
                                 AccessInfo info, u32 site) {
    u32& word = setup.regions[place.region].written[place.offset / 32];
    const u32 bits = (low_bits(info.bytes()) & ~info.unused()) << place.offset % 32;
    const u32 known = atomic_load(word) & bits;
    if ((info.access() & Load) != 0 && known == 0 && bits != 0)
        record_fault(setup, thread, place.region, UninitialisedRead, place.offset, info.bytes(), site);
    if ((info.access() & Store) != 0 && known != bits) set_bits(word, bits);
}

/// Checks and records one access. Returns where its bytes really are, or null if it must be skipped.
GRIDLENS_RULE u8* check_access(const TraceSetup& setup, ThreadState& thread, const StackFrame& frame, u64 address,
                               AccessInfo info, u32 own_site) {
    ResolvedAddress place = locate(setup, thread, frame, address);
    const u32 site = site_in(frame, own_site);
    const u32 bytes = info.bytes();
    if (place.region == local_region) {
        // The card has no atomics on local memory, and faults on one.
        if (info.access() == Atomic) place.region_bytes = 0;
    } else if (setup.regions[place.region].counts_as_activity != 0) {
        mark_active(setup, thread);
    }
    const bool inside = place.holds(bytes);
    const bool aligned = (address & (bytes - 1)) == 0;
    if (!inside)
        record_stray(setup, thread, place, address, info, site);
    else if (!aligned)
        record_fault(setup, thread, place.region, Misaligned, place.offset, bytes, site);
    if (!aligned) return nullptr;
    if (place.region != local_region) {
        set_flags(setup.region_tallies[place.region].flags, info.flags());
        for (u32 direction = reads; direction <= writes; ++direction)
            if ((info.access() >> direction & 1) != 0) record_owner(setup, thread, place, info, direction, site);
        if (inside && setup.regions[place.region].raced != nullptr)
            check_races(setup, thread, place.region, place.offset, info, site);
        if (inside && setup.regions[place.region].written != nullptr) check_written(setup, thread, place, info, site);
    }
    return inside ? place.region_data + place.offset : nullptr;
}

}  // namespace gridlens::rules
