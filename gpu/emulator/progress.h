#pragma once

#include <atomic>
#include <chrono>

namespace gridlens::emulator {

/// When a block last finished, on any core.
class Progress {
public:
    explicit Progress(std::chrono::nanoseconds patience) : patience_(patience) {}

    void note() {
        // Writing only now and then keeps the cores from fighting over the cache line.
        const Clock::time_point now = Clock::now();
        if (now - last_.load(std::memory_order_relaxed) > std::chrono::milliseconds(1))
            last_.store(now, std::memory_order_relaxed);
    }

    [[nodiscard]] bool stalled() const {
        return patience_.count() != 0 && Clock::now() - last_.load(std::memory_order_relaxed) > patience_;
    }

private:
    using Clock = std::chrono::steady_clock;

    std::chrono::nanoseconds patience_;
    std::atomic<Clock::time_point> last_ = Clock::now();
};

}  // namespace gridlens::emulator
