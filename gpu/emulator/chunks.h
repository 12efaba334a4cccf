#pragma once

#include <algorithm>
#include <atomic>
#include <future>
#include <vector>

#include "gpu/model/launch.h"

namespace gridlens::emulator {

/// Hands out consecutive runs of items, so that cores work on memory that lies apart.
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
        std::vector<std::future<void>> helpers;
        try {
            for (std::uint64_t helper = 1; helper < workers; ++helper)
                helpers.push_back(std::async(std::launch::async, work));
        } catch (const std::system_error&) {
            // With no room for another thread, those that have started do it all.
        }
        work();
        for (std::future<void>& helper : helpers) helper.get();
    }

    /// Empty once none is left.
    Run take() {
        const std::uint64_t first = next_.fetch_add(per_chunk_);
        return {first, std::min(first + per_chunk_, items_)};
    }

    /// Gives `visit` the first item of a run and its end, until none is left or it returns false.
    template <class Visit>
    void drain(Visit visit) {
        for (Run run = take(); !run.empty() && visit(run.first, run.end);) run = take();
    }

private:
    std::uint64_t items_, per_chunk_;
    std::atomic<std::uint64_t> next_ = 0;
};

}  // namespace gridlens::emulator
