#include "gpu/ptx/axis_use.h"

#include <algorithm>
#include <bit>
#include <set>

namespace gridlens::ptx {
namespace {

/// What a value was computed from: a bit per axis, and a bit per value loaded from a parameter.
struct Origin {
    unsigned axes = 0;
    std::uint64_t parameters = 0;
};

constexpr unsigned block_index_bit = 8;

unsigned axes_named(const Operand& operand) {
    const bool is_index = operand.name.starts_with("%tid.") || operand.name.starts_with("%ctaid.");
    return is_index && operand.name.back() >= 'x' && operand.name.back() <= 'z' ? 1U << (operand.name.back() - 'x') : 0;
}

unsigned axes_read(const Module& module, const Function& function, std::set<const Function*>& seen) {
    unsigned axes = 0;
    if (!seen.insert(&function).second) return axes;
    for (const Instruction& instruction : function.body) {
        for (const Operand& operand : instruction.operands)
            axes |= axes_named(operand) | (operand.name.starts_with("%ctaid.") ? block_index_bit : 0);
        if (instruction.opcode == "call")
            if (const Function* callee = module.function(as_call(instruction).callee))
                axes |= axes_read(module, *callee, seen);
    }
    return axes;
}

Origin origin_of(const Operand& operand, const std::vector<Origin>& registers) {
    return operand.kind == Operand::Register ? registers[operand.value] : Origin{axes_named(operand)};
}

}  // namespace

AxisUse find_axis_use(const Module& module, const Function& kernel, std::string_view ignored_function) {
    AxisUse use;
    std::set<const Function*> seen{module.function(ignored_function)};
    const unsigned read = axes_read(module, kernel, seen);
    use.rank = std::max(1, static_cast<int>(std::bit_width(read & ~block_index_bit)));
    use.reads_block_index = (read & block_index_bit) != 0;

    // One pass in the order of the text is enough: guards come before the loops that they protect.
    std::vector<Origin> registers(kernel.registers.size());
    std::vector<std::pair<std::size_t, std::int64_t>> loaded;
    for (const Instruction& instruction : kernel.body) {
        if (instruction.opcode == "ld" && instruction.space() == Space::Parameter) {
            const Operand* address = instruction.find(Operand::Address);
            if (address == nullptr || address->items[0].kind != Operand::Variable || instruction.types().empty())
                continue;
            std::int64_t offset = address->value;
            for (const std::size_t written : instruction.registers_written()) {
                if (loaded.size() < 64) registers[written].parameters = std::uint64_t{1} << loaded.size();
                loaded.emplace_back(address->items[0].value, offset);
                offset += instruction.types()[0].bytes;
            }
            continue;
        }
        std::vector<Origin> inputs;
        for (std::size_t index = 1; index < instruction.operands.size(); ++index)
            inputs.push_back(origin_of(instruction.operands[index], registers));
        if (instruction.opcode == "setp" && inputs.size() >= 2) {
            const auto [index, limit] =
                inputs[0].axes != 0 ? std::pair(inputs[0], inputs[1]) : std::pair(inputs[1], inputs[0]);
            if (std::has_single_bit(index.axes) && limit.axes == 0 && std::has_single_bit(limit.parameters)) {
                auto& bound = use.bound[std::countr_zero(index.axes)];
                if (!bound) bound = loaded[std::countr_zero(limit.parameters)];
            }
        } else if (!inputs.empty() && instruction.operands[0].kind == Operand::Register) {
            Origin& result = registers[instruction.operands[0].value];
            for (const Origin input : inputs) result = {result.axes | input.axes, result.parameters | input.parameters};
        }
    }
    return use;
}

}  // namespace gridlens::ptx
