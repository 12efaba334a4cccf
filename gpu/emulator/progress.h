#pragma once

#include <algorithm>
#include <atomic>
#include <chrono>

namespace gridlens::emulator {

/// Detects a stalled launch, by measuring how long the cores have worked since a block last finished. Time in which the
/// process did not run, as when it was suspended, does not count.
class Progress {
public:
    explicit Progress(std::chrono::nanoseconds stall_limit) : stall_limit_(stall_limit) {}

    void note_finished_block() {
        // Writing only now and then keeps the cores from fighting over the cache line.
        if (worked_ns_.load(std::memory_order_relaxed) != 0) worked_ns_.store(0, std::memory_order_relaxed);
    }

    /// Running loops call this every few microseconds, so a long gap between two calls was a pause.
    [[nodiscard]] bool stalled() {
        if (stall_limit_.count() == 0) return false;
        constexpr std::chrono::nanoseconds shortest_gap = std::chrono::milliseconds(1);
        constexpr std::chrono::nanoseconds longest_gap = std::chrono::milliseconds(100);
        const Clock::time_point now = Clock::now();
        Clock::time_point last = last_check_.load(std::memory_order_relaxed);
        if (now - last > shortest_gap && last_check_.compare_exchange_strong(last, now))
            worked_ns_ += std::min<std::chrono::nanoseconds>(now - last, longest_gap).count();
        return worked_ns_.load(std::memory_order_relaxed) > stall_limit_.count();
    }

private:
    using Clock = std::chrono::steady_clock;

    std::chrono::nanoseconds stall_limit_;
    std::atomic<Clock::time_point> last_check_ = Clock::now();
    std::atomic<std::int64_t> worked_ns_ = 0;
};

}  // namespace gridlens::emulator
