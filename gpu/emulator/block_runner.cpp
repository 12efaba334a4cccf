#include "gpu/emulator/block_runner.h"

#include <algorithm>
#include <utility>

#include "gpu/emulator/vectors.h"
#include "gpu/rules/atomics.h"

namespace gridlens::emulator {

namespace {

Mask lanes_unlike(const std::uint32_t* values, std::uint32_t wanted) {
    return lanes_where([&](std::uint32_t lane) { return values[lane] != wanted; });
}

}  // namespace

BlockRunner::BlockRunner(const DecodedKernel& kernel_code, const Execution& execution, Progress& progress)
    : execution_(execution),
      lockstep_(kernel_code.observer != nullptr ? kernel_code.observer->lockstep() : std::nullopt),
      shared_(execution.kernel->static_shared_bytes + execution.launch.shared_bytes),
      state_(execution.setup.block_state_bytes / sizeof(rules::u64)) {
    core_.streaks.owner_runs = execution.owner_runs;
    core_.lazy_copies = execution.lazy_copies;
    core_.shadow_windows.block_ranges = execution.block_ranges;
    for (std::uint32_t index = 0; index < execution.launch.warps_per_block(); ++index)
        warps_.emplace_back(kernel_code, execution, progress, core_, index);
}

void BlockRunner::start(std::uint32_t block) {
    // The state's words only ever rise, so what an earlier block left is harmless only if that block had a lower
    // number.
    if (std::exchange(block_, block) > block) std::ranges::fill(state_, 0);
    std::ranges::fill(shared_, 0);
    core_.deferred_reads.start_block();
    Index3 block_index = execution_.launch.grid.unflatten(block);
    for (int axis = 0; axis < 3; ++axis) block_index[axis] += execution_.first_block[axis];
    auto* state = state_.empty() ? nullptr : reinterpret_cast<rules::BlockState*>(state_.data());
    for (Warp& warp : warps_) warp.start(block, block_index, shared_.data(), state);
}

bool BlockRunner::advance() {
    if (lockstep_) {
        run_in_lockstep(*lockstep_);
        return true;
    }
    for (;;) {
        const Warp* waiting = nullptr;
        const Warp* sleeping = nullptr;
        const std::uint64_t calls_before = core_.calls_and_returns;
        bool yielded = false;
        bool polls = false;
        for (Warp& warp : warps_) {
            const Warp::Status status = warp.run();
            if (rules::atomic_load(execution_.setup.tally->stop) != rules::Running) return true;
            if (status == Warp::Status::Sleeping && sleeping == nullptr) sleeping = &warp;
            yielded = yielded || status == Warp::Status::Yielded;
            polls = polls || (status == Warp::Status::Yielded && warp.is_polling());
            if (status == Warp::Status::Waiting && (waiting == nullptr || warp.lanes_at_barrier() != warp.live_lanes()))
                waiting = &warp;
        }
        if (polls) return false;
        if (yielded || (sleeping != nullptr && core_.calls_and_returns != calls_before)) continue;
        if (sleeping != nullptr) waiting = sleeping;
        if (waiting == nullptr) {
            core_.shadow_windows.end_block(execution_.setup, block_);
            return true;
        }
        if (!release_barrier()) {
            waiting->report_deadlock();
            return true;
        }
    }
}

/// Warps are chosen by the rule that a warp uses for its paths, so they diverge and meet again just as lanes do.
void BlockRunner::run_in_lockstep(const Lockstep& order) {
    for (std::uint32_t barriers = 0;; ++barriers) {
        if (order.late_thread && barriers == order.late_after_barriers)
            for (Warp& warp : warps_) warp.hold_back(*order.late_thread);
        for (std::optional<std::uint64_t> calls_at_last_turn;;) {
            std::optional<Warp::Position> first;
            for (const Warp& warp : warps_)
                if (const auto next = warp.next_position(); next && (!first || *next < *first)) first = next;
            Warp::Status busiest = Warp::Status::Finished;
            for (Warp& warp : warps_)
                if (!first)
                    busiest = std::max(busiest, warp.end_turn());
                else if (warp.next_position() == first)
                    warp.run_one_instruction();
            if (rules::atomic_load(execution_.setup.tally->stop) != rules::Running) return;
            if (first || busiest == Warp::Status::Yielded) continue;
            if (busiest != Warp::Status::Sleeping ||
                std::exchange(calls_at_last_turn, core_.calls_and_returns) == core_.calls_and_returns)
                break;
        }
        const auto waiting = std::ranges::find_if(warps_, [](const Warp& warp) { return warp.live_lanes() != 0; });
        if (waiting == warps_.end()) return;
        if (!release_barrier()) return waiting->report_deadlock();
    }
}

bool BlockRunner::release_barrier() {
    // Threads that have exited count as arrived, as on the card.
    std::uint32_t votes = 0;
    std::uint32_t threads = 0;
    std::optional<std::uint32_t> barrier;
    for (const Warp& warp : warps_) {
        const Mask live = warp.live_lanes();
        if (live == 0) continue;
        const LaneExchange& exchange = warp.exchange();
        const std::uint32_t number = barrier.emplace(barrier.value_or(exchange.members[std::countr_zero(live)]));
        if (warp.lanes_at_barrier() != live ||
            (live & vectorised<lanes_unlike>()(exchange.members.data(), number)) != 0)
            return false;
        votes += std::popcount(live & exchange.barrier_voters);
        threads += std::popcount(live);
    }
    core_.deferred_reads.forget();
    for (Warp& warp : warps_) warp.release_barrier(votes, threads);
    return true;
}

}  // namespace gridlens::emulator
