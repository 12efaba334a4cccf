#include "gpu/record/stand_in/libraries/random_bits.h"

namespace gridlens::stand_in {
namespace {

using ShiftState = RandomBits::ShiftState;

constexpr std::size_t copy_count = 4096, state_bits = 160;
constexpr std::uint32_t counter_step = 362437;

ShiftState shifted_once(const ShiftState& state) {
    const std::uint32_t mixed = state[0] ^ state[0] >> 2;
    return {state[1], state[2], state[3], state[4], state[4] ^ state[4] << 4 ^ mixed ^ mixed << 1};
}

/// Takes many steps at once. A step is linear in the state's bits, so it is enough to know where each single bit leads.
class Jump {
public:
    /// A jump of one step.
    Jump() {
        for (std::size_t bit = 0; bit < state_bits; ++bit) {
            ShiftState alone{};
            alone[bit / 32] = 1U << bit % 32;
            images_[bit] = shifted_once(alone);
        }
    }

    ShiftState operator()(const ShiftState& state) const {
        ShiftState result{};
        for (std::size_t bit = 0; bit < state_bits; ++bit)
            if ((state[bit / 32] >> bit % 32 & 1) != 0)
                for (std::size_t word = 0; word < result.size(); ++word) result[word] ^= images_[bit][word];
        return result;
    }

    void make_twice_as_far() {
        const Jump half = *this;
        for (ShiftState& image : images_) image = half(image);
    }

private:
    std::array<ShiftState, state_bits> images_{};
};

}  // namespace

RandomBits::RandomBits(std::uint64_t seed, std::uint64_t offset) : turn_(offset % copy_count) {
    // These constants are part of the generator's definition.
    const std::uint32_t low = (static_cast<std::uint32_t>(seed) ^ 0xaad26b49U) * 1099087573U;
    const std::uint32_t high = (static_cast<std::uint32_t>(seed >> 32) ^ 0xf7dcefddU) * 2591861531U;
    const std::uint64_t steps = offset / copy_count;
    Copy copy{{123456789U + low, 362436069U ^ low, 521288629U + high, 88675123U ^ high, 5783321U + low},
              6615241U + high + low + static_cast<std::uint32_t>(steps) * counter_step};
    Jump jump;
    for (int power = 0; power < 67; ++power, jump.make_twice_as_far())
        if (power < 64 && (steps >> power & 1) != 0) copy.shifted = jump(copy.shifted);
    for (; copies_.size() < copy_count; copy.shifted = jump(copy.shifted))
        copies_.push_back(copies_.size() < turn_ ? Copy{shifted_once(copy.shifted), copy.counter + counter_step}
                                                 : copy);
}

std::uint32_t RandomBits::next() {
    Copy& copy = copies_[turn_];
    turn_ = (turn_ + 1) % copy_count;
    copy = {shifted_once(copy.shifted), copy.counter + counter_step};
    return copy.shifted.back() + copy.counter;
}

}  // namespace gridlens::stand_in
