#pragma once

#include "gpu/trace/state.h"

#ifndef __CUDACC__
#include "gpu/trace/cell_writer.h"
#endif

// The few operations that the rules need, for the card and for the CPU.
namespace gridlens::rules {

#ifdef __CUDACC__

template <class T>
GRIDLENS_RULE T peek(const T& word) {
    return *static_cast<const volatile T*>(&word);
}
template <class T>
GRIDLENS_RULE void poke(T& word, T value) {
    *static_cast<volatile T*>(&word) = value;
}
template <class T>
GRIDLENS_RULE T add(T& word, T value) {
    return atomicAdd(&word, value);
}
template <class T>
GRIDLENS_RULE void raise(T& word, T value) {
    atomicMax(&word, value);
}
/// Unlike `add`, it gives the assembler no reason to let the warp's other lanes go on alone.
GRIDLENS_RULE void accumulate(u64& word, u64 value) {
    asm volatile("red.global.add.u64 [%0], %1;" : : "l"(__cvta_generic_to_global(&word)), "l"(value));
}
GRIDLENS_RULE void add_to_counter(u64& word, u64 value) { accumulate(word, value); }
GRIDLENS_RULE void enter_owner(Cell& cell, u32 thread) {
    add(cell.count, 1U);
    raise(cell.lowest_inverted, ~thread);
    raise(cell.highest, thread);
}
GRIDLENS_RULE u32 set_bits(u32& word, u32 bits) { return atomicOr(&word, bits); }
GRIDLENS_RULE u64 replace(u64& word, u64 expected, u64 value, bool /*is_blocks_own*/) {
    return atomicCAS(&word, expected, value);
}
GRIDLENS_RULE u64 peek_in_order(const u64& word) { return peek(word); }
GRIDLENS_RULE void publish() { __threadfence_block(); }
GRIDLENS_RULE bool claim(u32& word, u32 value) { return atomicCAS(&word, 0U, value) == 0; }
/// A stale word only costs a second look, so the first may come from the cache.
GRIDLENS_RULE void set_flags(u32& word, u32 bits) {
    if ((word & bits) == bits || (peek(word) & bits) == bits) return;
    // Atomics on one word take turns, and one lane's usually serves the whole warp.
    u32 lower_lanes;
    asm("mov.u32 %0, %%lanemask_lt;" : "=r"(lower_lanes));
    if ((__activemask() & lower_lanes) == 0) set_bits(word, bits);
    if ((peek(word) & bits) != bits) set_bits(word, bits);
}

#else

template <class T>
T peek(const T& word) {
    return __atomic_load_n(&word, __ATOMIC_RELAXED);
}
template <class T>
void poke(T& word, T value) {
    __atomic_store_n(&word, value, __ATOMIC_RELAXED);
}
template <class T>
T add(T& word, T value) {
    return __atomic_fetch_add(&word, value, __ATOMIC_RELAXED);
}
template <class T>
void raise(T& word, T value) {
    T seen = peek(word);
    while (seen < value && !__atomic_compare_exchange_n(&word, &seen, value, true, __ATOMIC_RELAXED, __ATOMIC_RELAXED))
        continue;
}
inline void accumulate(u64& word, u64 value) { add(word, value); }
/// Each core has counters of its own.
inline void add_to_counter(u64& word, u64 value) { word += value; }
inline void enter_owner(Cell& cell, u32 thread) { CellWriter().enter(cell, thread); }
inline u32 set_bits(u32& word, u32 bits) { return __atomic_fetch_or(&word, bits, __ATOMIC_RELAXED); }
inline u64 replace(u64& word, u64 expected, u64 value, bool is_blocks_own) {
    if (is_blocks_own)
        word = value;
    else
        __atomic_compare_exchange_n(&word, &expected, value, false, __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST);
    return expected;
}
inline u64 peek_in_order(const u64& word) { return __atomic_load_n(&word, __ATOMIC_SEQ_CST); }
/// A block never leaves its core.
inline void publish() {}
inline bool claim(u32& word, u32 value) {
    u32 unclaimed = 0;
    return __atomic_compare_exchange_n(&word, &unclaimed, value, false, __ATOMIC_RELAXED, __ATOMIC_RELAXED);
}
inline void set_flags(u32& word, u32 bits) {
    if ((peek(word) & bits) != bits) set_bits(word, bits);
}

#endif

}  // namespace gridlens::rules
