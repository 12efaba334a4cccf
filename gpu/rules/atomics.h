#pragma once

#include "gpu/rules/state.h"

#ifndef __CUDACC__
#include "gpu/rules/owner_cell_writer.h"
#endif

// The atomic operations that the rules need, once for the card and once for the CPU.
namespace gridlens::rules {

#ifdef __CUDACC__

template <class T>
GRIDLENS_RULE T atomic_load(const T& word) {
    return *static_cast<const volatile T*>(&word);
}
template <class T>
GRIDLENS_RULE void atomic_store(T& word, T value) {
    *static_cast<volatile T*>(&word) = value;
}
template <class T>
GRIDLENS_RULE T atomic_add(T& word, T value) {
    return atomicAdd(&word, value);
}
template <class T>
GRIDLENS_RULE void atomic_max(T& word, T value) {
    atomicMax(&word, value);
}
/// Adds without returning the old value. After an atomic that returns one, the assembler may let the lanes of a warp go
/// on separately, and the traffic count needs them together.
GRIDLENS_RULE void accumulate(u64& word, u64 value) {
    asm volatile("red.global.add.u64 [%0], %1;" : : "l"(__cvta_generic_to_global(&word)), "l"(value));
}
GRIDLENS_RULE void add_to_counter(u64& word, u64 value) { accumulate(word, value); }
GRIDLENS_RULE void enter_owner(OwnerCell& cell, u32 thread) {
    const u64 at = __cvta_generic_to_global(&cell);
    asm volatile("red.global.max.u32 [%0], %1; red.global.max.u32 [%0+4], %2; red.global.add.u32 [%0+8], 1;"
                 :
                 : "l"(at), "r"(~thread), "r"(thread));
}
GRIDLENS_RULE u32 own_lane() {
    u32 lane;
    asm("mov.u32 %0, %%laneid;" : "=r"(lane));
    return lane;
}
/// Sets the thread's bit in a bit set. Atomics on one word are serialised, so the first active lane sets the bits of
/// all active lanes at once.
GRIDLENS_RULE void set_bit_of_thread(u32* words, u32 thread) {
    const u32 together = __activemask();
    if (own_lane() != __ffs(together) - 1) return;
    const u64 bits = u64{together >> own_lane()} << thread % 32;
    const u64 at = __cvta_generic_to_global(words + thread / 32);
    asm volatile("red.global.or.b32 [%0], %1;" : : "l"(at), "r"(static_cast<u32>(bits)));
    if (bits >> 32 != 0) asm volatile("red.global.or.b32 [%0+4], %1;" : : "l"(at), "r"(static_cast<u32>(bits >> 32)));
}
GRIDLENS_RULE u32 set_bits(u32& word, u32 bits) { return atomicOr(&word, bits); }
GRIDLENS_RULE u64 compare_and_swap(u64& word, u64 expected, u64 value, bool /*is_blocks_own*/) {
    return atomicCAS(&word, expected, value);
}
GRIDLENS_RULE u64 ordered_load(const u64& word) { return atomic_load(word); }
GRIDLENS_RULE void block_fence() { __threadfence_block(); }
GRIDLENS_RULE bool claim(u32& word, u32 value) { return atomicCAS(&word, 0U, value) == 0; }
/// Sets bits that are usually set already. The first read may come from the cache, because a stale value only costs a
/// second read.
GRIDLENS_RULE void set_flags(u32& word, u32 bits) {
    if ((word & bits) == bits || (atomic_load(word) & bits) == bits) return;
    // The lanes usually set the same bits in the same word, so one lane tries first.
    if (own_lane() == __ffs(__activemask()) - 1) set_bits(word, bits);
    if ((atomic_load(word) & bits) != bits) set_bits(word, bits);
}

#else

template <class T>
T atomic_load(const T& word) {
    return __atomic_load_n(&word, __ATOMIC_RELAXED);
}
template <class T>
void atomic_store(T& word, T value) {
    __atomic_store_n(&word, value, __ATOMIC_RELAXED);
}
template <class T>
T atomic_add(T& word, T value) {
    return __atomic_fetch_add(&word, value, __ATOMIC_RELAXED);
}
template <class T>
void atomic_max(T& word, T value) {
    T seen = atomic_load(word);
    while (seen < value && !__atomic_compare_exchange_n(&word, &seen, value, true, __ATOMIC_RELAXED, __ATOMIC_RELAXED))
        continue;
}
inline void accumulate(u64& word, u64 value) { atomic_add(word, value); }
/// Needs no atomic, because each core has counters of its own.
inline void add_to_counter(u64& word, u64 value) { word += value; }
inline void enter_owner(OwnerCell& cell, u32 thread) { OwnerCellWriter().enter(cell, thread); }
inline u32 set_bits(u32& word, u32 bits) { return __atomic_fetch_or(&word, bits, __ATOMIC_RELAXED); }
inline void set_bit_of_thread(u32* words, u32 thread) { set_bits(words[thread / 32], 1U << thread % 32); }
/// Returns the value that was found. A word that only one block uses needs no atomic, because a block runs on one core.
inline u64 compare_and_swap(u64& word, u64 expected, u64 value, bool is_blocks_own) {
    if (is_blocks_own)
        word = value;
    else
        __atomic_compare_exchange_n(&word, &expected, value, false, __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST);
    return expected;
}
inline u64 ordered_load(const u64& word) { return __atomic_load_n(&word, __ATOMIC_SEQ_CST); }
/// Has nothing to do, because all threads of a block run on one core.
inline void block_fence() {}
inline bool claim(u32& word, u32 value) {
    u32 unclaimed = 0;
    return __atomic_compare_exchange_n(&word, &unclaimed, value, false, __ATOMIC_RELAXED, __ATOMIC_RELAXED);
}
inline void set_flags(u32& word, u32 bits) {
    if ((atomic_load(word) & bits) != bits) set_bits(word, bits);
}

#endif

}  // namespace gridlens::rules
