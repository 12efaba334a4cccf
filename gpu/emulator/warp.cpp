#include "gpu/emulator/warp.h"

#include <algorithm>
#include <limits>

#include "gpu/trace/barrier_rules.h"

namespace gridlens::emulator {
namespace {

/// How many loop turns pass between looks at the stop flag, and before a lane that may be spinning yields.
constexpr std::uint32_t turns_per_slice = 256;

std::uint32_t exchanged_result(const Exchange& exchange, std::uint32_t lane, Mask group) {
    switch (exchange.kind[lane]) {
    case Exchange::Shuffle: {
        // What a lane outside the group gives is undefined; zero is at least the same in each run.
        const std::uint32_t from = exchange.source_lane[lane];
        return (group & lane_bits[from]) != 0 ? static_cast<std::uint32_t>(exchange.value[from]) : 0;
    }
    case Exchange::Ballot: return group & lanes_where([&](std::uint32_t other) { return exchange.value[other] != 0; });
    case Exchange::Match:
        return group & lanes_where([&](std::uint32_t other) { return exchange.value[other] == exchange.value[lane]; });
    case Exchange::Reduce: {
        auto total = static_cast<std::uint32_t>(exchange.value[lane]);
        for_each_lane(group & ~lane_bits[lane], [&](std::uint32_t other) {
            total = exchange.combine[lane](total, static_cast<std::uint32_t>(exchange.value[other]));
        });
        return total;
    }
    default: return 0;
    }
}

}  // namespace

Warp::Warp(const Program& program, const Execution& execution, Progress& progress, CoreState& core, std::uint32_t index)
    : program_(program),
      progress_(progress),
      first_thread_(index * warp_size),
      block_threads_(static_cast<std::uint32_t>(execution.launch.block.count())),
      calls_(program) {
    all_ = lanes_where([&](std::uint32_t lane) { return first_thread_ + lane < block_threads_; });
    for (std::uint32_t lane = 0; lane < warp_size; ++lane) {
        const Index3 thread = execution.launch.block.unflatten(first_thread_ + lane);
        for (int axis = 0; axis < 3; ++axis) {
            special_.tid[axis][lane] = thread[axis];
            special_.ntid[axis][lane] = execution.launch.block[axis];
            special_.nctaid[axis][lane] = execution.launch.grid[axis];
        }
        special_.laneid[lane] = lane;
        special_.warpid[lane] = index;
    }
    context_.program = &program;
    context_.core = &core;
    context_.setup = &execution.setup;
    context_.parameters = &execution.parameters;
}

void Warp::start(std::uint32_t block, Index3 block_index, rules::u8* shared, rules::BlockState* state) {
    context_.banks[static_cast<int>(Bank::Special)] = reinterpret_cast<std::byte*>(&special_);
    for (int axis = 0; axis < 3; ++axis) special_.ctaid[axis].fill(block_index[axis]);
    for_each_lane(all_, [&](std::uint32_t lane) {
        rules::begin_thread(context_.threads[lane], block * block_threads_, first_thread_ + lane, lane, shared, state);
    });
    context_.marked_active = 0;
    steps_.fill(0);
    branches_ = polling_turns_ = 0;
    live_ = all_;
    paths_.assign(1, {calls_.start(all_), 0, all_});
}

Warp::Status Warp::run() {
    while (const std::optional<Path> path = take_next_path()) {
        follow(*path);
        if (rules::peek(context_.setup->tally->stop) != rules::Running) return Status::Finished;
        release_warp_syncs();
    }
    if (live_ == 0) return Status::Finished;
    if (lanes_in(State::Yielded) == 0) return Status::Waiting;
    wake(State::Yielded, all_lanes);
    return Status::Yielded;
}

bool Warp::is_polling() const { return polling_turns_ >= turns_per_slice; }

std::optional<Warp::Path> Warp::take_next_path() {
    std::optional<Path> next;
    const auto rank = [](const Path& path) { return std::pair(~path.frame->record.depth, path.pc); };
    for (const Path& path : paths_)
        if (path.state == State::Ready && (!next || rank(path) < rank(*next))) next = path;
    if (!next) return next;
    std::erase_if(paths_, [&](const Path& path) {
        const bool meets = path.state == State::Ready && path.frame == next->frame && path.pc == next->pc;
        if (meets) next->lanes |= path.lanes;
        return meets;
    });
    return next;
}

void Warp::follow(Path path) {
    const Routine& routine = *path.frame->routine;
    context_.banks[static_cast<int>(Bank::Frame)] = path.frame->registers.data();
    // Only results are written, and no result is a constant.
    context_.banks[static_cast<int>(Bank::Constants)] = const_cast<std::byte*>(routine.constants.data());
    context_.frame = &path.frame->record;

    std::uint32_t meeting = std::numeric_limits<std::uint32_t>::max();
    for (const Path& other : paths_)
        if (other.state == State::Ready && other.frame == path.frame) meeting = std::min(meeting, other.pc);

    while (path.pc < meeting) {
        const Op& op = routine.ops[path.pc++];
        const Mask lanes = op.guarded ? path.lanes & guard_mask(op) : path.lanes;
        if (lanes == 0) continue;
        if (op.run != nullptr) op.run(op, context_, lanes);
        if (op.flow == Flow::Next) continue;
        const bool splits = lanes != path.lanes;
        if (splits) paths_.push_back({path.frame, path.pc, path.lanes & ~lanes});
        path.lanes = lanes;
        if (!transfer(path, op) || splits) break;
    }
    if (path.lanes != 0) paths_.push_back(path);
}

bool Warp::transfer(Path& path, const Op& op) {
    switch (op.flow) {
    case Flow::Next: return true;
    case Flow::Branch: path.pc = op.index; return true;
    case Flow::BackwardBranch:
        spend_work(path.pc - std::min(path.pc, op.index) + 1, path, op);
        path.pc = op.index;
        polling_turns_ = op.in_waiting_loop ? polling_turns_ + 1 : 0;
        if (take_step(path, op)) return true;
        if (program_.can_spin) path.state = State::Yielded;
        break;
    case Flow::Call: {
        take_step(path, op);
        CallFrame* callee = calls_.call(*path.frame, op, path.pc, path.lanes);
        spend_work(callee->routine->ops.size(), path, op);
        if (!rules::take_stack(*context_.setup, callee->record, static_cast<rules::u32>(callee->site->routine)))
            stop(rules::StackOverflow, path.lanes, path, op);
        if (callee->record.depth > rules::max_call_depth) stop(rules::TooDeep, path.lanes, path, op);
        path = {callee, 0, path.lanes};
        break;
    }
    case Flow::Return:
        calls_.leave(*path.frame, path.lanes);
        path = {path.frame->caller, path.frame->return_pc, path.lanes};
        break;
    case Flow::Exit:
        if (context_.threads[0].block != nullptr)
            for_each_lane(path.lanes, [&](std::uint32_t lane) { rules::end_thread(context_.threads[lane]); });
        live_ &= ~path.lanes;
        path.lanes = 0;
        break;
    case Flow::BlockBarrier: path.state = State::AtBarrier; break;
    case Flow::WarpSync: path.state = State::AtWarpSync; break;
    }
    return false;
}

/// Returns false at the end of a time slice, and when the budget is spent.
bool Warp::take_step(const Path& path, const Op& op) {
    const std::uint32_t budget = context_.setup->max_steps;
    const Mask spent = path.lanes & lanes_where([&](std::uint32_t lane) { return steps_[lane] >= budget; });
    if (spent != 0) {
        stop(rules::StepBudget, spent, path, op);
        return false;
    }
    for (std::uint32_t lane = 0; lane < warp_size; ++lane) steps_[lane] += (path.lanes & lane_bits[lane]) != 0 ? 1 : 0;
    if (++turns_ % turns_per_slice == 0 && progress_.stalled()) stop(rules::NoProgress, path.lanes, path, op);
    // Only a branch ends a slice, so that a loop with calls in it yields too.
    return op.flow == Flow::Call || ++branches_ % turns_per_slice != 0;
}

void Warp::spend_work(std::uint64_t operations, const Path& path, const Op& op) const {
    const rules::Setup& setup = *context_.setup;
    if (setup.max_work != 0 && rules::add<rules::u64>(setup.tally->work, operations) > setup.max_work)
        stop(rules::WorkBudget, path.lanes, path, op);
}

void Warp::stop(rules::StopReason reason, Mask lanes, const Path& path, const Op& op) const {
    rules::stop(*context_.setup, reason, context_.threads[std::countr_zero(lanes)].number,
                rules::site_in(path.frame->record, op.site));
}

void Warp::report_deadlock() const {
    const auto in_warp_sync = std::ranges::find(paths_, State::AtWarpSync, &Path::state);
    const Path& path = in_warp_sync != paths_.end() ? *in_warp_sync : paths_.front();
    stop(rules::Deadlock, path.lanes, path, path.frame->routine->ops[path.pc - 1]);
}

void Warp::release_warp_syncs() {
    Exchange& exchange = context_.exchange;
    const Mask waiting = lanes_in(State::AtWarpSync);
    for (Mask unseen = waiting; unseen != 0;) {
        const int first = std::countr_zero(unseen);
        const Mask group =
            waiting & lanes_where([&](std::uint32_t lane) {
                return exchange.members[lane] == exchange.members[first] && exchange.kind[lane] == exchange.kind[first];
            });
        unseen &= ~group;
        if (group != (exchange.members[first] & live_)) continue;
        for_each_lane(group, [&](std::uint32_t lane) {
            exchange.result[lane] = exchanged_result(exchange, lane, group);
            exchange.present[lane] = group;
        });
        if (exchange.kind[first] == Exchange::Wait) order_lanes(group, exchange.members[first]);
        wake(State::AtWarpSync, group);
    }
}

void Warp::order_lanes(Mask group, Mask members) {
    std::uint32_t clock = 0;
    Mask partners = 0;
    for_each_lane(group, [&](std::uint32_t lane) {
        clock = std::max(clock, context_.threads[lane].time.clock);
        partners |= context_.threads[lane].time.partners;
    });
    for_each_lane(group, [&](std::uint32_t lane) {
        rules::meet_in_warp(*context_.setup, context_.threads[lane], members, clock, partners);
    });
}

void Warp::release_barrier(std::uint32_t votes, std::uint32_t threads) {
    context_.exchange.barrier_votes = votes;
    context_.exchange.barrier_threads = threads;
    wake(State::AtBarrier, all_lanes);
}

void Warp::wake(State state, Mask lanes) {
    for (std::size_t index = paths_.size(); index-- > 0;) {
        const Path path = paths_[index];
        if (path.state != state || (path.lanes & lanes) == 0) continue;
        paths_[index] = {path.frame, path.pc, path.lanes & lanes};
        if ((path.lanes & ~lanes) != 0) paths_.push_back({path.frame, path.pc, path.lanes & ~lanes, state});
    }
}

Mask Warp::lanes_in(State state) const {
    Mask lanes = 0;
    for (const Path& path : paths_)
        if (path.state == state) lanes |= path.lanes;
    return lanes;
}

Mask Warp::guard_mask(const Op& op) const {
    const std::uint32_t* truths = context_.lanes<std::uint32_t>(op.guard);
    const Mask mask = lanes_where([&](std::uint32_t lane) { return truths[lane] != 0; });
    return op.guard_negated ? ~mask : mask;
}

}  // namespace gridlens::emulator
