#pragma once

#include <span>

#include "gpu/emulator/deferred_reads.h"
#include "gpu/emulator/request_streaks.h"
#include "gpu/emulator/shadow_windows.h"
#include "gpu/trace/lazy_copy.h"

namespace gridlens::emulator {

/// What all warps on one core share.
struct CoreState {
    RequestStreaks streaks;
    DeferredReads deferred_reads;
    ShadowWindows shadow_windows;
    /// Arriving at one of the device library's barriers is a call, and leaving it a return. So threads that sleep there
    /// are deadlocked if this stays the same while every warp has a turn.
    std::uint64_t calls_and_returns = 0;
    std::span<const std::shared_ptr<LazyCopy>> lazy_copies;  ///< See `Execution::lazy_copies`.
};

}  // namespace gridlens::emulator
