#pragma once

#include "gpu/rules/state.h"

// What the host and `experiments.cu` share, so that the serial version does the very same work.
namespace gridlens::rules {

constexpr u32 ring_words = 64;
constexpr u32 timed_hops = 2048, hops_per_turn = 64;

GRIDLENS_RULE u32 invert_pixel(u32 pixel) { return pixel ^ 0x00ffffffU; }

/// Each round needs the last one's result, and no compiler can shorten it.
GRIDLENS_RULE u32 scramble(u32 value, u32 rounds) {
    for (u32 round = 0; round < rounds; ++round) value = (value ^ value >> 15) * 0x2c1b3c6dU + round;
    return value;
}

}  // namespace gridlens::rules
