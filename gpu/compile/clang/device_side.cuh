// What clang needs on top of `declarations.cuh` to compile device code. That is only done for programs with Thrust or
// CUB, whose host headers NVRTC cannot read.
//
// Many of CUDA's functions are built into nvcc. Those that the two libraries and common functors call are defined here.
// Any other stays a call in the PTX, and gridlens names it if a kernel needs it.
#pragma once

#include <cassert>
#include <cmath>
#include <cstdio>
#include <cstring>

#define GRIDLENS_DEFINE extern "C" inline __attribute__((device, always_inline))
#define GRIDLENS_DECLARE extern "C" __attribute__((device))

#define GRIDLENS_ONE_INSTRUCTION(name)                                   \
    GRIDLENS_DEFINE double name(double x) { return __builtin_##name(x); } \
    GRIDLENS_DEFINE float name##f(float x) { return __builtin_##name##f(x); }
GRIDLENS_ONE_INSTRUCTION(ceil)
GRIDLENS_ONE_INSTRUCTION(fabs)
GRIDLENS_ONE_INSTRUCTION(floor)
GRIDLENS_ONE_INSTRUCTION(rint)
GRIDLENS_ONE_INSTRUCTION(sqrt)
GRIDLENS_ONE_INSTRUCTION(trunc)
GRIDLENS_DEFINE float fminf(float a, float b) { return __builtin_fminf(a, b); }
GRIDLENS_DEFINE float fmaxf(float a, float b) { return __builtin_fmaxf(a, b); }
GRIDLENS_DEFINE void* memcpy(void* to, const void* from, size_t bytes) { return __builtin_memcpy(to, from, bytes); }
GRIDLENS_DEFINE void* memset(void* to, int value, size_t bytes) { return __builtin_memset(to, value, bytes); }
GRIDLENS_DECLARE float sinf(float), cosf(float), tanhf(float), expf(float), logf(float), powf(float, float);
GRIDLENS_DECLARE int printf(const char*, ...);
GRIDLENS_DECLARE void __assertfail(const char*, const char*, unsigned, const char*, size_t);
GRIDLENS_DEFINE void _assert(const char* condition, const char* file, unsigned line) { __assertfail(condition, file, line, "", 1); }
inline __attribute__((device)) void* operator new(size_t, void* place) noexcept { return place; }
inline __attribute__((device)) void operator delete(void*, void*) noexcept {}

// These are the definitions of `__match_any_sync` and its like, in terms of yet other built-in functions.
#define __SM_70_RT_HPP__
// NVIDIA's headers declare functions of these names, which clang has built in with other parameters.
#define __nvvm_vote_ballot_sync gridlens_ballot
#define __nvvm_vote_any_sync gridlens_any
#define __nvvm_vote_all_sync gridlens_all
#include "gridlens_declarations.h"
#undef __nvvm_vote_ballot_sync
#undef __nvvm_vote_any_sync
#undef __nvvm_vote_all_sync

inline __device__ unsigned gridlens_ballot(unsigned mask, int vote) { return __nvvm_vote_ballot_sync(mask, vote != 0); }
inline __device__ int gridlens_any(unsigned mask, int vote) { return __nvvm_vote_any_sync(mask, vote != 0); }
inline __device__ int gridlens_all(unsigned mask, int vote) { return __nvvm_vote_all_sync(mask, vote != 0); }

GRIDLENS_DEFINE int __popc(unsigned x) { return __builtin_popcount(x); }
GRIDLENS_DEFINE int __popcll(unsigned long long x) { return __builtin_popcountll(x); }
GRIDLENS_DEFINE int __clz(int x) { return x == 0 ? 32 : __builtin_clz(x); }
GRIDLENS_DEFINE int __clzll(long long x) { return x == 0 ? 64 : __builtin_clzll(x); }
GRIDLENS_DEFINE int __ffs(int x) { return __builtin_ffs(x); }
GRIDLENS_DEFINE unsigned __brev(unsigned x) { return __builtin_bitreverse32(x); }
GRIDLENS_DEFINE unsigned __umulhi(unsigned a, unsigned b) { return __nvvm_mulhi_ui(a, b); }
GRIDLENS_DEFINE void __threadfence() { __nvvm_membar_gl(); }
GRIDLENS_DEFINE void __threadfence_block() { __nvvm_membar_cta(); }
GRIDLENS_DEFINE void __trap() { __builtin_trap(); }
GRIDLENS_DEFINE int __syncthreads_and(int vote) { return __nvvm_bar0_and(vote); }
GRIDLENS_DEFINE int __syncthreads_or(int vote) { return __nvvm_bar0_or(vote); }
GRIDLENS_DEFINE int __iAtomicAdd(int* at, int value) { return __nvvm_atom_add_gen_i(at, value); }
GRIDLENS_DEFINE unsigned __uAtomicAdd(unsigned* at, unsigned value) { return __nvvm_atom_add_gen_i((int*)at, value); }
GRIDLENS_DEFINE unsigned long long __ullAtomicAdd(unsigned long long* at, unsigned long long value) { return __nvvm_atom_add_gen_ll((long long*)at, value); }
GRIDLENS_DEFINE float __fAtomicAdd(float* at, float value) { return __nvvm_atom_add_gen_f(at, value); }
static __device__ inline void __nanosleep(unsigned nanoseconds) { asm volatile("nanosleep.u32 %0;" ::"r"(nanoseconds)); }

#define GRIDLENS_SHUFFLE(name) \
    inline __device__ unsigned __nvvm_shfl_##name##_sync(unsigned mask, unsigned value, unsigned lane, unsigned clamp) { \
        return __nvvm_shfl_sync_##name##_i32(mask, value, lane, clamp); \
    }
GRIDLENS_SHUFFLE(idx)
GRIDLENS_SHUFFLE(up)
GRIDLENS_SHUFFLE(down)
GRIDLENS_SHUFFLE(bfly)
