// The functions that an instrumented kernel calls to have its traffic counted.
// A request is the lanes that arrive together, so nothing here may split a warp for good. The assembler lets the lanes
// of a function with volatile accesses or returning atomics go on without each other, so those stand apart and are
// rare.
#include "gpu/device/probe_basics.cu"
#include "gpu/device/warp_cost.cu"

namespace {

constexpr u32 steps_between_looks = 4096;

/// All active lanes take the same way through it.
__device__ __noinline__ void look_up_from_work() {
    Tally& tally = *gridlens_setup.rules.tally;
    const u64 now = now_ns();
    const u64 last = peek(tally.last_host_poll_ns);
    if (now >= last + host_poll_interval_ns) {
        poke(tally.last_host_poll_ns, now);
        // All warps that start together find no time there, and would queue for the host's memory.
        if (last != 0) poke(gridlens_setup.host->heartbeat, static_cast<u32>(now >> 10));
        if (last != 0 && peek(gridlens_setup.host->cancel) != 0) poke(tally.stop, static_cast<u32>(Cancel));
    }
    exit_if_stopped();
}

__device__ void take_step(const ProbeFrame& frame, u64 site) {
    ProbeThread& thread = *frame.thread;
    if (thread.steps >= gridlens_setup.rules.max_steps) stop_here(frame, StepBudget, site);
    if (++thread.steps % steps_between_looks == 0) look_up_from_work();
}

/// Where this block counts what belongs in `total`.
template <class T>
__device__ T& own_copy_of(T& total) {
    const u32 copy = block_number() & (gridlens_setup.traffic_copies - 1);
    return *reinterpret_cast<T*>(reinterpret_cast<u64*>(&total) + copy * gridlens_setup.rules.traffic_words);
}

}  // namespace

extern "C" {

__device__ u64 gridlens_begin(ProbeFrame* frame, u8* locals, u64 bytes, ProbeThread* thread) {
    exit_if_outside_slice();
    if (thread_in_block() < warp_lanes) look_up_from_work();
    exit_if_stopped_before_start();
    return open_first_frame(frame, locals, bytes, thread);
}

__device__ u64 gridlens_enter(ProbeFrame* frame, u8* locals, u64 bytes, ProbeFrame* caller, u64 site, u64 function) {
    take_step(*caller, site);
    return open_frame(frame, locals, bytes, caller, site, function);
}

__device__ u64 gridlens_step(ProbeFrame* frame, u64 site) {
    take_step(*frame, site);
    return 0;
}

__device__ u64 gridlens_visit(ProbeFrame*, u64 basic_block) {
    const u32 together = __activemask();
    if (own_lane() == first_one(together)) count_visit(own_copy_of(gridlens_setup.rules.visits[basic_block]), together);
    return 0;
}

__device__ u64 gridlens_access(ProbeFrame* frame, u64 address, u64 bits, u64 site) {
    const u32 together = __activemask();
    const Manner manner{static_cast<u32>(bits)};
    const Setup& setup = gridlens_setup.rules;
    const Place place = locate(setup, frame->thread->rules, frame->rules, address);
    const bool is_served = place.serves(address, manner);
    const u64 real = real_address(is_served ? place.region_data + place.offset : nullptr, manner);
    const Space own_space = is_served ? space_at(setup, address) : Spaces;
    const WarpCost cost = WarpRequest(together, own_space, address, manner).cost();
    if (cost.used_in_sector != 0) enter_sector_use(setup.regions[place.region], address, cost.used_in_sector, manner);
    if (cost.leads)
        enter_cost(own_copy_of(counters_of(setup, place.region, manner, site_in(frame->rules, site))), cost.total);
    return real;
}

__device__ u64 gridlens_meet(ProbeFrame*, u64 members) {
    __syncwarp(members);
    return 0;
}

// The trace has recorded these already.
__device__ u64 gridlens_end(ProbeFrame*) { return 0; }
__device__ u64 gridlens_arrive(ProbeFrame*, u64) { return 0; }
__device__ u64 gridlens_pass(ProbeFrame*, u64) { return 0; }
__device__ u32 gridlens_print(ProbeFrame*, u64, u64, u64) { return 0; }
__device__ u64 gridlens_trap(ProbeFrame*, u64, u64) { return 0; }
}
