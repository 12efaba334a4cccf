// The probes that check and trace a kernel; `instrumenter.h` says where they are called. Most only pass the thread's
// state on to the rules in `gpu/rules`, which the CPU engine uses too.
//
// The host cannot kill a running kernel without losing the context, so the probes end it themselves. Threads check
// `LaunchTally::stop` when they start and every few steps. That one flag serves the step budget, the stall limit and
// the user's Cancel alike.
#include "gpu/device/probe_basics.cu"
#include "gpu/rules/barriers.h"
#include "gpu/rules/printing.h"
#include "gpu/rules/quick_access.h"

namespace {

constexpr u32 steps_between_looks = 64;

/// Checks whether the host has cancelled the launch. Host memory is slow to reach, so only one thread in each interval
/// reads it.
__device__ void poll_host(u64 now) {
    u64& last = gridlens_setup.rules.tally->last_host_poll_ns;
    const u64 seen = atomic_load(last);
    if (now < seen + host_poll_interval_ns || atomicCAS(&last, seen, now) != seen) return;
    atomic_store(gridlens_setup.host->heartbeat, static_cast<u32>(now >> 10));
    if (atomic_load(gridlens_setup.host->cancel) != 0) stop(gridlens_setup.rules, Cancel, 0, 0);
}

/// Ends the thread if the launch has been stopped or cancelled, or if no block has finished for too long.
__device__ __noinline__ void check_for_stop(const ProbeFrame& frame, u64 site) {
    const TraceSetup& setup = gridlens_setup.rules;
    const u64 now = now_ns();
    poll_host(now);
    exit_if_stopped();
    const u64 since = max(atomic_load(setup.tally->last_progress_ns), frame.thread->started_ns);
    if (setup.stall_limit_ns != 0 && now > since + setup.stall_limit_ns) stop_here(frame, NoProgress, site);
}

/// Zeroes the block's state in shared memory. All of the block's threads must call it, before any of them can exit.
__device__ BlockState* clear_shared_state() {
    auto* words = reinterpret_cast<u64*>(gridlens_shared + gridlens_setup.shared_state_offset);
    for (u32 word = thread_in_block(); word < gridlens_setup.rules.block_state_bytes / 8; word += block_threads())
        words[word] = 0;
    __syncthreads();
    return reinterpret_cast<BlockState*>(words);
}

/// Waits until the block's entry in `ProbeSetup::block_states` is free. Blocks start in order, so the block that is
/// waited for is already running.
__device__ BlockState* take_block_state(const ProbeFrame& frame) {
    if (gridlens_setup.block_states == nullptr) return nullptr;
    const u32 turn = block_in_slice() / gridlens_setup.places;
    const u32 place = block_in_slice() % gridlens_setup.places;
    while (turn != 0 && atomic_load(gridlens_setup.finished_threads[place]) < turn * block_threads())
        check_for_stop(frame, 0);
    return reinterpret_cast<BlockState*>(gridlens_setup.block_states +
                                         u64{place} * gridlens_setup.rules.block_state_bytes);
}

__device__ void take_step(const ProbeFrame& frame, u64 site) {
    const TraceSetup& setup = gridlens_setup.rules;
    ProbeThread& thread = *frame.thread;
    if (thread.steps >= setup.max_steps) stop_here(frame, StepBudget, site);
    if (++thread.steps % steps_between_looks == 0) check_for_stop(frame, site);
}

__device__ __noinline__ u64 access_by_plain_rule(ProbeFrame* frame, u64 address, AccessInfo info, u32 site) {
    return real_address(check_access(gridlens_setup.rules, frame->thread->rules, frame->rules, address, info, site),
                        info);
}

__device__ __noinline__ u64 check_for_races(ProbeFrame* frame, u32 region, i64 offset, AccessInfo info, u32 site,
                                            u64 real) {
    check_races(gridlens_setup.rules, frame->thread->rules, region, offset, info, site_in(frame->rules, site));
    return real;
}

}  // namespace

