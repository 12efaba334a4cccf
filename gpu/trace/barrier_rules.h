#pragma once

#include "gpu/trace/place_rules.h"

// What barriers order, and whether a whole block meets at each.
namespace gridlens::rules {

/// What a `SplitBarrier` fault holds in place of a size. Its offset is then the thread that left, or the other site.
enum Split : u32 { LeftEarly, WaitsElsewhere };

constexpr u32 most_counted_barriers = (1U << 22) - 1;

GRIDLENS_RULE u64 barrier_tag(const Thread& thread) {
    return u64{thread.block_first + 1} << 16 | (thread.barriers & 0xffff);
}

/// Returns whether it had to. The card has no maximum of 64 bits in shared memory, and would take the lanes in turn.
GRIDLENS_RULE bool raise_in_block(u64& word, u64 value) {
    for (u64 seen = peek(word); seen < value;) {
        const u64 found = replace(word, seen, value, true);
        if (found == seen) return true;
        seen = found;
    }
    return false;
}

/// Barriers use the two words in turn, so that a fast thread's next one cannot disturb a slow thread's look at this.
GRIDLENS_RULE void arrive_at_barrier(Thread& thread, u32 site) {
    ++thread.barriers;
    thread.time = {};
    if (thread.block == nullptr) return;
    raise_in_block(thread.block->barrier_sites[thread.barriers % 2], barrier_tag(thread) << 16 | (site & 0xffff));
}

GRIDLENS_RULE void pass_barrier(const Setup& setup, Thread& thread, u32 site) {
    if (thread.block == nullptr) return;
    const u64 exit = peek(thread.block->earliest_exit);
    const u32 barriers_before_exit = ~static_cast<u32>(exit) >> 10;
    const u64 highest = peek(thread.block->barrier_sites[thread.barriers % 2]);
    if (exit >> 32 == thread.block_first + 1 && barriers_before_exit < thread.barriers)
        record_fault(setup, thread, wild_region, SplitBarrier, thread.block_first + (~exit & 1023), LeftEarly, site);
    else if (highest >> 16 == barrier_tag(thread) && (highest & 0xffff) != (site & 0xffff))
        record_fault(setup, thread, wild_region, SplitBarrier, static_cast<i64>(highest & 0xffff), WaitsElsewhere,
                     site);
}

GRIDLENS_RULE void end_thread(const Thread& thread) {
    if (thread.block == nullptr || thread.barriers > most_counted_barriers) return;
    const u64 own = u64{thread.block_first + 1} << 32 | ~(thread.barriers << 10 | (thread.number - thread.block_first));
    if (raise_in_block(thread.block->earliest_exit, own)) publish();
}

/// After a `__syncwarp`. `clock` is the highest among those who met, and `partners` all of theirs together.
GRIDLENS_RULE void meet_in_warp(const Setup& setup, Thread& thread, u32 members, u32 clock, u32 partners) {
    const u32 lanes = setup.block_threads - (thread.number - thread.block_first) / 32 * 32;
    const u32 absent = lanes >= 32 ? 0 : ~0U << lanes;
    thread.time.clock = clock + 1;
    thread.time.partners = partners | members;
    if ((members | absent) != ~0U) return;
    thread.time.whole_warp_clock = thread.time.clock;
    thread.time.partners = 0;
}

}  // namespace gridlens::rules
