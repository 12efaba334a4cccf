// Barriers that count their arrivals: those for part of a block, and `mbarrier`, on which `cuda::barrier` is built.
//
// Each is a fence, an atomic counter and a loop that polls it. So `gpu/replay/fenced_races.h` finds what they order,
// and a barrier that never completes cannot hang the card.
#pragma once

#include "gpu/lower/library/misuse.h"

/// Waits until `is_complete` holds for the word. In the library, the CPU engine takes `nanosleep` to mean that the
/// thread can do nothing until another has arrived.
template <class Test>
__device__ __forceinline__ void await(const u64* word, Test is_complete) {
    for (;;) {
        u64 state;
#if __CUDA_ARCH__ >= 700
        asm volatile("ld.acquire.cta.u64 %0, [%1];" : "=l"(state) : "l"(word) : "memory");
        if (is_complete(state)) return;
        asm volatile("nanosleep.u32 0;");
#else
        state = *static_cast<const volatile u64*>(word);
        if (is_complete(state)) return;
#endif
    }
}

constexpr u32 barriers_in_block = 16;

// An `mbarrier` is one word:
//   bit 63 the phase, 61-42 the arrivals that a phase expects, 41-0 what the phase still lacks
// What it lacks is the arrivals times 2^21, plus the bytes of bulk copies. Those may be counted before they are
// expected, but not before the last arrival, so the sum stays positive until the phase is complete.
constexpr int arrival_shift = 21, expected_shift = 42, phase_shift = 63;

extern "C" {

/// The number of blocks, and then each block's barriers. A run makes it as long as its grid needs.
__device__ u64 __gridlens_named_barriers[1];

/// `bar.sync` and `bar.arrive` with a number of threads. As on the card, a warp counts as 32. The word has the phase in
/// its upper half, and the threads that have arrived in its lower half.
__device__ void __gridlens_barrier_named(u32 name, u32 threads, u32 waits) {
    // A replay may run one block of a large grid as a launch of its own.
    const u64 block =
        ((u64{blockIdx.z} * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x) % *__gridlens_named_barriers;
    u64* const word = __gridlens_named_barriers + 1 + block * barriers_in_block + name % barriers_in_block;
    __threadfence_block();
    __syncwarp();
    const int leader = __ffs(__ballot_sync(~0U, true)) - 1;
    u32 lane;
    asm("mov.u32 %0, %%laneid;" : "=r"(lane));
    u32 phase = 0;
    if (lane == leader) {
        const u64 before = atomicAdd(word, u64{32});
        phase = before >> 32;
        if (static_cast<u32>(before) + 32 == threads) atomicAdd(word, (u64{1} << 32) - threads);
    }
    phase = __shfl_sync(~0U, phase, leader);
    if (waits != 0) await(word, [=](u64 state) { return state >> 32 != phase; });
}

__device__ void __gridlens_barrier_init(u64* barrier, u32 count) {
    *barrier = u64{count} << expected_shift | u64{count} << arrival_shift;
}

/// `leavers` of the arrivals are not expected in later phases. Returns the state before.
__device__ u64 __gridlens_barrier_arrive(u64* barrier, u32 arrivals, u32 leavers, int expected_bytes) {
    const u64 change = expected_bytes - (u64{arrivals} << arrival_shift) - (u64{leavers} << expected_shift);
    __threadfence_block();
    const u64 before = atomicAdd(barrier, change);
    const u64 after = before + change;
    if (after << (64 - expected_shift) == 0)
        atomicAdd(barrier, u64{1} << phase_shift | after << 1 >> (expected_shift + 1) << arrival_shift);
    return before;
}

/// Whether the phase of that parity is complete. If it `waits`, the answer is always yes.
__device__ u32 __gridlens_barrier_test(const u64* barrier, u32 parity, u32 waits) {
    bool is_complete = false;
    await(barrier, [&](u64 state) { return (is_complete = state >> phase_shift != (parity & 1)) || waits == 0; });
    return is_complete;
}

/// A bulk copy is made at once, by the thread that starts it.
__device__ void __gridlens_bulk_copy(uint4* to, const uint4* from, u32 bytes) {
#pragma unroll 1
    for (u32 index = 0; index < bytes / sizeof(uint4); ++index) to[index] = from[index];
}

// `grid.sync()` is the toolkit's own code, which only needs a word to count in. `gpu/rules/barriers.h` watches it.
__device__ u32 __gridlens_grid_barrier[2];
__constant__ u32 __gridlens_is_not_cooperative;

__device__ const u32* __gridlens_grid_workspace() {
    return __gridlens_is_not_cooperative != 0 ? nullptr : __gridlens_grid_barrier;
}

/// Where cooperative groups synchronise tiles of several warps: a word for each size, and 8 bytes for each warp.
__shared__ __align__(8) u8 __gridlens_tile_workspace[32 + 32 * 8];

__device__ u32 __gridlens_barrier_of_tiles() { return __cvta_generic_to_shared(__gridlens_tile_workspace); }
}
