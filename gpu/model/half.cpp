#include "gpu/model/half.h"

#include <algorithm>
#include <cfenv>
#include <cmath>

namespace gridlens {
namespace {

constexpr int infinity = 0x7c00;

}  // namespace

double half_to_double(std::uint16_t bits) {
    const int exponent = bits >> 10 & 31;
    const int fraction = bits & 1023;
    const double size = exponent == 31  ? (fraction == 0 ? HUGE_VAL : std::nan(""))
                        : exponent == 0 ? std::ldexp(fraction, -24)
                                        : std::ldexp(fraction + 1024, exponent - 25);
    return (bits & 0x8000) != 0 ? -size : size;
}

std::uint16_t half_from_double(double value) {
    if (std::isnan(value)) return 0x7fff;
    const int sign = std::signbit(value) ? 0x8000 : 0;
    if (std::isinf(value)) return sign | infinity;
    const int exponent = std::max(std::ilogb(value), -14);
    // A fraction that rounds up to 2 carries into the exponent's field by itself.
    const int size =
        ((exponent + 14) << 10) + static_cast<int>(std::abs(std::nearbyint(std::ldexp(value, 10 - exponent))));
    if (size < infinity) return sign | size;
    const int mode = std::fegetround();
    return sign | (mode == FE_TONEAREST || mode == (sign != 0 ? FE_DOWNWARD : FE_UPWARD) ? infinity : infinity - 1);
}

}  // namespace gridlens
