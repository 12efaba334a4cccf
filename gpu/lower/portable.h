#pragma once

// The basis of all headers that compile both for the host and, by NVRTC, for the card. NVRTC has no standard library,
// so those headers include only each other, and hold no arrays but plain ones.

#ifdef __CUDACC__
#define GRIDLENS_RULE __device__ inline
// For rules that are long or seldom run: one copy keeps the probes small.
#define GRIDLENS_RULE_NOINLINE __device__ __noinline__ inline
#else
#define GRIDLENS_RULE inline
#define GRIDLENS_RULE_NOINLINE inline
#endif

namespace gridlens::rules {

using u8 = unsigned char;
using u32 = unsigned;
using u64 = unsigned long long;
using i64 = long long;

}  // namespace gridlens::rules
