#pragma once

#include "gpu/device/host_signals.h"
#include "gpu/rules/state.h"

// What the probes keep besides the rules' own state. NVRTC compiles this file too.
namespace gridlens::device {

struct ProbeSetup {
    rules::TraceSetup rules;
    HostSignals* host;
    /// Two arrays of `places` entries, which blocks reuse because a grid can have far more blocks than memory has room
    /// for. Block n of a slice uses entry n modulo `places`. If it needs a state, it first waits for the entry's
    /// previous block to finish.
    rules::u32* finished_threads;
    rules::u8* block_states;
    rules::u32 places;
    /// The offset of the `BlockState` in the block's own shared memory, after the user's arrays. Negative if the state
    /// does not lie there.
    int shared_state_offset;
    /// How many copies of the traffic tables there are: a power of two. Blocks count in different copies, because
    /// atomics on one word are serialised.
    rules::u32 traffic_copies;
    rules::u64 stack_bytes;                ///< How far below a thread's first frame a recursive call may still start.
    rules::u32 first_block, slice_blocks;  ///< The blocks of this slice. All others exit at once.
};

struct ProbeThread {
    rules::ThreadState rules;
    rules::u64 started_ns;
    rules::u64 first_frame;
    rules::u32 steps;
};

struct ProbeFrame {
    rules::StackFrame rules;
    ProbeThread* thread;
};

}  // namespace gridlens::device
