#pragma once

#include <deque>

#include "gpu/emulator/program.h"

namespace gridlens::emulator {

/// The registers and local memory of the lanes that made one call together.
struct CallFrame {
    const Routine* routine = nullptr;
    Bytes registers, local;
    rules::Frame record{};
    CallFrame* caller = nullptr;
    const CallSite* site = nullptr;
    std::uint32_t return_pc = 0;
    Mask lanes = 0;  ///< Those that have not left it yet.
};

/// A warp's frames. Lanes that diverge can be in different calls at once, so they form a tree.
class CallStack {
public:
    explicit CallStack(const Program& program) : program_(program) {}

    /// Drops all frames, and gives the kernel's own.
    CallFrame* start(Mask lanes);
    CallFrame* call(CallFrame& caller, const Op& op, std::uint32_t return_pc, Mask lanes);
    /// Hands the results to the caller.
    void leave(CallFrame& frame, Mask lanes);

private:
    CallFrame* open(const Routine& routine, Mask lanes);

    const Program& program_;
    std::deque<CallFrame> frames_;
    std::vector<CallFrame*> unused_;
};

}  // namespace gridlens::emulator
