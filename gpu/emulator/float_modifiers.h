#pragma once

#include <cmath>
#include <limits>

#include "gpu/emulator/decoder.h"

// The modifiers `.ftz` and `.sat` and the rounding modes, which work alike in arithmetic, comparisons and conversions.
namespace gridlens::emulator {

/// Replaces a single-precision NaN by the only one that the card's arithmetic produces.
template <class T>
T canonical(T value) {
    if constexpr (sizeof(T) == 4) return std::isnan(value) ? std::bit_cast<float>(0x7fffffffU) : value;
    return value;
}

template <class T>
T flush_subnormal(T value) {
    return std::abs(value) < std::numeric_limits<T>::min() ? std::copysign(T{0}, value) : value;
}

/// Ignores a NaN, and puts -0 below +0.
template <class T>
T smaller(T a, T b) {
    return std::isnan(b) || a < b || (a == b && std::signbit(a)) ? a : b;
}

template <class T>
T larger(T a, T b) {
    return std::isnan(b) || a > b || (a == b && !std::signbit(a)) ? a : b;
}

/// An input, flushed to zero first if the instruction says so.
Slot float_source(Decoder& decoder, std::size_t index, ptx::Type type);

/// Makes `op` round as the instruction's `.rz`, `.rm` or `.rp` says.
void apply_rounding(const Decoder& decoder, Op& op);

/// Flushes and saturates a result in place, if the instruction says so.
void finish_float(Decoder& decoder, Slot result, ptx::Type type);

}  // namespace gridlens::emulator
