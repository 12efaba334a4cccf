#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <unordered_map>
#include <vector>

#include "gpu/rules/state.h"

namespace gridlens::replay {

/// Tracks which accesses are ordered by fences and flags, where barriers alone would not order them.
///
/// A thread hands data over by writing it, passing a fence, and then writing a *flag*, which is any word that other
/// threads poll. That write is a *release*. Another thread takes the data over by reading the flag, which is an
/// *acquire*. The usual way to track this is a vector clock per thread, but a launch has too many threads for that.
/// Instead, each flag numbers its releases, and a thread's *knowledge* is just how many releases of each flag it has
/// seen. An earlier access is ordered before the thread if the access was followed by a fence, and the fence by one of
/// those releases.
///
/// Knowledge spreads to the whole block at a barrier, to the warp at a warp-level sync, and through a release to
/// whoever acquires it. Call the member functions in the order in which the events were executed.
class FenceOrder {
public:
    /// A point in one thread's run.
    struct Point {
        std::uint32_t thread = 0, barriers = 0;
        rules::WarpClock time{};
        std::uint64_t sequence = 0;  ///< Increases with each instruction, over the whole launch.
    };

    struct Flag;

    explicit FenceOrder(std::uint32_t block_threads) : block_threads_(block_threads) {}

    void fence(const Point& point, bool is_block_scoped);
    /// Returns whether a fence came before the release. Without one, only the flag's own value is handed over.
    bool release(Flag& flag, const Point& point);
    void acquire(Flag& flag, const Point& point);
    void sync_warp(const Point& point);

    [[nodiscard]] bool has_fence_before(const Point& point);
    [[nodiscard]] bool orders(const Point& earlier, const Point& later);
    /// Whether the thread at `point` knows of the flag's release with that number.
    [[nodiscard]] bool has_seen(const Flag& flag, std::uint32_t release, const Point& point);
    /// How many list entries have been visited so far, as a measure of the time spent.
    [[nodiscard]] std::uint64_t work() const { return work_; }

private:
    /// For each flag, how many of its releases have been seen.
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
        /// The block's first fence of each scope between two barriers. The key is the number of barriers passed, and
        /// whether the fence is block-scoped.
        std::map<std::pair<std::uint32_t, bool>, Point> first_fences;
    };

    /// Returns the thread's block. If the thread is the first past a barrier, the block's knowledge is pooled first.
    Block& block_of(const Point& point);
    std::array<const Knowledge*, 3> known_to(const Point& point);
    [[nodiscard]] std::uint32_t warp_of(const Point& point) const { return point.thread % block_threads_ / 32; }
    /// Whether program order, a barrier or a warp-level sync orders two points of the same block.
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
        Knowledge inherited;  ///< What the releasing threads knew, which an acquire passes on.
    };
};

}  // namespace gridlens::replay
