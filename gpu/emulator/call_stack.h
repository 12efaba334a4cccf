#pragma once

#include <deque>

#include "gpu/emulator/decoded_kernel.h"

namespace gridlens::emulator {

/// Bytes that start on a cache line, so that no vector of lanes straddles two.
class RegisterFile {
public:
    void resize(std::size_t bytes) { lines_.resize((bytes + sizeof(Line) - 1) / sizeof(Line)); }
    [[nodiscard]] std::size_t size() const { return lines_.size() * sizeof(Line); }
    [[nodiscard]] std::byte* data() { return reinterpret_cast<std::byte*>(lines_.data()); }
    [[nodiscard]] const std::byte* data() const { return reinterpret_cast<const std::byte*>(lines_.data()); }

private:
    struct alignas(64) Line {
        std::array<std::byte, 64> bytes;
    };
    std::vector<Line> lines_;
};

/// The registers and local memory of the lanes that made one call together.
struct CallFrame {
    const DecodedFunction* function = nullptr;
    RegisterFile registers;
    Bytes local;
    rules::StackFrame record{};
    CallFrame* caller = nullptr;
    const CallSite* site = nullptr;
    std::uint32_t return_pc = 0;
    Mask lanes = 0;  ///< The lanes that have not yet returned from the call.
};

/// A warp's frames. Lanes that diverge can be in different calls at once, so they form a tree.
class CallStack {
public:
    explicit CallStack(const DecodedKernel& kernel_code) : kernel_code_(kernel_code) {}

    /// Drops all frames, and returns a new one for the kernel's entry function.
    CallFrame* start(Mask lanes);
    CallFrame* call(CallFrame& caller, const Op& op, std::uint32_t return_pc, Mask lanes);
    /// Returns `lanes` from the call, and copies their results to the caller's frame.
    void leave(CallFrame& frame, Mask lanes);

private:
    CallFrame* open(const DecodedFunction& function, Mask lanes);

    const DecodedKernel& kernel_code_;
    std::deque<CallFrame> frames_;
    std::vector<CallFrame*> unused_;
};

}  // namespace gridlens::emulator
