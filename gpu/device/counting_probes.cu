// The functions that an instrumented kernel calls to have its traffic counted.
// A request is the lanes that arrive together, so nothing here may split a warp for good. The assembler lets the lanes
// of a function with volatile accesses or returning atomics go on without each other, so those stand apart and are
// rare.
#include "gpu/device/probe_basics.cu"
#include "gpu/trace/traffic_rules.h"

namespace {

constexpr u32 steps_between_looks = 4096;

/// All active lanes take the same way through it.
__device__ __noinline__ void look_up_from_work() {
    Tally& tally = *gridlens_setup.rules.tally;
    const u64 now = now_ns();
    if (now >= peek(tally.last_host_poll_ns) + host_poll_interval_ns) {
        poke(tally.last_host_poll_ns, now);
        poke(gridlens_setup.host->heartbeat, static_cast<u32>(now >> 10));
        if (peek(gridlens_setup.host->cancel) != 0) poke(tally.stop, static_cast<u32>(Cancel));
    }
    exit_if_stopped();
}

__device__ void take_step(const ProbeFrame& frame, u64 site) {
    ProbeThread& thread = *frame.thread;
    if (thread.steps >= gridlens_setup.rules.max_steps) stop_here(frame, StepBudget, site);
    if (++thread.steps % steps_between_looks == 0) look_up_from_work();
}

__device__ bool is_first_of(u32 lanes) { return thread_in_block() % warp_lanes == first_one(lanes); }

}  // namespace

extern "C" {

__device__ u64 gridlens_begin(ProbeFrame* frame, u8* locals, u64 bytes, ProbeThread* thread) {
    look_up_from_work();
    return open_first_frame(frame, locals, bytes, thread);
}

__device__ u64 gridlens_enter(ProbeFrame* frame, u8* locals, u64 bytes, ProbeFrame* caller, u64 site) {
    take_step(*caller, site);
    return open_frame(frame, locals, bytes, caller, site);
}

__device__ u64 gridlens_step(ProbeFrame* frame, u64 site) {
    take_step(*frame, site);
    return 0;
}

__device__ u64 gridlens_visit(ProbeFrame*, u64 basic_block) {
    const u32 together = __activemask();
    if (is_first_of(together)) count_visit(gridlens_setup.rules, basic_block, together);
    return 0;
}

__device__ u64 gridlens_access(ProbeFrame* frame, u64 address, u64 bits, u64 site) {
    const u32 together = __activemask();
    const Manner manner{static_cast<u32>(bits)};
    const Place place = locate(gridlens_setup.rules, frame->thread->rules, frame->rules, address);
    const bool is_served = place.serves(address, manner);
    const u32 served = __ballot_sync(together, is_served);
    const bool counts = is_first_of(together);
    u64 addresses[warp_lanes];
    for (u32 rest = served; rest != 0; rest &= rest - 1) {
        const u64 of_lane = __shfl_sync(together, address, first_one(rest));
        if (counts) addresses[first_one(rest)] = of_lane;
    }
    if (counts) count_request(gridlens_setup.rules, addresses, served, manner, site_in(frame->rules, site));
    return real_address(is_served ? place.region_data + place.offset : nullptr, manner);
}

__device__ u64 gridlens_meet(ProbeFrame*, u64 members) {
    __syncwarp(members);
    return 0;
}

// The trace has recorded these already.
__device__ u64 gridlens_end(ProbeFrame*) { return 0; }
__device__ u64 gridlens_arrive(ProbeFrame*, u64) { return 0; }
__device__ u64 gridlens_pass(ProbeFrame*, u64) { return 0; }
__device__ u32 gridlens_print(ProbeFrame*, u64, u64) { return 0; }
__device__ u64 gridlens_trap(ProbeFrame*, u64, u64) { return 0; }
}
