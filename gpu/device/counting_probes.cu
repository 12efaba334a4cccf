// The probes that count traffic. They have the same names as the checking probes of `probes.cu`, and a kernel is linked
// with one set or the other.
//
// A request consists of the lanes that reach a probe together, so nothing here may leave a warp diverged. The assembler
// does not reconverge the lanes in a function that has volatile accesses, or atomics that return a value. Such code is
// therefore kept in separate functions, which are seldom called.
#include "gpu/device/probe_basics.cu"
#include "gpu/device/warp_cost.cu"

namespace {

constexpr u32 steps_between_looks = 4096;

/// Checks whether the host has cancelled the launch, and ends the thread if the launch is stopped. All active lanes
/// take the same branches here.
__device__ __noinline__ void check_for_stop() {
    LaunchTally& tally = *gridlens_setup.rules.tally;
    const u64 now = now_ns();
    const u64 last = atomic_load(tally.last_host_poll_ns);
    if (now >= last + host_poll_interval_ns) {
        atomic_store(tally.last_host_poll_ns, now);
        // At the start, all warps find `last` at zero. They skip the host's memory, where they would queue.
        if (last != 0) atomic_store(gridlens_setup.host->heartbeat, static_cast<u32>(now >> 10));
        if (last != 0 && atomic_load(gridlens_setup.host->cancel) != 0)
            atomic_store(tally.stop, static_cast<u32>(Cancel));
    }
    exit_if_stopped();
}

__device__ void take_step(const ProbeFrame& frame, u64 site) {
    ProbeThread& thread = *frame.thread;
    if (thread.steps >= gridlens_setup.rules.max_steps) stop_here(frame, StepBudget, site);
    if (++thread.steps % steps_between_looks == 0) check_for_stop();
}

/// This block's copy of the counter `total`. See `ProbeSetup::traffic_copies`.
template <class T>
__device__ T& own_copy_of(T& total) {
    const u32 copy = block_number() & (gridlens_setup.traffic_copies - 1);
    return *reinterpret_cast<T*>(reinterpret_cast<u64*>(&total) + copy * gridlens_setup.rules.traffic_words);
}

/// Counts the request of the lanes in `together`, and returns this lane's real address.
__device__ __forceinline__ u64 count(ProbeFrame* frame, u32 together, const ResolvedAddress& place, u64 address,
                                     AccessInfo info, u32 site) {
    const TraceSetup& setup = gridlens_setup.rules;
    const bool is_allowed = place.allows(address, info);
    const u64 real = real_address(is_allowed ? place.region_data + place.offset : nullptr, info);
    const MemorySpace own_space = is_allowed ? space_at(setup, address) : Spaces;
    const WarpCost cost = WarpRequest(together, own_space, address, info).cost();
    if (cost.used_in_sector != 0) enter_sector_use(setup.regions[place.region], address, cost.used_in_sector, info);
    if (cost.leads)
        enter_cost(own_copy_of(counters_of(setup, place.region, info, site_in(frame->rules, site))), cost.total);
    return real;
}

/// For a request that needs all of `locate`.
__device__ __noinline__ u64 count_unusual(ProbeFrame* frame, u32 together, u64 address, AccessInfo info, u32 site) {
    const ResolvedAddress place = locate(gridlens_setup.rules, frame->thread->rules, frame->rules, address);
    return count(frame, together, place, address, info, site);
}

}  // namespace

extern "C" {

__device__ u64 gridlens_begin(ProbeFrame* frame, u8* locals, u64 bytes, ProbeThread* thread) {
    exit_if_outside_slice();
    if (thread_in_block() < warp_lanes) check_for_stop();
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
    const AccessInfo info{static_cast<u32>(bits)};
    const ResolvedAddress place = locate_quickly(gridlens_setup.rules, frame->thread->rules, frame->rules, address);
    if (__any_sync(together, place.region == wild_region)) return count_unusual(frame, together, address, info, site);
    return count(frame, together, place, address, info, site);
}

__device__ u64 gridlens_meet(ProbeFrame*, u64 members) {
    __syncwarp(members);
    return 0;
}

// These probes have nothing to do, because the checking run has recorded their events.
__device__ u64 gridlens_end(ProbeFrame*) { return 0; }
__device__ u64 gridlens_arrive(ProbeFrame*, u64) { return 0; }
__device__ u64 gridlens_pass(ProbeFrame*, u64) { return 0; }
__device__ u32 gridlens_print(ProbeFrame*, u64, u64, u64) { return 0; }
__device__ u64 gridlens_trap(ProbeFrame*, u64, u64) { return 0; }
}
