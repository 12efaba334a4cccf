#include "gpu/model/half.h"

#include <algorithm>
#include <bit>
#include <cfenv>
#include <cmath>

namespace gridlens {
namespace {

struct HalfLayout {
    explicit HalfLayout(HalfFormat format) : fraction_bits(static_cast<int>(format)) {}

    int fraction_bits;
    int bias = (1 << (14 - fraction_bits)) - 1;
    int infinity = (2 * bias + 1) << fraction_bits;
};

// The library's `ldexp` and `ilogb` would take most of the time of a kernel that computes with halves.
constexpr int double_fraction_bits = 52, double_bias = 1023;

double power_of_two(int exponent) {
    return std::bit_cast<double>(static_cast<std::uint64_t>(exponent + double_bias) << double_fraction_bits);
}

int exponent_of(double value) {
    return static_cast<int>(std::bit_cast<std::uint64_t>(std::abs(value)) >> double_fraction_bits) - double_bias;
}

}  // namespace

double half_to_double(std::uint16_t bits, HalfFormat format) {
    const auto [fraction_bits, bias, infinity] = HalfLayout(format);
    const int exponent = (bits & 0x7fff) >> fraction_bits;
    const int fraction = bits & ((1 << fraction_bits) - 1);
    const double size = (bits & infinity) == infinity ? (fraction == 0 ? HUGE_VAL : std::nan(""))
                        : exponent == 0
                            ? fraction * power_of_two(1 - bias - fraction_bits)
                            : (fraction + (1 << fraction_bits)) * power_of_two(exponent - bias - fraction_bits);
    return (bits & 0x8000) != 0 ? -size : size;
}

std::uint16_t half_from_double(double value, HalfFormat format) {
    const auto [fraction_bits, bias, infinity] = HalfLayout(format);
    if (std::isnan(value)) return 0x7fff;
    const int sign = std::signbit(value) ? 0x8000 : 0;
    if (std::isinf(value)) return sign | infinity;
    const int exponent = std::max(exponent_of(value), 1 - bias);
    // A fraction that rounds up to 2 carries into the exponent's field by itself.
    const int size = ((exponent + bias - 1) << fraction_bits) +
                     static_cast<int>(std::abs(std::nearbyint(value * power_of_two(fraction_bits - exponent))));
    if (size < infinity) return sign | size;
    const int mode = std::fegetround();
    return sign | (mode == FE_TONEAREST || mode == (sign != 0 ? FE_DOWNWARD : FE_UPWARD) ? infinity : infinity - 1);
}

}  // namespace gridlens
