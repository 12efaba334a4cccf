// The functions that an instrumented kernel calls to be checked and traced.
#include "gpu/device/probe_basics.cu"
#include "gpu/trace/barrier_rules.h"
#include "gpu/trace/log_rules.h"

namespace {

constexpr u32 steps_between_looks = 64;

/// Host memory is slow to reach, so one thread at a time looks there for all.
__device__ void poll_host(u64 now) {
    u64& last = gridlens_setup.rules.tally->last_host_poll_ns;
    const u64 seen = peek(last);
    if (now < seen + host_poll_interval_ns || atomicCAS(&last, seen, now) != seen) return;
    poke(gridlens_setup.host->heartbeat, static_cast<u32>(now >> 10));
    if (peek(gridlens_setup.host->cancel) != 0) stop(gridlens_setup.rules, Cancel, 0, 0);
}

__device__ __noinline__ void look_up_from_work(const ProbeFrame& frame, u64 site) {
    const Setup& setup = gridlens_setup.rules;
    const u64 now = now_ns();
    poll_host(now);
    exit_if_stopped();
    const u64 since = max(peek(setup.tally->last_progress_ns), frame.thread->started_ns);
    if (setup.patience_ns != 0 && now > since + setup.patience_ns) stop_here(frame, NoProgress, site);
}

/// All of the block's threads call it, before any can leave.
__device__ BlockState* clear_shared_state() {
    auto* words = reinterpret_cast<u64*>(gridlens_shared + gridlens_setup.shared_state_offset);
    for (u32 word = thread_in_block(); word < gridlens_setup.rules.block_state_bytes / 8; word += block_threads())
        words[word] = 0;
    __syncthreads();
    return reinterpret_cast<BlockState*>(words);
}

/// Blocks start in order, so the one that is waited for is already running.
__device__ BlockState* take_block_state(const ProbeFrame& frame) {
    if (gridlens_setup.block_states == nullptr) return nullptr;
    const u32 turn = block_number() / gridlens_setup.places;
    const u32 place = block_number() % gridlens_setup.places;
    while (turn != 0 && peek(gridlens_setup.finished_threads[place]) < turn * block_threads())
        look_up_from_work(frame, 0);
    return reinterpret_cast<BlockState*>(gridlens_setup.block_states +
                                         u64{place} * gridlens_setup.rules.block_state_bytes);
}

__device__ void take_step(const ProbeFrame& frame, u64 site) {
    const Setup& setup = gridlens_setup.rules;
    ProbeThread& thread = *frame.thread;
    if (thread.steps >= setup.max_steps) stop_here(frame, StepBudget, site);
    if (++thread.steps % steps_between_looks == 0) look_up_from_work(frame, site);
}

__device__ __noinline__ u64 access_with_care(ProbeFrame* frame, u64 address, Manner manner, u32 site) {
    return real_address(touch(gridlens_setup.rules, frame->thread->rules, frame->rules, address, manner, site), manner);
}

__device__ __noinline__ u64 access_in_order(ProbeFrame* frame, u32 region, i64 offset, Manner manner, u32 site,
                                            u64 real) {
    check_order(gridlens_setup.rules, frame->thread->rules, region, offset, manner, site_in(frame->rules, site));
    return real;
}

/// What `record_owner` comes to for an access in bounds.
__device__ void enter_owners(const Region& region, u64 offset, Manner manner, u32 thread) {
    if (thread - gridlens_setup.rules.focus_first >= gridlens_setup.rules.focus_count) return;
    const u32 first = offset >> region.element_shift;
    const u32 last = (offset + manner.bytes() - 1) >> region.element_shift;
    for (u32 direction = reads; direction <= writes; ++direction) {
        if ((manner.access() >> direction & 1) == 0 || region.cells[direction] == nullptr) continue;
#pragma unroll 1
        for (u32 element = first; element <= last; ++element) enter_owner(region.cells[direction][element], thread);
    }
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
    // The next user of the block's state must find nothing of this thread's still on its way.
    if (gridlens_setup.block_states != nullptr) __threadfence();
    const u32 together = __activemask();
    if (thread_in_block() % 32 != __ffs(together) - 1) return 0;
    const u32 count = __popc(together);
    const u32 finished = add(gridlens_setup.finished_threads[block_number() % gridlens_setup.places], count) + count;
    if (finished % block_threads() == 0) poke(gridlens_setup.rules.tally->last_progress_ns, now_ns());
    return 0;
}

__device__ u64 gridlens_step(ProbeFrame* frame, u64 site) {
    take_step(*frame, site);
    return 0;
}

/// Returns where the access really goes.
__device__ u64 gridlens_access(ProbeFrame* frame, u64 address, u64 bits, u64 site) {
    const Manner manner{static_cast<u32>(bits)};
    const Setup& setup = gridlens_setup.rules;
    Thread& thread = frame->thread->rules;
    const Place place = locate(setup, thread, frame->rules, address);
    const Region& region = setup.regions[place.region];
    const bool is_ordinary = place.serves(address, manner) && region.element_shift >= 0 && region.written == nullptr &&
                             setup.watch_count == 0;
    if (is_ordinary && place.region != local_region) {
        if (region.is_work != 0) mark_active(setup, thread);
        set_flags(setup.region_tallies[place.region].traits, manner.traits());
        enter_owners(region, place.offset, manner, thread.number);
    }
    const auto real = reinterpret_cast<u64>(place.region_data + place.offset);
    if (is_ordinary && region.clashed == nullptr) return real;
    if (is_ordinary) return access_in_order(frame, place.region, place.offset, manner, site, real);
    return access_with_care(frame, address, manner, site);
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
    Thread& thread = frame->thread->rules;
    u32 clock = thread.time.clock;
    u32 partners = thread.time.partners;
    // Lanes that have only met as a whole warp agree already.
    if (__any_sync(members, partners != 0)) {
        for (u32 present = __ballot_sync(members, true); present != 0; present &= present - 1) {
            clock = max(clock, __shfl_sync(members, thread.time.clock, __ffs(present) - 1));
            partners |= __shfl_sync(members, thread.time.partners, __ffs(present) - 1);
        }
    }
    __syncwarp(members);
    meet_in_warp(gridlens_setup.rules, thread, members, clock, partners);
    return 0;
}

/// Stands in for `vprintf`, so it returns an `int`.
__device__ u32 gridlens_print(ProbeFrame* frame, u64 format, u64 arguments, u64 site) {
    const u32 together = __activemask();
    const int leader = __ffs(together) - 1;
    const u32 drawn = thread_in_block() % 32 == leader ? add(gridlens_setup.rules.tally->print_tickets, 1U) : 0;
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
