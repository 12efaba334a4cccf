#pragma once

#include "gpu/rules/addresses.h"

// Counts barriers for the race detector, and finds divergent barriers: those that only part of a block reaches.
//
// Such a barrier need not hang, because the card counts exited threads as arrived, and lets threads that wait at
// different `__syncthreads` release each other. So the threads leave evidence in their `BlockState`. A thread that ends
// records how many barriers it has passed, and a thread that arrives at a barrier records the barrier's site. After the
// barrier, each thread checks whether another one ended before it, or waited at a different site.
//
// Both records are updated by taking a maximum, so the order of threads does not matter. Their layouts are:
//   earliest_exit: bits 63-32 block's first thread + 1, 31-10 ~(barriers passed), 9-0 ~(thread within the block)
//   barrier_sites: bits 63-32 block's first thread + 1, 31-16 barriers reached, 15-0 site
namespace gridlens::rules {

/// How a barrier diverged. A `DivergentBarrier` fault stores this in place of the access size. In place of the offset
/// it stores the thread that left early, or the site of the other barrier.
enum BarrierMismatch : u32 { LeftEarly, WaitsElsewhere };

constexpr u32 most_counted_barriers = (1U << 22) - 1;

/// Identifies the thread's block and its current barrier: the upper 48 bits of a word of `BlockState::barrier_sites`.
GRIDLENS_RULE u64 barrier_tag(const ThreadState& thread) {
    return u64{thread.block_first + 1} << 16 | (thread.barriers & 0xffff);
}

/// Raises `word` to `value`, and returns whether it was lower. The card has no native 64-bit maximum in shared memory,
/// and `atomicMax` would serialise the lanes even when none has anything to change.
GRIDLENS_RULE bool max_in_block(u64& word, u64 value) {
    for (u64 seen = atomic_load(word); seen < value;) {
        const u64 found = compare_and_swap(word, seen, value, true);
        if (found == seen) return true;
        seen = found;
    }
    return false;
}

/// Called just before a block barrier. Successive barriers alternate between two words, so that a fast thread arriving
/// at the next barrier cannot overwrite what a slow thread has yet to read for this one.
GRIDLENS_RULE void arrive_at_barrier(ThreadState& thread, u32 site) {
    ++thread.barriers;
    thread.time = {};
    if (thread.block == nullptr) return;
    max_in_block(thread.block->barrier_sites[thread.barriers % 2], barrier_tag(thread) << 16 | (site & 0xffff));
}

/// `grid.sync()` is a block barrier, a wait by one thread of each block, and another block barrier. The top bit of its
/// word flips once all blocks have arrived, and cannot flip again before this thread has reached a further barrier. So
/// looking at that bit after each block barrier counts the syncs, without having to recognise their code.
GRIDLENS_RULE void follow_grid_barrier(const TraceSetup& setup, ThreadState& thread) {
    if (setup.grid_barrier != nullptr)
        thread.grid_epoch += (atomic_load(*setup.grid_barrier) >> 31 ^ thread.grid_epoch) & 1;
}

/// Called just after a block barrier, to check that the whole block was there.
GRIDLENS_RULE void pass_barrier(const TraceSetup& setup, ThreadState& thread, u32 site) {
    follow_grid_barrier(setup, thread);
    if (thread.block == nullptr) return;
    const u64 exit = atomic_load(thread.block->earliest_exit);
    const u32 barriers_before_exit = ~static_cast<u32>(exit) >> 10;
    const u64 highest = atomic_load(thread.block->barrier_sites[thread.barriers % 2]);
    if (exit >> 32 == thread.block_first + 1 && barriers_before_exit < thread.barriers)
        record_fault(setup, thread, wild_region, DivergentBarrier, thread.block_first + (~exit & 1023), LeftEarly,
                     site);
    else if (highest >> 16 == barrier_tag(thread) && (highest & 0xffff) != (site & 0xffff))
        record_fault(setup, thread, wild_region, DivergentBarrier, static_cast<i64>(highest & 0xffff), WaitsElsewhere,
                     site);
}

GRIDLENS_RULE void end_thread(const ThreadState& thread) {
    if (thread.block == nullptr || thread.barriers > most_counted_barriers) return;
    const u64 own = u64{thread.block_first + 1} << 32 | ~(thread.barriers << 10 | (thread.number - thread.block_first));
    if (max_in_block(thread.block->earliest_exit, own)) block_fence();
}

/// Advances the thread's `WarpClock` after a `__syncwarp(members)`. `clock` is the highest clock among the lanes that
/// met, and `partners` is the union of their partners.
GRIDLENS_RULE void sync_warp(const TraceSetup& setup, ThreadState& thread, u32 members, u32 clock, u32 partners) {
    const u32 lanes = setup.block_threads - (thread.number - thread.block_first) / 32 * 32;
    const u32 absent = lanes >= 32 ? 0 : ~0U << lanes;
    thread.time.clock = clock + 1;
    thread.time.partners = partners | members;
    if ((members | absent) != ~0U) return;
    thread.time.whole_warp_clock = thread.time.clock;
    thread.time.partners = 0;
}

}  // namespace gridlens::rules
