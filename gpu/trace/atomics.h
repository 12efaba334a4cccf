#pragma once

#include "gpu/trace/state.h"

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
GRIDLENS_RULE void set_bits(u32& word, u32 bits) { atomicOr(&word, bits); }
GRIDLENS_RULE bool claim(u32& word, u32 value) { return atomicCAS(&word, 0U, value) == 0; }
/// A stale zero only costs a repeated store, so the read may come from the cache.
GRIDLENS_RULE void set_flag(u32& word) {
    if (word == 0) word = 1;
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
inline void set_bits(u32& word, u32 bits) { __atomic_fetch_or(&word, bits, __ATOMIC_RELAXED); }
inline bool claim(u32& word, u32 value) {
    u32 unclaimed = 0;
    return __atomic_compare_exchange_n(&word, &unclaimed, value, false, __ATOMIC_RELAXED, __ATOMIC_RELAXED);
}
inline void set_flag(u32& word) {
    if (peek(word) == 0) poke(word, 1U);
}

#endif

}  // namespace gridlens::rules
