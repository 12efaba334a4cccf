#pragma once

#include <array>
#include <atomic>

// Counts the large objects that are alive, so that a test can show that long use piles none of them up. The process's
// size cannot show that, because it also moves with the allocator and the graphics driver.
namespace gridlens {

enum class LiveKind { Trace, Storage, DeviceAllocation, Texture, Job };

inline std::atomic<int>& live_count(LiveKind kind) {
    static constinit std::array<std::atomic<int>, static_cast<int>(LiveKind::Job) + 1> counts{};
    return counts[static_cast<int>(kind)];
}

/// Give a class a member of this type to have its objects counted.
template <LiveKind kind>
struct Counted {
    Counted() noexcept { ++live_count(kind); }
    Counted(const Counted& /*other*/) noexcept : Counted() {}
    Counted& operator=(const Counted&) = default;
    ~Counted() { --live_count(kind); }
};

}  // namespace gridlens
