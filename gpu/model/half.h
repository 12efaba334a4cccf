#pragma once

#include <cstdint>

// The two formats of 16 bits, which C++20 has no portable types for: IEEE half precision, and `bfloat16`.
namespace gridlens {

/// Each value is the number of fraction bits in that format.
enum class HalfFormat : std::uint32_t { Half = 10, BrainFloat = 7 };

double half_to_double(std::uint16_t bits, HalfFormat format = HalfFormat::Half);

/// Rounds in the current rounding mode. Every NaN becomes 0x7fff, as it does on a card.
std::uint16_t half_from_double(double value, HalfFormat format = HalfFormat::Half);

}  // namespace gridlens
