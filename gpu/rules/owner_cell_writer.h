#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <thread>

#include "gpu/rules/state.h"

namespace gridlens::rules {

/// Updates owner maps for the CPU engine, safely from any core. It locks 1 KiB of cells at a time, and keeps the lock
/// until a cell lies elsewhere. A warp's lanes mostly touch neighbouring cells, so this costs less than three atomics
/// for each cell.
class OwnerCellWriter {
public:
    OwnerCellWriter() = default;
    ~OwnerCellWriter() { unlock(); }
    OwnerCellWriter(const OwnerCellWriter&) = delete;
    OwnerCellWriter& operator=(const OwnerCellWriter&) = delete;

    void enter(OwnerCell& cell, u32 thread) { enter(cell, thread, thread, 1); }

    void enter(OwnerCell& cell, u32 lowest, u32 highest, u32 accesses) {
        if (const std::uintptr_t page = reinterpret_cast<std::uintptr_t>(&cell) >> page_bits; page != page_) lock(page);
        cell.count += accesses;
        cell.lowest_inverted = cell.lowest_inverted > ~lowest ? cell.lowest_inverted : ~lowest;
        cell.highest = cell.highest > highest ? cell.highest : highest;
    }

private:
    struct alignas(64) Lock {
        std::atomic<bool> is_held;
    };
    static constexpr int page_bits = 10;

    static std::atomic<bool>& lock_of(std::uintptr_t page) {
        // The count is a prime, so that pages a usual row length apart do not all get the same lock.
        static constinit std::array<Lock, 4093> locks{};
        return locks[page % locks.size()].is_held;
    }

    void lock(std::uintptr_t page) {
        unlock();
        page_ = page;
        held_ = &lock_of(page);
        // Yield now and then, because the system may have preempted the lock's holder.
        for (int tries = 0; held_->exchange(true, std::memory_order_acquire);)
            while (held_->load(std::memory_order_relaxed))
                if (++tries % 1024 == 0) std::this_thread::yield();
    }

    void unlock() const {
        if (held_ != nullptr) held_->store(false, std::memory_order_release);
    }

    std::uintptr_t page_ = 0;
    std::atomic<bool>* held_ = nullptr;
};

}  // namespace gridlens::rules
