// The kernels of the experiments.
#include "gpu/device/experiment_work.h"

using namespace gridlens::rules;

extern "C" {

__global__ void light_work(const u32* in, u32* out, u32 count) {
    const u32 index = blockIdx.x * blockDim.x + threadIdx.x;
    if (index < count) out[index] = invert_pixel(in[index]);
}

__global__ void heavy_work(const u32* in, u32* out, u32 count, u32 rounds) {
    const u32 index = blockIdx.x * blockDim.x + threadIdx.x;
    if (index < count) out[index] = scramble(in[index], rounds);
}

__constant__ u32 constant_ring[ring_words];

/// Links a ring for pointer chasing: every `stride`-th word gets the address of the next such word.
__global__ void link_ring(u64* ring, u32 links, u32 stride) {
    const u32 link = blockIdx.x * blockDim.x + threadIdx.x;
    if (link < links) ring[u64{link} * stride] = reinterpret_cast<u64>(ring + u64{(link + 1) % links} * stride);
}
}

/// Measures latency by following pointers in one thread, so that each load has to wait for the one before. The time
/// goes to `cycles[0]`. The last pointer goes to `cycles[1]`, so that the compiler cannot drop the loads.
template <class Pointer, class Hop>
__device__ void chase(Pointer at, u32 warming_hops, u64* cycles, Hop hop) {
    long long start = 0;
#pragma unroll 1
    for (int lap = 0; lap < 2; ++lap) {
        const u32 hops = lap == 0 ? warming_hops : timed_hops;
        start = clock64();
#pragma unroll 1
        for (u32 done = 0; done < hops; done += hops_per_turn) {
#pragma unroll
            for (u32 turn = 0; turn < hops_per_turn; ++turn) at = hop(at);
        }
    }
    cycles[1] = at;
    cycles[0] = clock64() - start;
}

#define LOAD_NEXT(instruction, Pointer, constraint)                               \
    [](Pointer at) {                                                              \
        asm volatile(instruction " %0, [%0];" : "+" constraint(at) : : "memory"); \
        return at;                                                                \
    }

extern "C" {

/// A register needs no load, so this times arithmetic that waits for its own last result.
__global__ void chase_registers(u64* cycles, u64 seed, u32 warming_hops) {
    chase(static_cast<u32>(seed) + threadIdx.x, warming_hops, cycles, [](u32 value) {
        asm volatile("mad.lo.u32 %0, %0, %0, %0;" : "+r"(value));
        return value;
    });
}

__global__ void chase_shared(u64* cycles, u64, u32 warming_hops) {
    __shared__ u32 ring[ring_words];
    const auto first = static_cast<u32>(__cvta_generic_to_shared(ring));
    for (u32 word = 0; word < ring_words; ++word) ring[word] = first + (word + 1) % ring_words * 4;
    chase(first, warming_hops, cycles, LOAD_NEXT("ld.shared.u32", u32, "r"));
}

__global__ void chase_local(u64* cycles, u64, u32 warming_hops) {
    u32 ring[ring_words];
    const auto first = static_cast<u32>(__cvta_generic_to_local(ring));
    for (u32 word = 0; word < ring_words; ++word) ring[word] = first + (word + 1) % ring_words * 4;
    chase(first, warming_hops, cycles, LOAD_NEXT("ld.local.u32", u32, "r"));
}

/// The host fills the ring with offsets.
__global__ void chase_constant(u64* cycles, u64, u32 warming_hops) {
    chase(threadIdx.x * 4, warming_hops, cycles, [](u32 offset) {
        return *reinterpret_cast<const u32*>(reinterpret_cast<const char*>(constant_ring) + offset);
    });
}

__global__ void chase_through_l1(u64* cycles, u64 ring, u32 warming_hops) {
    chase(ring, warming_hops, cycles, LOAD_NEXT("ld.global.ca.u64", u64, "l"));
}

__global__ void chase_past_l1(u64* cycles, u64 ring, u32 warming_hops) {
    chase(ring, warming_hops, cycles, LOAD_NEXT("ld.global.cg.u64", u64, "l"));
}
}
