#pragma once

#include <cstdint>
#include <vector>

namespace gridlens {

/// Where and when one block ran. `canvas.frag` reads it as three words.
struct BlockRun {
    std::uint32_t sm = 0;
    std::uint32_t start = 0, end = 0;  ///< In ticks since the first block started.

    bool operator==(const BlockRun&) const = default;
};

struct Schedule {
    std::vector<BlockRun> blocks;  ///< By flat block index.
    std::uint32_t sms = 0;
    std::uint32_t tick_ns = 0;  ///< Zero in a modelled schedule, where each block takes one tick.

    bool operator==(const Schedule&) const = default;
    [[nodiscard]] std::uint32_t length() const;
    /// How many blocks run at that tick, and how many have ended.
    [[nodiscard]] std::pair<std::uint32_t, std::uint32_t> progress_at(std::uint32_t tick) const;
    [[nodiscard]] std::uint32_t most_at_once() const;
};

constexpr std::uint64_t most_scheduled_blocks = 1U << 20;

enum class BlockOrder { Rising, Falling, Shuffled };

/// A model, not a measurement: each SM runs one block at a time, and all blocks take equally long.
Schedule model_schedule(std::uint32_t blocks, std::uint32_t sms, BlockOrder order);

}  // namespace gridlens
