#include "gpu/emulator/warp.h"

#include <algorithm>
#include <limits>

#include "gpu/emulator/lanewise.h"
#include "gpu/rules/barriers.h"

namespace gridlens::emulator {
namespace {

/// The length of a time slice in loop iterations. After each, the warp checks the stop flag, and a path that may be
/// spinning yields.
constexpr std::uint32_t iterations_per_slice = 256;

Mask true_lanes(const std::uint32_t* truths) {
    return lanes_where([&](std::uint32_t lane) { return truths[lane] != 0; });
}

/// Counts a step for each of `lanes`, unless some have spent their budget. Returns those.
Mask count_step(std::uint32_t* steps, Mask lanes, std::uint32_t budget) {
    const Mask spent = lanes & lanes_where([&](std::uint32_t lane) { return steps[lane] >= budget; });
    if (spent != 0) return spent;
    for (std::uint32_t lane = 0; lane < warp_size; ++lane) steps[lane] += (lanes & lane_bits[lane]) != 0 ? 1 : 0;
    return 0;
}

/// The lanes that wait with the same members as `lane`, for the same kind of exchange.
Mask lanes_like(const LaneExchange& exchange, int lane) {
    return lanes_where([&](std::uint32_t other) { return exchange.members[other] == exchange.members[lane]; }) &
           lanes_where([&](std::uint32_t other) { return exchange.kind[other] == exchange.kind[lane]; });
}

/// Gives each lane of a group that has met its result.
void complete_exchange(LaneExchange& exchange, Mask group) {
    const int first = std::countr_zero(group);
    const auto value_of = [&](std::uint32_t lane) { return static_cast<std::uint32_t>(exchange.value[lane]); };
    PerLane<std::uint32_t> results{};
    switch (exchange.kind[first]) {
    case LaneExchange::Shuffle:
        // Reading from a lane outside the group is undefined in CUDA. Zero is at least the same in each run.
        for (std::uint32_t lane = 0; lane < warp_size; ++lane) {
            const std::uint32_t from = exchange.source_lane[lane];
            results[lane] = value_of(from) & (0 - (group >> from & 1));
        }
        break;
    case LaneExchange::Ballot:
        results.fill(group & lanes_where([&](std::uint32_t lane) { return exchange.value[lane] != 0; }));
        break;
    case LaneExchange::Match:
        for_each_lane(group, [&](std::uint32_t lane) {
            results[lane] =
                group & lanes_where([&](std::uint32_t other) { return exchange.value[other] == exchange.value[lane]; });
        });
        break;
    case LaneExchange::Reduce: {
        std::uint32_t total = value_of(first);
        for_each_lane(group & ~lane_bits[first],
                      [&](std::uint32_t lane) { total = exchange.combine[first](total, value_of(lane)); });
        results.fill(total);
        break;
    }
    default: break;
    }
    commit(exchange.result.data(), results, group);
    results.fill(group);
    commit(exchange.present.data(), results, group);
}

}  // namespace

Warp::Warp(const DecodedKernel& kernel_code, const Execution& execution, Progress& progress, CoreState& core,
           std::uint32_t index)
    : kernel_code_(kernel_code),
      progress_(progress),
      first_thread_(index * warp_size),
      block_threads_(static_cast<std::uint32_t>(execution.launch.block.count())),
      calls_(kernel_code) {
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
        special_.dynamic_smem_size[lane] = execution.launch.shared_bytes;
    }
    context_.kernel_code = &kernel_code;
    context_.core = &core;
    context_.setup = &execution.setup;
    context_.parameters = &execution.parameters;
}

void Warp::start(std::uint32_t block, Index3 block_index, rules::u8* shared, rules::BlockState* state) {
    context_.banks[static_cast<int>(RegisterBank::Special)] = reinterpret_cast<std::byte*>(&special_);
    for (int axis = 0; axis < 3; ++axis) special_.ctaid[axis].fill(block_index[axis]);
    for_each_lane(all_, [&](std::uint32_t lane) {
        rules::begin_thread(context_.threads[lane], block * block_threads_, first_thread_ + lane, lane, shared, state);
    });
    context_.marked_active = 0;
    steps_.fill(0);
    branches_ = polling_iterations_ = 0;
    live_ = all_;
    paths_.assign(1, {calls_.start(all_), 0, all_});
}

