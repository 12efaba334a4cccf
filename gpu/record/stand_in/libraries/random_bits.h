#pragma once

#include <array>
#include <cstdint>
#include <vector>

namespace gridlens::stand_in {

/// The numbers of cuRAND's default generator.
///
/// That is Marsaglia's XORWOW: a xorshift generator of 160 bits, plus a counter. cuRAND runs 4,096 copies of it, which
/// start 2⁶⁷ steps apart, and takes a number from each in turn.
class RandomBits {
public:
    /// Starts at the number that has `offset` others before it.
    RandomBits(std::uint64_t seed, std::uint64_t offset);

    std::uint32_t next();

    using ShiftState = std::array<std::uint32_t, 5>;

private:
    struct Copy {
        ShiftState shifted;
        std::uint32_t counter;
    };

    std::vector<Copy> copies_;
    std::size_t turn_;
};

}  // namespace gridlens::stand_in
