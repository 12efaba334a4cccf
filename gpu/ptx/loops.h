#pragma once

#include <set>
#include <vector>

#include "gpu/ptx/module.h"

namespace gridlens::ptx {

// Finds a function's loops, and works out what decides whether a thread leaves each one.
//
// A loop that runs for a long time may be slow, endless, or waiting for another thread. Comparing all registers from
// one iteration to the next cannot tell these apart, because a running sum changes even in an endless loop. So each
// loop gets its *deciding registers*: those from which its exit conditions are computed, directly or not. If they
// repeat, the loop never ends (see `gpu/replay/endless_loop.h`). There are two exceptions. A loop that *polls* depends
// on a volatile or atomic read, as a spin lock does, so another thread can end it. A loop with *hidden state* depends
// on something else that its registers do not show.

/// A loop, and what decides whether a thread leaves it. `head`, `body` and `exits` index `Function::body`.
struct Loop {
    std::size_t head = 0;
    std::set<std::size_t> body;
    std::set<std::size_t> exits;  ///< The instructions that a thread reaches first after leaving.
    /// If these hold the same values at two visits of the head, the loop never ends, unless one of the two flags below
    /// is set.
    std::set<std::size_t> deciding_registers;
    bool polls_memory = false;      ///< An exit depends on a volatile or atomic read.
    bool has_hidden_state = false;  ///< An exit may depend on a call, or on data from other lanes or warps.
};

std::vector<Loop> find_loops(const Function& function);

/// Whether the instruction reads memory that other threads are expected to change: an `atom`, or a load that is
/// volatile, relaxed, acquiring or uncached.
bool is_polling_read(const Instruction& instruction);

}  // namespace gridlens::ptx
