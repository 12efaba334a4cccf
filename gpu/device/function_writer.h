#pragma once

#include <fmt/format.h>

#include <string>

#include "gpu/lower/kernel.h"

namespace gridlens::device {

/// Prints one function of a lowered kernel as PTX that the card can run. The kernel computes with virtual addresses, so
/// each access needs code in front of it that finds the real one. A subclass writes that code, and whatever else it
/// wants at loops, barriers and ends: calls of probes (`instrumenter.h`), or guards (`bounds_guards.h`).
class FunctionWriter {
public:
    FunctionWriter(const Kernel& kernel, std::size_t index, std::string& text)
        : kernel_(kernel), index_(index), function_(kernel.functions[index].code), text_(text) {}
    virtual ~FunctionWriter() = default;
    FunctionWriter(const FunctionWriter&) = delete;
    FunctionWriter& operator=(const FunctionWriter&) = delete;

    /// Declares all functions but the entry, so that they can be written in any order.
    static std::string declarations(const Kernel& kernel);
    void write();

protected:
    template <class... Values>
    void line(fmt::format_string<Values...> format, Values&&... values) {
        fmt::format_to(std::back_inserter(text_), format, std::forward<Values>(values)...);
        text_ += '\n';
    }

    /// Must set `frame_register`, and `%frame`, which is passed on to the functions that this one calls.
    virtual void write_prologue() = 0;
    /// Sets the register `real` to the generic address for the virtual one in `%first`. A null address skips an atomic.
    virtual void write_translation(const ptx::Instruction& instruction, rules::AccessInfo info,
                                   const std::string& real) = 0;
    /// Goes before a backward branch.
    virtual void write_step(const std::string& site) = 0;
    /// Goes before a `ret` or an `exit`.
    virtual void write_leaving(bool ends_thread) = 0;
    virtual void write_trap(const std::string& site) = 0;
    /// Replaces a call of `vprintf` or `__assertfail`.
    virtual void write_library_call(const ptx::Call& call, const std::string& site) = 0;
    /// Replaces a barrier for the block or the warp.
    virtual void write_barrier(const ptx::Instruction& barrier, const std::string& site) = 0;
    virtual void write_block_start(std::uint32_t /*basic_block*/) {}

    // NOLINTBEGIN(*-non-private-member-variables-in-classes): they are constant, and the subclasses need them
    const Kernel& kernel_;
    const std::size_t index_;
    const ptx::Function& function_;
    // NOLINTEND(*-non-private-member-variables-in-classes)

private:
    void write_declarations();
    void write_instruction(std::size_t at);
    void write_changed(ptx::Instruction& instruction, const std::vector<MemoryAccess>& accesses);
    void write_address(const ptx::Instruction& instruction, const ptx::Operand& address);
    void write_accesses(ptx::Instruction& instruction, const std::vector<MemoryAccess>& accesses);
    void write_atomic(const ptx::Instruction& instruction, const std::string& address);
    void write_call(ptx::Instruction& instruction, const std::string& site);

    std::string& text_;
};

}  // namespace gridlens::device
