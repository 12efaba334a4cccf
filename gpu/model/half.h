#pragma once

#include <cstdint>

// IEEE half precision, which C++20 has no portable type for.
namespace gridlens {

double half_to_double(std::uint16_t bits);
/// Rounds in the current rounding mode. Every NaN becomes the card's one NaN.
std::uint16_t half_from_double(double value);

}  // namespace gridlens
