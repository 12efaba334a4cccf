#pragma once

#include "gpu/lower/portable.h"

namespace gridlens::rules {

/// A mistake for which the device library ends the thread. It is reported as a failed `assert` whose condition is this
/// one character, which no real condition is.
enum Misuse : u8 { NoMisuse, BadFree, NoSuchTexture, OutsideSurface, NotCooperative };

}  // namespace gridlens::rules

#ifdef __CUDACC__

using namespace gridlens::rules;

extern "C" __device__ void __assertfail(const char*, const char*, unsigned, const char*, size_t);

extern "C" __constant__ char __gridlens_misuses[][2] = {{}, {BadFree}, {NoSuchTexture}, {OutsideSurface}};

__device__ __forceinline__ void require(bool holds, Misuse otherwise) {
    if (!holds) __assertfail(__gridlens_misuses[otherwise], nullptr, 0, nullptr, 1);
}

#endif
