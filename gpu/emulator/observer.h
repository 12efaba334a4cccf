#pragma once

#include <span>

#include "gpu/emulator/program.h"
#include "gpu/trace/engine.h"

namespace gridlens::emulator {

/// Some lanes of one warp, just before an instruction.
class Moment {
public:
    Moment(const Context& context, const Kernel& kernel, std::size_t function_index, std::size_t instruction_index,
           Mask mask);

    [[nodiscard]] const rules::Thread& thread(std::uint32_t lane) const { return context_.threads[lane]; }
    [[nodiscard]] const ptx::Instruction& instruction() const { return function.code.body[at]; }
    [[nodiscard]] std::uint32_t depth() const { return context_.frame->depth; }
    /// Indexes `Kernel::sites`.
    [[nodiscard]] std::uint32_t site() const;
    [[nodiscard]] rules::Manner manner() const { return function.manners[at]; }
    [[nodiscard]] bool passes_guard(std::uint32_t lane) const;
    /// Where the instruction's access goes: a region, and the offset in it.
    [[nodiscard]] std::pair<std::uint32_t, std::int64_t> target(std::uint32_t lane) const;
    /// False if the access is skipped.
    [[nodiscard]] bool is_served(std::uint32_t lane) const;
    [[nodiscard]] std::uint64_t address(std::uint32_t lane) const;
    [[nodiscard]] std::uint64_t register_bits(std::size_t index, std::uint32_t lane) const;
    [[nodiscard]] const rules::Region& region(std::uint32_t index) const { return context_.setup->regions[index]; }
    /// The bits that `update` gives its variable.
    [[nodiscard]] std::uint64_t bits(const Update& update, std::uint32_t lane) const;

    const KernelFunction& function;
    std::size_t at;
    Mask lanes;

private:
    const Context& context_;
    const Routine& routine_;
};

class Observer {
public:
    Observer() = default;
    virtual ~Observer() = default;
    Observer(const Observer&) = delete;
    Observer& operator=(const Observer&) = delete;

    virtual void before(const Moment& moment) = 0;
    virtual void block_ended(std::span<const rules::u8> /*shared*/) {}
    /// Whether a block that waits for another may be left half done while that one runs.
    [[nodiscard]] virtual bool takes_blocks_side_by_side() const { return false; }
};

/// Runs these blocks from the arguments' original data, one after another, and shows the observer every instruction.
/// Returns false if the launch had to be stopped.
bool replay(const std::shared_ptr<const Kernel>& kernel, const Launch& launch, const Arguments& arguments,
            const std::vector<std::uint32_t>& blocks, Observer& observer, TraceOptions options,
            const std::stop_token& stop);

}  // namespace gridlens::emulator
