// What the checking and the counting probes share. Probes take and return 64-bit words, which keeps the generated calls
// all alike. Only `gridlens_print` returns 32 bits, as `vprintf` does.
//
// A thread's state lives in its local memory. Registers spill there too, if a probe keeps them across a call or needs
// more than about thirty. That memory traffic is most of a probe's cost. So the common paths are short, and rare work
// is left to a separate function that is called last, when no register has to be kept.
#pragma once

#include "gpu/device/probe_state.h"
#include "gpu/rules/addresses.h"

using namespace gridlens::device;
using namespace gridlens::rules;

extern "C" {
__constant__ ProbeSetup gridlens_setup;
/// A skipped load reads `gridlens_zeros` and a skipped store writes `gridlens_sink`, so neither needs a branch.
__device__ uint4 gridlens_zeros, gridlens_sink;
}
extern __shared__ __align__(16) u8 gridlens_shared[];

namespace {

constexpr u64 host_poll_interval_ns = 500'000;

__device__ u64 now_ns() {
    u64 time;
    asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(time));
    return time;
}

__device__ u32 block_threads() { return blockDim.x * blockDim.y * blockDim.z; }
__device__ u32 thread_in_block() { return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x; }
__device__ u32 block_number() { return (blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x; }
__device__ u32 block_in_slice() { return block_number() - gridlens_setup.first_block; }

__device__ void exit_if_stopped() {
    if (atomic_load(gridlens_setup.rules.tally->stop) != Running) asm volatile("exit;");
}

/// Each slice of a launch starts the whole grid, so that the kernel sees its true `blockIdx` and `gridDim`.
__device__ void exit_if_outside_slice() {
    if (block_in_slice() >= gridlens_setup.slice_blocks) asm volatile("exit;");
}

/// If every warp read the stop flag from memory, they would all queue for that one word. So only a block's first warp
/// does, and the others read their SM's cached copy. A warp that sees the flag set runs a fence, which drops the stale
/// copy.
__device__ void exit_if_stopped_before_start() {
    const u32& flag = gridlens_setup.rules.tally->stop;
    if ((thread_in_block() < 32 ? atomic_load(flag) : __ldca(&flag)) == Running) return;
    __threadfence();
    asm volatile("exit;");
}

__device__ __noinline__ void stop_here(const ProbeFrame& frame, StopReason reason, u64 site) {
    stop(gridlens_setup.rules, reason, frame.thread->rules.number, site_in(frame.rules, site));
    asm volatile("exit;");
}

// These two functions set up a call's frame, and return the virtual address that the user's code sees for `locals`.

__device__ u64 open_first_frame(ProbeFrame* frame, u8* locals, u64 bytes, ProbeThread* thread) {
    begin_thread(thread->rules, block_number() * block_threads(), thread_in_block(), 0, gridlens_shared, nullptr);
    thread->first_frame = reinterpret_cast<u64>(frame);
    thread->steps = 0;
    *frame = {{nullptr, locals, static_cast<u32>(bytes), 0, 0, 0, 0}, thread};
    return frame_address(0);
}

__device__ u64 open_frame(ProbeFrame* frame, u8* locals, u64 bytes, ProbeFrame* caller, u64 site, u64 function) {
    const u32 depth = caller->rules.depth + 1;
    const auto stack_used = static_cast<i64>(caller->thread->first_frame - reinterpret_cast<u64>(frame));
    if (depth > max_call_depth || stack_used > static_cast<i64>(gridlens_setup.stack_bytes))
        stop_here(*caller, TooDeep, site);
    *frame = {{&caller->rules, locals, static_cast<u32>(bytes), 0, depth, site_in(caller->rules, site), 0},
              caller->thread};
    if (!take_stack(gridlens_setup.rules, frame->rules, function)) stop_here(*caller, StackOverflow, site);
    return frame_address(depth);
}

/// The address that the kernel's own instruction is to use. `real` is null for a skipped access, which is redirected. A
/// skipped atomic stays null, and the generated code then leaves it out.
__device__ u64 real_address(void* real, AccessInfo info) {
    if (real == nullptr && info.access() != Atomic) real = info.access() == Load ? &gridlens_zeros : &gridlens_sink;
    return reinterpret_cast<u64>(real);
}

}  // namespace
