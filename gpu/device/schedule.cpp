#include "gpu/device/schedule.h"

#include <algorithm>
#include <map>
#include <numeric>
#include <random>

namespace gridlens {

std::uint32_t Schedule::length() const { return blocks.empty() ? 0 : std::ranges::max(blocks, {}, &BlockRun::end).end; }

std::pair<std::uint32_t, std::uint32_t> Schedule::progress_at(std::uint32_t tick) const {
    std::pair<std::uint32_t, std::uint32_t> counts;
    for (const BlockRun& run : blocks)
        if (run.start <= tick) ++(tick < run.end ? counts.first : counts.second);
    return counts;
}

std::uint32_t Schedule::most_at_once() const {
    std::map<std::uint32_t, std::int64_t> changes;
    for (const BlockRun& run : blocks) {
        ++changes[run.start];
        --changes[run.end];
    }
    std::int64_t running = 0;
    std::int64_t most = 0;
    for (const auto& [tick, change] : changes) most = std::max(most, running += change);
    return static_cast<std::uint32_t>(most);
}

Schedule model_schedule(std::uint32_t blocks, std::uint32_t sms, BlockOrder order) {
    std::vector<std::uint32_t> queue(blocks);
    std::iota(queue.begin(), queue.end(), 0U);
    if (order == BlockOrder::Falling) std::ranges::reverse(queue);
    if (order == BlockOrder::Shuffled) std::ranges::shuffle(queue, std::mt19937(blocks));
    Schedule schedule{std::vector<BlockRun>(blocks), sms};
    for (std::uint32_t turn = 0; turn < blocks; ++turn)
        schedule.blocks[queue[turn]] = {turn % sms, turn / sms, turn / sms + 1};
    return schedule;
}

}  // namespace gridlens
