#include "gpu/emulator/observer.h"

#include <cstring>

#include "gpu/emulator/block_scheduler.h"
#include "gpu/emulator/cpu_engine.h"
#include "gpu/emulator/decoder.h"
#include "gpu/rules/addresses.h"
#include "gpu/trace/trace_run.h"

namespace gridlens::emulator {
namespace {

class ObservedEngine : public CpuEngine {
public:
    ObservedEngine(const std::vector<std::uint32_t>& blocks, Observer& observer)
        : blocks_(blocks), observer_(observer) {}

    void execute(const Execution& execution, const std::stop_token& stop) override {
        const DecodedKernel kernel_code = decode(*execution.kernel, &observer_);
        const std::stop_callback on_stop(stop, [&] { rules::stop(execution.setup, rules::Cancel, 0, 0); });
        Progress progress{std::chrono::nanoseconds(execution.setup.stall_limit_ns)};
        auto next = blocks_.begin();
        run_blocks(
            kernel_code, execution, progress,
            observer_.allows_interleaved_blocks() ? most_resident_blocks(execution.launch) : 1,
            [&] { return next == blocks_.end() ? std::nullopt : std::optional(*next++); },
            [&](const BlockRunner& runner) { observer_.block_ended(runner.shared()); });
    }

private:
    const std::vector<std::uint32_t>& blocks_;
    Observer& observer_;
};

/// Runs a launch of one block, which sees itself as a block of a larger grid.
class OneBlockEngine : public ObservedEngine {
public:
    OneBlockEngine(const std::vector<std::uint32_t>& blocks, Observer& observer, Dim3 grid, Index3 block)
        : ObservedEngine(blocks, observer), grid_(grid), block_(block) {}

    void execute(const Execution& execution, const std::stop_token& stop) override {
        Execution placed = execution;
        placed.launch.grid = grid_;
        placed.first_block = block_;
        ObservedEngine::execute(placed, stop);
    }

private:
    Dim3 grid_;
    Index3 block_;
};

bool run_unmapped(Engine& engine, const std::shared_ptr<const Kernel>& kernel, const Launch& launch,
                  const Arguments& arguments, TraceOptions options, const std::stop_token& stop) {
    options.focus = ThreadRange{};
    TraceRun run(engine, kernel, launch, arguments, options, stop);
    run.run();
    return !run.trace().stop;
}

}  // namespace

ExecutionPoint::ExecutionPoint(const WarpContext& context, const Kernel& kernel, std::size_t function_index,
                               std::size_t instruction_index, Mask mask)
    : function(kernel.functions[function_index]),
      at(instruction_index),
      lanes(mask),
      context_(context),
      decoded_(context.kernel_code->functions[function_index]) {}

std::uint32_t ExecutionPoint::site() const { return rules::site_in(*context_.frame, instruction().location); }

std::uint64_t ExecutionPoint::register_bits(std::size_t index, std::uint32_t lane) const {
    const Slot slot = decoded_.registers[index];
    return slot.wide ? context_.lanes<std::uint64_t>(slot)[lane] : context_.lanes<std::uint32_t>(slot)[lane];
}

bool ExecutionPoint::passes_guard(std::uint32_t lane) const {
    const std::optional<ptx::Operand>& guard = instruction().guard;
    return !guard || (register_bits(guard->value, lane) != 0) != guard->negated;
}

std::uint64_t ExecutionPoint::address(std::uint32_t lane) const {
    const ptx::Operand& operand = instruction().operands[access->operand];
    const ptx::Operand& base = operand.items[0];
    const std::uint64_t start = base.kind == ptx::Operand::Register  ? register_bits(base.value, lane)
                                : base.kind == ptx::Operand::Integer ? static_cast<std::uint64_t>(base.value)
                                                                     : rules::frame_address(depth());
    const std::uint64_t sum = start + operand.value;
    if (!space_) space_ = instruction().space();
    return space_ == ptx::Space::Shared ? rules::shared_to_generic(static_cast<std::uint32_t>(sum)) : sum;
}

std::pair<std::uint32_t, std::int64_t> ExecutionPoint::target(std::uint32_t lane) const {
    const rules::ResolvedAddress place = resolve(lane, address(lane));
    return {place.region, place.offset};
}

bool ExecutionPoint::is_allowed(std::uint32_t lane) const {
    return resolve(lane, address(lane)).allows(address(lane), access_info());
}

std::uint64_t ExecutionPoint::bits(const VariableUpdate& update, std::uint32_t lane) const {
    const std::size_t size = function.names.variables[update.variable].field.bytes;
    const auto offset = static_cast<std::size_t>(update.value);
    std::uint64_t value = 0;
    if (update.holder == VariableUpdate::Register) value = register_bits(offset, lane);
    if (update.holder == VariableUpdate::Constant) value = offset;
    if (update.holder == VariableUpdate::Frame && offset + size <= context_.frame->bytes)
        std::memcpy(&value, context_.frame->data + std::size_t{lane} * context_.frame->lane_stride + offset, size);
    if (update.holder == VariableUpdate::KernelParameter)
        std::memcpy(&value, (*context_.parameters)[offset].data(),
                    std::min(size, (*context_.parameters)[offset].size()));
    return value & ~std::uint64_t{0} >> (64 - 8 * size);
}

bool replay(const std::shared_ptr<const Kernel>& kernel, const Launch& launch, const Arguments& arguments,
            const std::vector<std::uint32_t>& blocks, Observer& observer, TraceOptions options,
            const std::stop_token& stop) {
    ObservedEngine engine(blocks, observer);
    return run_unmapped(engine, kernel, launch, arguments, std::move(options), stop);
}

bool replay_block(const std::shared_ptr<const Kernel>& kernel, const Launch& launch, const Arguments& arguments,
                  Index3 block, Observer& observer, TraceOptions options, const std::stop_token& stop) {
    const std::vector<std::uint32_t> only_the_first{0};
    OneBlockEngine engine(only_the_first, observer, launch.grid, block);
    return run_unmapped(engine, kernel, {{}, launch.block, launch.shared_bytes}, arguments, std::move(options), stop);
}

}  // namespace gridlens::emulator
