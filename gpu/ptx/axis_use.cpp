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

constexpr unsigned block_index_bit = 8, thread_bit = 16;

unsigned axes_named(const Operand& operand) {
    const bool is_index = operand.name.starts_with("%tid.") || operand.name.starts_with("%ctaid.");
    return is_index && operand.name.back() >= 'x' && operand.name.back() <= 'z' ? 1U << (operand.name.back() - 'x') : 0;
}

unsigned axes_read(const Module& module, const Function& function, std::set<const Function*>& seen) {
    unsigned axes = 0;
    if (!seen.insert(&function).second) return axes;
    for (const Instruction& instruction : function.body) {
        for (const Operand& operand : instruction.operands)
            axes |= axes_named(operand) | (operand.name.starts_with("%ctaid.") ? block_index_bit : 0) |
                    (operand.name.starts_with("%tid.") || operand.name.starts_with("%ntid.") ? thread_bit : 0);
        if (instruction.opcode == Opcode::Call)
            if (const Function* callee = module.function(as_call(instruction).callee))
                axes |= axes_read(module, *callee, seen);
    }
    return axes;
}

Origin origin_of(const Operand& operand, const std::vector<Origin>& registers) {
    return operand.kind == Operand::Register ? registers[operand.value] : Origin{axes_named(operand)};
}

std::array<std::uint32_t, 3> find_tile(const Function& kernel) {
    constexpr std::int64_t largest_tile = 8192;
    std::array<std::uint32_t, 3> tile{};
    std::vector<unsigned> block_indices(kernel.registers.size());  // The bit of the axis that each register holds.
    for (const Instruction& instruction : kernel.body) {
        const std::vector<Operand>& operands = instruction.operands;
        if (operands.size() < 2 || operands[0].kind != Operand::Register) continue;
        const unsigned axis = operands[1].kind == Operand::Register     ? block_indices[operands[1].value]
                              : operands[1].name.starts_with("%ctaid.") ? axes_named(operands[1])
                                                                        : 0;
        if (instruction.opcode == Opcode::Mov || instruction.opcode == Opcode::Cvt)
            block_indices[operands[0].value] = axis;
        if (axis == 0 || operands.size() < 3 || operands[2].kind != Operand::Integer) continue;
        // `mul.wide` makes the address of an element that belongs to the block, such as its sum.
        const bool multiplies =
            (instruction.opcode == Opcode::Mul || instruction.opcode == Opcode::Mad) && !instruction.has("wide");
        const bool shifts = instruction.opcode == Opcode::Shl && instruction.types()[0].bytes == 4;
        const std::int64_t factor = multiplies ? operands[2].value
                                    : shifts   ? std::int64_t{1} << (operands[2].value & 31)
                                               : 0;
        if (std::uint32_t& side = tile[std::countr_zero(axis)]; side == 0 && factor > 2 && factor <= largest_tile)
            side = static_cast<std::uint32_t>(factor);
    }
    return tile;
}

bool multiplies_by_block_size(const Function& kernel, std::string_view built_in) {
    std::vector<std::string_view> built_ins(kernel.registers.size());  // The one that each register holds.
    for (const Instruction& instruction : kernel.body) {
        const std::vector<Operand>& operands = instruction.operands;
        if (operands.size() < 2 || operands[0].kind != Operand::Register) continue;
        const auto held_by = [&](const Operand& input) -> std::string_view {
            return input.kind == Operand::Register ? built_ins[input.value] : std::string_view(input.name);
        };
        if (instruction.is({Opcode::Mov, Opcode::Cvt, Opcode::Shl}))
            built_ins[operands[0].value] = held_by(operands[1]);
        if (!instruction.is({Opcode::Mul, Opcode::Mad}) || operands.size() < 3) continue;
        for (const std::size_t side : {1, 2})
            if (held_by(operands[side]).starts_with(built_in) && held_by(operands[3 - side]).starts_with("%ntid."))
                return true;
    }
    return false;
}

}  // namespace

AxisUse find_axis_use(const Module& module, const Function& kernel, std::string_view ignored_function) {
    AxisUse use;
    std::set<const Function*> seen{module.function(ignored_function)};
    const unsigned read = axes_read(module, kernel, seen);
    use.rank = std::max(1, static_cast<int>(std::bit_width(read % block_index_bit)));
    use.reads_block_index = (read & block_index_bit) != 0;
    use.knows_of_threads = (read & thread_bit) != 0;
    use.scales_block_index = multiplies_by_block_size(kernel, "%ctaid.");
    use.strides_by_grid = multiplies_by_block_size(kernel, "%nctaid.");
    use.tile = find_tile(kernel);

    // One pass in the order of the text is enough: guards come before the loops that they protect.
    std::vector<Origin> registers(kernel.registers.size());
    std::vector<std::pair<std::size_t, std::int64_t>> loaded;
    for (const Instruction& instruction : kernel.body) {
        if (instruction.opcode == Opcode::Ld && instruction.space() == Space::Parameter) {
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
        if (instruction.opcode == Opcode::Setp && inputs.size() >= 2) {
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
