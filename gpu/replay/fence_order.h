#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <unordered_map>
#include <vector>

#include "gpu/trace/state.h"

namespace gridlens::replay {

/// What fences and flags order, beyond what barriers do.
///
/// A thread hands data over by writing it, passing a fence and then writing a flag: a *release*. Another takes it over
/// by reading that flag: an *acquire*. Each flag keeps the list of its releases, so all that a thread knows is how far
/// it has seen into each flag's list. An access is ordered before the thread if one of those releases came after it.
/// Barriers and warp-level syncs spread both fences and knowledge. Events must come in the order of their execution.
class FenceOrder {
public:
    /// A point in one thread's run.
    struct Point {
        std::uint32_t thread = 0, barriers = 0;
        rules::WarpTime time{};
        std::uint64_t moment = 0;  ///< Grows over the whole launch.
    };

    struct Flag;

    explicit FenceOrder(std::uint32_t block_threads) : block_threads_(block_threads) {}

    void fence(const Point& point, bool is_block_scoped);
    /// Returns whether a fence came before it, without which it hands over nothing but the flag itself.
    bool release(Flag& flag, const Point& point);
    void acquire(Flag& flag, const Point& point);
    void sync_warp(const Point& point);

    [[nodiscard]] bool has_fence_before(const Point& point);
    [[nodiscard]] bool orders(const Point& earlier, const Point& later);
    /// Whether the thread has read the flag since its release of that number.
    [[nodiscard]] bool has_seen(const Flag& flag, std::uint32_t release, const Point& point);
    /// How many releases have been gone through, as a measure of the time spent.
    [[nodiscard]] std::uint64_t work() const { return work_; }

private:
    /// By flag: how many of its releases have been seen.
    using Knowledge = std::map<const Flag*, std::uint32_t>;

    struct Fence {
        Point point;
        bool is_block_scoped = false;
    };

    struct Release {
        Point point;
        std::uint32_t number = 0;
    };

    struct Block {
        std::uint32_t barriers = 0;
        Knowledge known, known_at_next_barrier;
        std::map<std::uint32_t, Knowledge> known_to_warps, known_to_threads;
        std::map<std::uint32_t, std::vector<Fence>> fences;  ///< By thread.
        /// For each count of barriers, the first fence of either scope.
        std::map<std::pair<std::uint32_t, bool>, Point> first_fences;
    };

    /// Brought up to the barrier that this thread has passed.
    Block& block_of(const Point& point);
    std::array<const Knowledge*, 3> known_to(const Point& point);
    [[nodiscard]] std::uint32_t warp_of(const Point& point) const { return point.thread % block_threads_ / 32; }
    /// Within one block, without fences.
    [[nodiscard]] bool precedes(const Point& earlier, const Point& later) const;
    [[nodiscard]] bool has_fence_between(const Point& access, const Point& release, bool needs_device_scope);
    void learn(Knowledge& into, const Knowledge& more);

    std::uint32_t block_threads_;
    std::unordered_map<std::uint32_t, Block> blocks_;
    std::uint64_t work_ = 0;

public:
    struct Flag {
        std::uint32_t count = 0;
        bool is_awaited = false;
        std::unordered_map<std::uint32_t, std::vector<Release>> releases;  ///< By block.
        Knowledge inherited;                                               ///< What those who released it knew.
    };
};

}  // namespace gridlens::replay
