#include "gpu/emulator/observer.h"

#include <cstring>

#include "gpu/emulator/block_scheduler.h"
#include "gpu/emulator/cpu_engine.h"
#include "gpu/emulator/decoder.h"
#include "gpu/trace/place_rules.h"
#include "gpu/trace/recording.h"

namespace gridlens::emulator {
namespace {

class ObservedEngine : public CpuEngine {
public:
    ObservedEngine(const std::vector<std::uint32_t>& blocks, Observer& observer)
        : blocks_(blocks), observer_(observer) {}

    void execute(const Execution& execution, const std::stop_token& stop) override {
        const Program program = decode(*execution.kernel, &observer_);
        const std::stop_callback on_stop(stop, [&] { rules::stop(execution.setup, rules::Cancel, 0, 0); });
        Progress progress{std::chrono::nanoseconds(execution.setup.patience_ns)};
        auto next = blocks_.begin();
        run_blocks(
            program, execution, progress,
            observer_.takes_blocks_side_by_side() ? most_resident_blocks(execution.launch) : 1,
            [&] { return next == blocks_.end() ? std::nullopt : std::optional(*next++); },
            [&](const BlockRunner& runner) { observer_.block_ended(runner.shared()); });
    }

private:
    const std::vector<std::uint32_t>& blocks_;
    Observer& observer_;
};

}  // namespace

Moment::Moment(const Context& context, const Kernel& kernel, std::size_t function_index, std::size_t instruction_index,
               Mask mask)
    : function(kernel.functions[function_index]),
      at(instruction_index),
      lanes(mask),
      context_(context),
      routine_(context.program->routines[function_index]) {}

std::uint32_t Moment::site() const { return rules::site_in(*context_.frame, instruction().location); }

std::uint64_t Moment::register_bits(std::size_t index, std::uint32_t lane) const {
    const Slot slot = routine_.registers[index];
    return slot.wide ? context_.lanes<std::uint64_t>(slot)[lane] : context_.lanes<std::uint32_t>(slot)[lane];
}

bool Moment::passes_guard(std::uint32_t lane) const {
    const std::optional<ptx::Operand>& guard = instruction().guard;
    return !guard || (register_bits(guard->value, lane) != 0) != guard->negated;
}

std::uint64_t Moment::address(std::uint32_t lane) const {
    const ptx::Operand& operand = *instruction().find(ptx::Operand::Address);
    const ptx::Operand& base = operand.items[0];
    const std::uint64_t start = base.kind == ptx::Operand::Register ? register_bits(base.value, lane)
                                : base.kind == ptx::Operand::Integer
                                    ? static_cast<std::uint64_t>(base.value)
                                    : rules::window_address(rules::local_window) + rules::slot_address(depth());
    const std::uint64_t sum = start + operand.value;
    return instruction().space() == ptx::Space::Shared
               ? rules::window_address(rules::shared_window) + static_cast<std::uint32_t>(sum)
               : sum;
}

std::pair<std::uint32_t, std::int64_t> Moment::target(std::uint32_t lane) const {
    const rules::Place place = rules::locate(*context_.setup, thread(lane), *context_.frame, address(lane));
    return {place.region, place.offset};
}

bool Moment::is_served(std::uint32_t lane) const {
    return rules::locate(*context_.setup, thread(lane), *context_.frame, address(lane)).serves(address(lane), manner());
}

std::uint64_t Moment::bits(const Update& update, std::uint32_t lane) const {
    const std::size_t size = function.names.variables[update.variable].field.bytes;
    const auto offset = static_cast<std::size_t>(update.value);
    std::uint64_t value = 0;
    if (update.holder == Update::Register) value = register_bits(offset, lane);
    if (update.holder == Update::Constant) value = offset;
    if (update.holder == Update::Frame && offset + size <= context_.frame->bytes)
        std::memcpy(&value, context_.frame->data + std::size_t{lane} * context_.frame->lane_stride + offset, size);
    if (update.holder == Update::KernelParameter)
        std::memcpy(&value, (*context_.parameters)[offset].data(),
                    std::min(size, (*context_.parameters)[offset].size()));
    return value & ~std::uint64_t{0} >> (64 - 8 * size);
}

bool replay(const std::shared_ptr<const Kernel>& kernel, const Launch& launch, const Arguments& arguments,
            const std::vector<std::uint32_t>& blocks, Observer& observer, TraceOptions options,
            const std::stop_token& stop) {
    ObservedEngine engine(blocks, observer);
    options.focus = ThreadRange{};
    Recording recording(engine, kernel, launch, arguments, options, stop);
    recording.run();
    return !recording.trace().stop;
}

}  // namespace gridlens::emulator
