#pragma once

#include "gpu/emulator/request_costs.h"
#include "gpu/emulator/request_shape.h"

namespace gridlens::emulator {

/// Puts off entering requests in the owner maps and the traffic counts, whose result does not depend on the order.
///
/// An instruction's requests mostly come in *streaks*. They have one shape, and each lies a fixed distance from the one
/// before: in a loop along a row or a column, or from one warp to the next. Such a request only makes its streak
/// longer. Once a streak ends, all of it is entered in one tight loop.
///
/// In a matrix product, many warps walk the same row or column. So one warp's streak waits a little longer for its
/// owners to be entered, and later warps that take the same way only add themselves to it.
class RequestStreaks {
public:
    /// Where a request went, and who made it.
    struct Request {
        rules::u64 address = 0;  ///< The first active lane's.
        rules::i64 offset = 0;   ///< Of that address, in its region.
        rules::u32 first_thread = 0, region = 0, site = 0;
    };

    /// A finished streak whose owners are still to be entered.
    struct Walk {
        rules::i64 offset = 0, step = 0;  ///< `offset` is that of the first request.
        rules::u64 length = 0;
        rules::u32 region = 0, thread_step = 0;
        /// How often this way was taken, and the lowest and highest first thread of the warps that took it.
        rules::u32 times = 0, lowest_thread = 0, highest_thread = 0;
    };

    /// An instruction's latest shape, and its requests of that shape that are still to be entered.
    struct Streak {
        RequestShape shape;
        Request last;
        rules::u64 step = 0, length = 0;
        rules::u32 thread_step = 0;
        /// The data that `last` loaded from, if it is an original (`LazyCopy`) whose loads need no check but for
        /// bounds.
        const rules::u8* plain_data = nullptr;
        std::vector<Walk> walks;
        std::size_t oldest_walk = 0;
    };

    /// Two instructions may share a streak, which only costs time.
    Streak& of(const Op& op) {
        std::unique_ptr<Streak>& streak = streaks_[reinterpret_cast<std::uintptr_t>(&op) / sizeof op % streaks_.size()];
        if (!streak) streak = std::make_unique<Streak>();
        return *streak;
    }

    /// The request must have the streak's shape.
    void add(const rules::TraceSetup& setup, Streak& streak, const Request& request) {
        const Request& last = streak.last;
        if (streak.length == 1) {
            streak.step = request.address - last.address;
            streak.thread_step = request.first_thread - last.first_thread;
        }
        const bool continues = request.address == last.address + streak.step &&
                               static_cast<rules::u64>(request.offset - last.offset) == streak.step &&
                               request.first_thread == last.first_thread + streak.thread_step &&
                               request.region == last.region && request.site == last.site;
        if (!continues && streak.length != 0) end(setup, streak);
        streak.last = request;
        ++streak.length;
    }

    /// Enters all that is left of one instruction's requests. Call it before the streak's shape changes.
    void finish(const rules::TraceSetup& setup, Streak& streak) {
        if (streak.length != 0) end(setup, streak);
        for (const Walk& walk : streak.walks) enter_owners(setup, streak.shape, walk);
        streak.walks.clear();
        streak.plain_data = nullptr;
    }

    /// Call it before the maps or the counts are read.
    void finish_all(const rules::TraceSetup& setup) {
        for (const std::unique_ptr<Streak>& streak : streaks_)
            if (streak) finish(setup, *streak);
    }

    std::span<const std::array<RunLayer, 2>> owner_runs;  ///< See `Execution::owner_runs`.

private:
    [[gnu::noinline]] void end(const rules::TraceSetup& setup, Streak& streak);
    [[gnu::noinline]] void enter_owners(const rules::TraceSetup& setup, const RequestShape& shape,
                                        const Walk& walk) const;

    std::array<std::unique_ptr<Streak>, 512> streaks_;
    RequestCosts costs_;
};

}  // namespace gridlens::emulator
