#pragma once

#include <functional>
#include <set>

#include "gpu/replay/execution_log.h"

// The part of the execution log that says *when*: what each warp did, in the order of execution. A thread's history,
// the shared memory between two barriers, a variable in all threads and the strides of an index are queries on it.
//
// A timeline grows with time, so it is never kept whole. It is handed to its reader in *windows*, each of which ends
// with its block or at a budget, and the blocks are run again for the next question.
namespace gridlens::replay {

/// One thing that some lanes of a warp did together.
struct Moment {
    enum Kind : std::uint8_t {
        Access = 1,      ///< To any memory but local. `detail` is the first of its lanes' `Timeline::places`.
        Assignment = 2,  ///< A variable may have changed. `detail` is the first of its lanes' `Timeline::values`.
        Branch = 4,      ///< A conditional one, in the user's code.
        Call = 8,
        Scope = 16,    ///< Variables have come into scope or left it.
        Barrier = 32,  ///< The block has passed one. `detail` indexes `Timeline::shared_memory`.
        End = 64,      ///< The block has ended. `detail` is as for `Barrier`.
    };
    Kind kind{};
    Mask lanes = 0;
    ThreadNumber first_thread = 0;  ///< That of lane 0.
    std::uint32_t barriers = 0;     ///< How many the block has passed.
    const KernelFunction* function = nullptr;
    std::uint32_t depth = 0, site = 0;
    std::uint32_t at = 0;        ///< The instruction that is about to run.
    std::uint32_t previous = 0;  ///< The one before it in this call. Only known if `Scope` is among the kinds.
    std::uint32_t detail = 0;
    rules::AccessInfo access{};
    const VariableUpdate* update = nullptr;
    std::uint32_t first_event = 0, end_event = 0;  ///< The events of an access, if values are followed.

    [[nodiscard]] std::uint32_t detail_of(std::uint32_t lane) const {
        return detail + std::popcount(lanes & ((Mask{1} << lane) - 1));
    }
    [[nodiscard]] bool goes(Direction direction) const {
        return (access.access() >> static_cast<int>(direction) & 1) != 0;
    }
};

struct Timeline {
    std::vector<Moment> moments;
    std::vector<LoggedPlace> places;
    std::vector<std::uint64_t> values;
    std::vector<Bytes> shared_memory;
    /// The block's graph of values so far, for the warps that were asked for. It outlasts the window.
    ExecutionLog log;
};

/// What to log. Asking for less makes it faster.
struct TimelineRequest {
    std::vector<std::uint32_t> blocks;
    unsigned kinds = 0;
    std::set<ThreadNumber> warps{};  ///< Each by its first thread. Empty for all.
    /// Which variables' assignments are wanted. Null for all.
    std::function<bool(const KernelFunction&, const SourceVariable&)> wants_variable{};
    bool follows_values = false;  ///< For each warp's first few thousand accesses.
};

/// Runs the blocks in the `-G` build, which must be `replayable`, and calls `read` with each window.
void read_timeline(const BoundLaunch& bound, const TimelineRequest& request, const TraceOptions& options,
                   const std::stop_token& stop, const std::function<void(const Timeline&)>& read);

}  // namespace gridlens::replay
