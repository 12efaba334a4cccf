#include "gpu/emulator/block_runner.h"

#include <algorithm>
#include <utility>

#include "gpu/trace/atomics.h"

namespace gridlens::emulator {

BlockRunner::BlockRunner(const Program& program, const Execution& execution, Progress& progress)
    : execution_(execution),
      shared_(execution.kernel->static_shared_bytes + execution.launch.shared_bytes),
      state_(execution.setup.block_state_bytes / sizeof(rules::u64)) {
    for (std::uint32_t index = 0; index < execution.launch.warps_per_block(); ++index)
        warps_.emplace_back(program, execution, progress, core_, index);
}

void BlockRunner::start(std::uint32_t block) {
    // The state's words are taken over by higher block numbers only.
    if (std::exchange(block_, block) > block) std::ranges::fill(state_, 0);
    std::ranges::fill(shared_, 0);
    core_.deferred_reads.start_block();
    const Index3 block_index = execution_.launch.grid.unflatten(block);
    auto* state = state_.empty() ? nullptr : reinterpret_cast<rules::BlockState*>(state_.data());
    for (Warp& warp : warps_) warp.start(block, block_index, shared_.data(), state);
}

bool BlockRunner::advance() {
    for (;;) {
        const Warp* waiting = nullptr;
        bool yielded = false;
        bool polls = false;
        for (Warp& warp : warps_) {
            const Warp::Status status = warp.run();
            if (rules::peek(execution_.setup.tally->stop) != rules::Running) return true;
            yielded = yielded || status == Warp::Status::Yielded;
            polls = polls || (status == Warp::Status::Yielded && warp.is_polling());
            if (status == Warp::Status::Waiting && (waiting == nullptr || warp.lanes_at_barrier() != warp.live_lanes()))
                waiting = &warp;
        }
        if (polls) return false;
        if (yielded) continue;
        if (waiting == nullptr) return true;
        if (!release_barrier()) {
            waiting->report_deadlock();
            return true;
        }
    }
}

bool BlockRunner::release_barrier() {
    // Threads that have exited count as arrived, as on the card.
    std::uint32_t votes = 0;
    std::uint32_t threads = 0;
    std::optional<std::uint32_t> barrier;
    bool agreed = true;
    for (const Warp& warp : warps_) {
        if (warp.lanes_at_barrier() != warp.live_lanes()) return false;
        for_each_lane(warp.live_lanes(), [&](std::uint32_t lane) {
            const std::uint32_t number = warp.exchange().members[lane];
            agreed = agreed && number == barrier.value_or(number);
            barrier = number;
            votes += static_cast<std::uint32_t>(warp.exchange().value[lane]);
            ++threads;
        });
    }
    if (!agreed) return false;
    core_.deferred_reads.forget();
    for (Warp& warp : warps_) warp.release_barrier(votes, threads);
    return true;
}

}  // namespace gridlens::emulator
