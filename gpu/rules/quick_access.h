#pragma once

#include "gpu/rules/access.h"

// The card's fast path through `check_access`. It is written here, apart from the probes, so that it also compiles for
// the host, where `tests/property/access_rule_test.cpp` compares it with `check_access` without a card.
namespace gridlens::rules {

/// Does what `record_owner` does, for an unwatched access in bounds to elements whose size is a power of two.
GRIDLENS_RULE void enter_owners(const TraceSetup& setup, const Region& region, u64 offset, AccessInfo info,
                                u32 thread) {
    if (thread - setup.focus_first >= setup.focus_count) return;
    const u32 first = offset >> region.element_shift;
    const u32 last = (offset + info.bytes() - 1) >> region.element_shift;
    for (u32 direction = reads; direction <= writes; ++direction) {
        if ((info.access() >> direction & 1) == 0 || region.cells[direction] == nullptr) continue;
#ifdef __CUDACC__
#pragma unroll 1
#endif
        for (u32 element = first; element <= last; ++element) enter_owner(region.cells[direction][element], thread);
    }
}

/// Checks and records one access, and returns its real address.
///
/// Most accesses are aligned, in bounds and not watched, and need only be entered in the owner map. The rest of the
/// rule needs many registers, which on the card would slow every access down. So the caller passes that rest in as two
/// functions that are not inlined, and each is called last, when no register has to be kept:
/// `check_for_races(region, offset, real)` calls `check_races` and returns `real`, and `plain_rule()` calls
/// `check_access` for an access of which nothing has been recorded yet.
template <class CheckForRaces, class PlainRule>
GRIDLENS_RULE u64 check_access_quickly(const TraceSetup& setup, ThreadState& thread, const StackFrame& frame,
                                       u64 address, AccessInfo info, CheckForRaces check_for_races,
                                       PlainRule plain_rule) {
    const ResolvedAddress place = locate_quickly(setup, thread, frame, address);
    const Region& region = setup.regions[place.region];
    const bool is_ordinary =
        place.allows(address, info) && region.element_shift >= 0 && region.written == nullptr && setup.watch_count == 0;
    if (is_ordinary && place.region != local_region) {
        if (region.counts_as_activity != 0) mark_active(setup, thread);
        set_flags(setup.region_tallies[place.region].flags, info.flags());
        enter_owners(setup, region, place.offset, info, thread.number);
    }
    const u64 real = reinterpret_cast<u64>(place.region_data) + place.offset;
    if (is_ordinary && region.raced == nullptr) return real;
    if (is_ordinary) return check_for_races(place.region, place.offset, real);
    return plain_rule();
}

}  // namespace gridlens::rules
