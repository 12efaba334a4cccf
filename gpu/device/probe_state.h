#pragma once

#include "gpu/device/host_words.h"
#include "gpu/trace/state.h"

// What the probes keep besides the rules' own state. NVRTC compiles this file too.
namespace gridlens::device {

struct ProbeSetup {
    rules::Setup rules;
    HostWords* host;
    /// Block n uses place n modulo `places` in both. If it needs a state, it waits until the last user has finished.
    rules::u32* finished_threads;
    rules::u8* block_states;
    rules::u32 places;
    /// Where a block keeps its state in its own shared memory, behind the user's arrays, if it fits there. Else
    /// negative.
    int shared_state_offset;
    /// A power of two. Blocks count in different copies of the tables, because atomics on one word take turns.
    rules::u32 traffic_copies;
    rules::u64 stack_bytes;                ///< How far below a thread's first frame a recursive call may still start.
    rules::u32 first_block, slice_blocks;  ///< The blocks that run. All others end at once.
};

struct ProbeThread {
    rules::Thread rules;
    rules::u64 started_ns;
    rules::u64 first_frame;
    rules::u32 steps;
};

struct ProbeFrame {
    rules::Frame rules;
    ProbeThread* thread;
};

}  // namespace gridlens::device
