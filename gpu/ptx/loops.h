#pragma once

#include <set>
#include <vector>

#include "gpu/ptx/module.h"

namespace gridlens::ptx {

/// A loop, and what decides whether a thread leaves it. All places index `Function::body`.
struct Loop {
    std::size_t head = 0;
    std::set<std::size_t> body;
    std::set<std::size_t> exits;  ///< Where a thread is just after it has left.
    /// If these hold the same values at two visits of the head, the loop goes on for ever, unless one of the next two
    /// is set. Others, such as a running sum, do not matter.
    std::set<std::size_t> deciding_registers;
    bool polls_memory = false;      ///< A volatile or atomic read decides, so another thread could end the loop.
    bool has_hidden_state = false;  ///< A call's result decides, or what other lanes or warps hand over.
};

std::vector<Loop> find_loops(const Function& function);

/// Whether it reads memory that other threads are expected to change meanwhile.
bool is_polling_read(const Instruction& instruction);

}  // namespace gridlens::ptx