Warp::Status Warp::run() {
    while (const std::optional<Path> path = take_next_path()) {
        run_path<false>(*path);
        if (rules::atomic_load(context_.setup->tally->stop) != rules::Running) return Status::Finished;
        release_warp_syncs();
    }
    return end_turn();
}

Warp::Status Warp::end_turn() {
    if (live_ == 0) return Status::Finished;
    const Status status = lanes_in(State::Yielded) != 0    ? Status::Yielded
                          : lanes_in(State::Sleeping) != 0 ? Status::Sleeping
                                                           : Status::Waiting;
    if (status != Status::Waiting)
        for (const State state : {State::Yielded, State::Sleeping}) wake(state, all_lanes);
    return status;
}

std::optional<Warp::Position> Warp::next_position() const {
    std::optional<Position> next;
    for (const Path& path : paths_) {
        const std::uint32_t depth = path.frame->record.depth;
        const Position position{~depth, path.pc, path.frame->function, depth == 0 ? 0 : path.frame->return_pc};
        if (path.state == State::Ready && (!next || position < *next)) next = position;
    }
    return next;
}

void Warp::run_one_instruction() {
    run_path<true>(take_next_path().value());
    release_warp_syncs();
}

void Warp::hold_back(ThreadNumber thread) {
    const std::uint32_t lane = thread - context_.threads[0].number;
    if (lane >= warp_size) return;
    const auto own =
        std::ranges::find_if(paths_, [&](const Path& path) { return (path.lanes & lane_bits[lane]) != 0; });
    if (own == paths_.end()) return;
    const Path held{own->frame, own->pc, lane_bits[lane], State::Yielded};
    own->lanes &= ~held.lanes;
    if (own->lanes == 0) paths_.erase(own);
    paths_.push_back(held);
}

bool Warp::is_polling() const { return polling_iterations_ >= iterations_per_slice; }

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

template <bool OneInstruction>
void Warp::run_path(Path path) {
    const DecodedFunction& function = *path.frame->function;
    context_.banks[static_cast<int>(RegisterBank::Frame)] = path.frame->registers.data();
    // The cast is safe, because handlers write only result slots, which never lie among the constants.
    context_.banks[static_cast<int>(RegisterBank::Constants)] = const_cast<std::byte*>(function.constants.data());
    context_.frame = &path.frame->record;

    std::uint32_t next_waiting_pc = std::numeric_limits<std::uint32_t>::max();
    for (const Path& other : paths_)
        if (other.state == State::Ready && other.frame == path.frame)
            next_waiting_pc = std::min(next_waiting_pc, other.pc);

    const std::uint32_t first_pc = path.pc;
    while (path.pc < next_waiting_pc) {
        if (OneInstruction && path.pc != first_pc && function.ops[path.pc].starts_instruction) break;
        const Op& op = function.ops[path.pc++];
        const Mask lanes = op.guarded ? path.lanes & guard_mask(op) : path.lanes;
        if (lanes == 0) continue;
        if (op.run != nullptr) op.run(op, context_, lanes);
        if (op.flow == Flow::Next) continue;
        const bool splits = lanes != path.lanes;
        if (splits) paths_.push_back({path.frame, path.pc, path.lanes & ~lanes});
        path.lanes = lanes;
        if (!apply_flow(path, op) || splits || OneInstruction) break;
    }
    if (path.lanes != 0) paths_.push_back(path);
}

bool Warp::apply_flow(Path& path, const Op& op) {
    switch (op.flow) {
    case Flow::Next: return true;
    case Flow::Branch: path.pc = op.index; return true;
    case Flow::BackwardBranch:
        spend_work(path.pc - std::min(path.pc, op.index) + 1, path, op);
        path.pc = op.index;
        polling_iterations_ = op.in_waiting_loop ? polling_iterations_ + 1 : 0;
        if (take_step(path, op)) return true;
        if (kernel_code_.can_spin) path.state = State::Yielded;
        break;
    case Flow::Call: {
        ++context_.core->calls_and_returns;
        take_step(path, op);
        CallFrame* callee = calls_.call(*path.frame, op, path.pc, path.lanes);
        spend_work(callee->function->ops.size(), path, op);
        if (!rules::take_stack(*context_.setup, callee->record, static_cast<rules::u32>(callee->site->function)))
            stop(rules::StackOverflow, path.lanes, path, op);
        if (callee->record.depth > rules::max_call_depth) stop(rules::TooDeep, path.lanes, path, op);
        path = {callee, 0, path.lanes};
        break;
    }
    case Flow::Return:
        ++context_.core->calls_and_returns;
        calls_.leave(*path.frame, path.lanes);
        path = {path.frame->caller, path.frame->return_pc, path.lanes};
        break;
    case Flow::Exit:
        // The rule keeps only the lowest of the threads that end together.
        rules::end_thread(context_.threads[std::countr_zero(path.lanes)]);
        live_ &= ~path.lanes;
        path.lanes = 0;
        break;
    case Flow::BlockBarrier: path.state = State::AtBarrier; break;
    case Flow::WarpSync: path.state = State::AtWarpSync; break;
    case Flow::Sleep: path.state = State::Sleeping; break;
    }
    return false;
}