extern "C" {

__device__ u64 gridlens_begin(ProbeFrame* frame, u8* locals, u64 bytes, ProbeThread* thread) {
    exit_if_outside_slice();
    BlockState* const in_shared = gridlens_setup.shared_state_offset >= 0 ? clear_shared_state() : nullptr;
    thread->started_ns = now_ns();
    if (thread_in_block() == 0) poll_host(thread->started_ns);
    exit_if_stopped_before_start();
    const u64 address = open_first_frame(frame, locals, bytes, thread);
    thread->rules.block = in_shared != nullptr ? in_shared : take_block_state(*frame);
    return address;
}

__device__ u64 gridlens_enter(ProbeFrame* frame, u8* locals, u64 bytes, ProbeFrame* caller, u64 site, u64 function) {
    take_step(*caller, site);
    return open_frame(frame, locals, bytes, caller, site, function);
}

__device__ u64 gridlens_end(ProbeFrame* frame) {
    end_thread(frame->thread->rules);
    // This thread's writes to the block's state must be visible before the next block takes the state over.
    if (gridlens_setup.block_states != nullptr) __threadfence();
    const u32 together = __activemask();
    if (thread_in_block() % 32 != __ffs(together) - 1) return 0;
    const u32 count = __popc(together);
    const u32 finished =
        atomic_add(gridlens_setup.finished_threads[block_in_slice() % gridlens_setup.places], count) + count;
    if (finished % block_threads() == 0) atomic_store(gridlens_setup.rules.tally->last_progress_ns, now_ns());
    return 0;
}

__device__ u64 gridlens_step(ProbeFrame* frame, u64 site) {
    take_step(*frame, site);
    return 0;
}

/// Checks and records one access, and returns its real address.
__device__ u64 gridlens_access(ProbeFrame* frame, u64 address, u64 bits, u64 site) {
    const AccessInfo info{static_cast<u32>(bits)};
    return check_access_quickly(
        gridlens_setup.rules, frame->thread->rules, frame->rules, address, info,
        [=](u32 region, i64 offset, u64 real) { return check_for_races(frame, region, offset, info, site, real); },
        [=] { return access_by_plain_rule(frame, address, info, site); });
}

__device__ u64 gridlens_arrive(ProbeFrame* frame, u64 site) {
    arrive_at_barrier(frame->thread->rules, site_in(frame->rules, site));
    return 0;
}

__device__ u64 gridlens_pass(ProbeFrame* frame, u64 site) {
    pass_barrier(gridlens_setup.rules, frame->thread->rules, site_in(frame->rules, site));
    return 0;
}

/// Stands in for `__syncwarp`.
__device__ u64 gridlens_meet(ProbeFrame* frame, u64 members) {
    ThreadState& thread = frame->thread->rules;
    u32 clock = thread.time.clock;
    u32 partners = thread.time.partners;
    // If the lanes have no partners, they last synchronised as a whole warp, and their clocks agree already.
    if (__any_sync(members, partners != 0)) {
        for (u32 present = __ballot_sync(members, true); present != 0; present &= present - 1) {
            clock = max(clock, __shfl_sync(members, thread.time.clock, __ffs(present) - 1));
            partners |= __shfl_sync(members, thread.time.partners, __ffs(present) - 1);
        }
    }
    __syncwarp(members);
    sync_warp(gridlens_setup.rules, thread, members, clock, partners);
    return 0;
}

/// Stands in for `vprintf`, so it returns an `int`.
__device__ u32 gridlens_print(ProbeFrame* frame, u64 format, u64 arguments, u64 site) {
    const u32 together = __activemask();
    const int leader = __ffs(together) - 1;
    const u32 drawn = thread_in_block() % 32 == leader ? atomic_add(gridlens_setup.rules.tally->print_tickets, 1U) : 0;
    const u32 ticket = __shfl_sync(together, drawn, leader);
    const u32 count = print(gridlens_setup.rules, frame->thread->rules, frame->rules, ticket, format, arguments, site);
    __syncwarp(together);
    return count;
}

__device__ u64 gridlens_trap(ProbeFrame* frame, u64 condition, u64 site) {
    trap(gridlens_setup.rules, frame->thread->rules, frame->rules, condition, site);
    return gridlens_end(frame);
}
}
