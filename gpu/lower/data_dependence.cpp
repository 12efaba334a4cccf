#include "gpu/lower/data_dependence.h"

#include <algorithm>
#include <utility>

namespace gridlens {
namespace {

bool reads_kernel_parameter(const ptx::Function& function, const ptx::Instruction& instruction) {
    const ptx::Operand* address = instruction.find(ptx::Operand::Address);
    return function.is_entry && instruction.space() == ptx::Space::Parameter && address != nullptr &&
           address->items[0].kind == ptx::Operand::Variable &&
           std::ranges::count(function.parameters, static_cast<std::size_t>(address->items[0].value)) != 0;
}

/// Whether the result can differ between two launches although the registers that it reads do not.
bool brings_in_data(const ptx::Function& function, const ptx::Instruction& instruction) {
    using ptx::Opcode;
    const auto is_clock = [](const ptx::Operand& operand) {
        return operand.name.starts_with("%clock") || operand.name.starts_with("%globaltimer") ||
               operand.name == "%smid";
    };
    // The carry is no register, and so cannot be followed.
    return (instruction.info().loads() && !reads_kernel_parameter(function, instruction)) ||
           instruction.is({Opcode::Unknown, Opcode::Addc, Opcode::Subc, Opcode::Madc}) ||
           std::ranges::any_of(instruction.operands, is_clock);
}

/// For each register, whether it may hold something that was computed from data.
std::vector<bool> registers_with_data(const ptx::Function& function) {
    std::vector<bool> has_data(function.registers.size());
    for (bool has_changed = true; std::exchange(has_changed, false);) {
        for (const ptx::Instruction& instruction : function.body) {
            if (!brings_in_data(function, instruction) &&
                std::ranges::none_of(instruction.registers_read(), [&](std::size_t read) { return has_data[read]; }))
                continue;
            for (const std::size_t written : instruction.registers_written()) {
                has_changed |= !has_data[written];
                has_data[written] = true;
            }
        }
    }
    return has_data;
}

bool is_steered(const ptx::Instruction& instruction, const std::vector<bool>& has_data) {
    const auto is_data = [&](const ptx::Operand& operand) {
        const ptx::Operand& base = operand.kind == ptx::Operand::Address ? operand.items[0] : operand;
        return base.kind == ptx::Operand::Register && has_data[base.value];
    };
    const ptx::OpcodeInfo& info = instruction.info();
    const ptx::Operand* address = instruction.find(ptx::Operand::Address);
    if (address == nullptr && info.flow == ptx::ControlFlow::Next && info.sync == ptx::Sync::None) return false;
    if ((instruction.guard && is_data(*instruction.guard)) || (address != nullptr && is_data(*address))) return true;
    // An exchange between lanes may carry data, but its last operand says which lanes take part.
    if (info.sync == ptx::Sync::Lanes) return is_data(instruction.operands.back());
    return info.sync != ptx::Sync::None && std::ranges::any_of(instruction.operands, is_data);
}

}  // namespace

bool can_data_place_a_store(const Kernel& kernel) {
    return std::ranges::any_of(kernel.functions, [](const KernelFunction& function) {
        const std::vector<bool> has_data = registers_with_data(function.code);
        return std::ranges::any_of(function.code.body, [&](const ptx::Instruction& each) {
            const bool is_global = each.space() == ptx::Space::Global || each.space() == ptx::Space::Generic;
            return each.opcode == ptx::Opcode::St && is_global && is_steered(each, has_data);
        });
    });
}

bool can_data_steer(const Kernel& kernel) {
    return std::ranges::any_of(kernel.functions, [](const KernelFunction& function) {
        const std::vector<bool> has_data = registers_with_data(function.code);
        return std::ranges::any_of(function.code.body,
                                   [&](const ptx::Instruction& each) { return is_steered(each, has_data); });
    });
}

}  // namespace gridlens