/// Counts a backward branch or a call against the lanes' step budget. Returns false at the end of a time slice, and
/// when the budget is spent.
bool Warp::take_step(const Path& path, const Op& op) {
    static const auto count = vectorised<count_step>();
    if (const Mask spent = count(steps_.data(), path.lanes, context_.setup->max_steps); spent != 0) {
        stop(rules::StepBudget, spent, path, op);
        return false;
    }
    if (++steps_taken_ % iterations_per_slice == 0 && progress_.stalled())
        stop(rules::NoProgress, path.lanes, path, op);
    // Only branches count towards the slice. A call cannot yield, so a slice that ended on one would be missed.
    return op.flow == Flow::Call || ++branches_ % iterations_per_slice != 0;
}

void Warp::spend_work(std::uint64_t operations, const Path& path, const Op& op) const {
    const rules::TraceSetup& setup = *context_.setup;
    if (setup.max_work != 0 && rules::atomic_add<rules::u64>(setup.tally->work, operations) > setup.max_work)
        stop(rules::WorkBudget, path.lanes, path, op);
}

void Warp::stop(rules::StopReason reason, Mask lanes, const Path& path, const Op& op) const {
    rules::stop(*context_.setup, reason, context_.threads[std::countr_zero(lanes)].number,
                rules::site_in(path.frame->record, op.site));
}

void Warp::report_deadlock() const {
    const auto in_warp_sync = std::ranges::find(paths_, State::AtWarpSync, &Path::state);
    // A path that is ready has just been woken from its sleep, in vain.
    const auto sleeping = std::ranges::find(paths_, State::Ready, &Path::state);
    const Path& path = sleeping != paths_.end()       ? *sleeping
                       : in_warp_sync != paths_.end() ? *in_warp_sync
                                                      : paths_.front();
    stop(rules::Deadlock, path.lanes, path, path.frame->function->ops[path.pc - 1]);
}

/// Completes each warp-level sync at which all its live members have arrived.
void Warp::release_warp_syncs() {
    static const auto find_alike = vectorised<lanes_like>();
    static const auto complete = vectorised<complete_exchange>();
    LaneExchange& exchange = context_.exchange;
    const Mask waiting = lanes_in(State::AtWarpSync);
    for (Mask unseen = waiting; unseen != 0;) {
        const int first = std::countr_zero(unseen);
        const Mask group = waiting & find_alike(exchange, first);
        unseen &= ~group;
        if (group != (exchange.members[first] & live_)) continue;
        complete(exchange, group);
        if (exchange.kind[first] == LaneExchange::Wait) order_lanes(group, exchange.members[first]);
        wake(State::AtWarpSync, group);
    }
}

/// Tells the race detector that the lanes of `group` have passed a `__syncwarp` together.
void Warp::order_lanes(Mask group, Mask members) {
    context_.has_synced_lanes = true;
    std::uint32_t clock = 0;
    Mask partners = 0;
    for_each_lane(group, [&](std::uint32_t lane) {
        clock = std::max(clock, context_.threads[lane].time.clock);
        partners |= context_.threads[lane].time.partners;
    });
    for_each_lane(group, [&](std::uint32_t lane) {
        rules::sync_warp(*context_.setup, context_.threads[lane], members, clock, partners);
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
    static const auto find_true = vectorised<true_lanes>();
    const Mask mask = find_true(context_.lanes<std::uint32_t>(op.guard));
    return op.guard_negated ? ~mask : mask;
}

}  // namespace gridlens::emulator
