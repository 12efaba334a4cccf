#pragma once

#include <sched.h>

#include <array>
#include <atomic>
#include <cstdint>

#include "gpu/trace/state.h"

namespace gridlens::rules {

/// Enters threads in owner maps from any core. One lock for a page of cells costs less than three atomics for each.
class CellWriter {
public:
    CellWriter() = default;
    ~CellWriter() { unlock(); }
    CellWriter(const CellWriter&) = delete;
    CellWriter& operator=(const CellWriter&) = delete;

    void enter(Cell& cell, u32 thread) {
        if (const std::uintptr_t page = reinterpret_cast<std::uintptr_t>(&cell) >> page_bits; page != page_) lock(page);
        ++cell.count;
        cell.lowest_inverted = cell.lowest_inverted > ~thread ? cell.lowest_inverted : ~thread;
        cell.highest = cell.highest > thread ? cell.highest : thread;
    }

private:
    struct alignas(64) Lock {
        std::atomic<bool> is_held;
    };
    static constexpr int page_bits = 10;

    static std::atomic<bool>& lock_of(std::uintptr_t page) {
        // A prime, so that rows of any usual length spread over all of them.
        static constinit std::array<Lock, 4093> locks{};
        return locks[page % locks.size()].is_held;
    }

    void lock(std::uintptr_t page) {
        unlock();
        page_ = page;
        held_ = &lock_of(page);
        // Its holder may have lost its core.
        for (int tries = 0; held_->exchange(true, std::memory_order_acquire);)
            while (held_->load(std::memory_order_relaxed))
                if (++tries % 1024 == 0) sched_yield();
    }

    void unlock() const {
        if (held_ != nullptr) held_->store(false, std::memory_order_release);
    }

    std::uintptr_t page_ = 0;
    std::atomic<bool>* held_ = nullptr;
};

}  // namespace gridlens::rules
