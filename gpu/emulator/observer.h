#pragma once

#include <span>

#include "gpu/emulator/decoded_kernel.h"
#include "gpu/rules/addresses.h"
#include "gpu/trace/engine.h"

namespace gridlens::emulator {

/// What an observer sees: some lanes of one warp, just before an instruction. An instruction with several memory
/// accesses is shown once for each.
class ExecutionPoint {
public:
    ExecutionPoint(const WarpContext& context, const Kernel& kernel, std::size_t function_index,
                   std::size_t instruction_index, Mask mask);

    [[nodiscard]] const rules::ThreadState& thread(std::uint32_t lane) const { return context_.threads[lane]; }
    [[nodiscard]] const ptx::Instruction& instruction() const { return function.code.body[at]; }
    [[nodiscard]] std::uint32_t depth() const { return context_.frame->depth; }
    /// Indexes `Kernel::sites`.
    [[nodiscard]] std::uint32_t site() const;
    /// All zero if there is no access.
    [[nodiscard]] rules::AccessInfo access_info() const {
        return access != nullptr ? access->info : rules::AccessInfo{};
    }
    [[nodiscard]] bool passes_guard(std::uint32_t lane) const;
    /// Where the instruction's access goes: a region, and the offset in it.
    [[nodiscard]] std::pair<std::uint32_t, std::int64_t> target(std::uint32_t lane) const;
    [[nodiscard]] rules::ResolvedAddress resolve(std::uint32_t lane, std::uint64_t address) const {
        return rules::locate(*context_.setup, thread(lane), *context_.frame, address);
    }
    /// How the latest shuffle or vote of each lane came out.
    [[nodiscard]] const LaneExchange& exchange() const { return context_.exchange; }
    /// False if the access is skipped.
    [[nodiscard]] bool is_allowed(std::uint32_t lane) const;
    [[nodiscard]] std::uint64_t address(std::uint32_t lane) const;
    [[nodiscard]] std::uint64_t register_bits(std::size_t index, std::uint32_t lane) const;
    [[nodiscard]] const rules::Region& region(std::uint32_t index) const { return context_.setup->regions[index]; }
    /// The bits that `update` gives its variable.
    [[nodiscard]] std::uint64_t bits(const VariableUpdate& update, std::uint32_t lane) const;

    const KernelFunction& function;
    std::size_t at;
    Mask lanes;
    const MemoryAccess* access = nullptr;

private:
    const WarpContext& context_;
    const DecodedFunction& decoded_;
    mutable std::optional<ptx::Space> space_;  ///< The instruction's, which is slow to look up for every lane.
};

/// An order of execution in which the whole block goes through the code together, one instruction at a time, as if it
/// were one wide warp. CUDA allows that order like any other, and it is the one that textbooks draw.
struct Lockstep {
    /// Once the block has passed `late_after_barriers` barriers, this thread waits until no other can go on. That
    /// decides a race against it.
    std::optional<ThreadNumber> late_thread{};
    std::uint32_t late_after_barriers = 0;

    bool operator==(const Lockstep&) const = default;
};

/// Is shown each instruction of a `replay`. The analyses in `gpu/replay` derive from it.
class Observer {
public:
    Observer() = default;
    virtual ~Observer() = default;
    Observer(const Observer&) = delete;
    Observer& operator=(const Observer&) = delete;

    virtual void before(const ExecutionPoint& point) = 0;
    virtual void block_ended(std::span<const rules::u8> /*shared*/) {}
    /// Lanes take turns at an atomic, so its values are not known before. This tells them, for each lane in turn.
    virtual void atomic_done(std::uint32_t /*lane*/, std::uint64_t /*old_bits*/, std::uint64_t /*new_bits*/) {}
    /// Whether the observer can cope with interleaved blocks. If so, a block that waits for another is paused while
    /// that one runs.
    [[nodiscard]] virtual bool allows_interleaved_blocks() const { return false; }
    /// Without it, each warp runs until it has to wait.
    [[nodiscard]] virtual std::optional<Lockstep> lockstep() const { return std::nullopt; }
};

/// Runs these blocks from the arguments' original data, one after another, and shows the observer every instruction.
/// Returns false if the launch had to be stopped.
bool replay(const std::shared_ptr<const Kernel>& kernel, const Launch& launch, const Arguments& arguments,
            const std::vector<std::uint32_t>& blocks, Observer& observer, TraceOptions options,
            const std::stop_token& stop);

/// As `replay` for one block, but the grid may have more threads than a `ThreadNumber` can count. So the observer sees
/// the threads numbered from 0.
bool replay_block(const std::shared_ptr<const Kernel>& kernel, const Launch& launch, const Arguments& arguments,
                  Index3 block, Observer& observer, TraceOptions options, const std::stop_token& stop);

}  // namespace gridlens::emulator
