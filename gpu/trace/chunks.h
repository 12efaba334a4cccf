#pragma once

#include <algorithm>
#include <atomic>

#include "gpu/model/helper_threads.h"
#include "gpu/model/launch.h"

namespace gridlens {

/// Divides a range of items among the cores. Each takes a run of consecutive items at a time, so that cores seldom
/// share cache lines.
class Chunks {
public:
    struct Run {
        std::uint64_t first = 0, end = 0;

        [[nodiscard]] bool empty() const { return first >= end; }
    };

    Chunks(std::uint64_t items, std::uint64_t per_chunk) : items_(items), per_chunk_(per_chunk) {}

    /// Calls `work` on as many cores as there is work for, this one included.
    template <class Work>
    void share(unsigned cores, Work work) const {
        const auto workers = std::min<std::uint64_t>(cores, divide_rounding_up(items_, per_chunk_));
        run_with_helpers(workers == 0 ? 0 : workers - 1, work);
    }

    /// The next run of items, which is empty once none is left.
    Run take() {
        const std::uint64_t first = next_.fetch_add(per_chunk_);
        return {first, std::min(first + per_chunk_, items_)};
    }

    /// Calls `visit(first, end)` for one run after another, until none is left or `visit` returns false.
    template <class Visit>
    void drain(Visit visit) {
        for (Run run = take(); !run.empty() && visit(run.first, run.end);) run = take();
    }

private:
    std::uint64_t items_, per_chunk_;
    std::atomic<std::uint64_t> next_ = 0;
};

}  // namespace gridlens
