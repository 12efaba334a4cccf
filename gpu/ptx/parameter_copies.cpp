#include "gpu/ptx/parameter_copies.h"

#include <algorithm>

namespace gridlens::ptx {
namespace {

Operand variable_at(std::size_t variable) { return {Operand::Variable, static_cast<std::int64_t>(variable)}; }

/// Adds a local variable like the parameter, and the instructions that fill it. Returns the variable's index.
std::size_t add_copy(Function& function, std::size_t parameter, std::vector<Instruction>& prologue) {
    Variable local = function.variables[parameter];
    local.space = Space::Local;
    const std::size_t copy = function.variables.size();
    function.variables.push_back(local);

    std::uint8_t step = 8;
    while (step > local.alignment || local.bytes % step != 0) step /= 2;
    const Operand temporary{Operand::Register, static_cast<std::int64_t>(function.registers.size())};
    function.registers.push_back({Type::Bits, std::max<std::uint8_t>(step, 2)});
    const std::string type = Type{Type::Unsigned, step}.name();
    for (std::uint64_t offset = 0; offset < local.bytes; offset += step) {
        const auto within = [&](std::size_t variable) {
            return Operand{Operand::Address, static_cast<std::int64_t>(offset), {}, {variable_at(variable)}};
        };
        prologue.push_back({Opcode::Ld, {"param", type}, {temporary, within(parameter)}});
        prologue.push_back({Opcode::St, {"local", type}, {within(copy), temporary}});
    }
    return copy;
}

void prepend(Function& function, const std::vector<Instruction>& prologue) {
    for (Instruction& instruction : function.body)
        for (Operand& operand : instruction.operands)
            if (operand.kind == Operand::Label) operand.value += std::ssize(prologue);
    for (auto& [name, place] : function.labels) place += prologue.size();
    function.body.insert(function.body.begin(), prologue.begin(), prologue.end());
}

}  // namespace

Function with_addressed_parameters_copied(Function function) {
    std::vector<Instruction> prologue;
    std::map<std::size_t, std::size_t> copies;
    for (Instruction& instruction : function.body) {
        if (!instruction.is({Opcode::Mov, Opcode::Cvta}) || instruction.operands.size() != 2) continue;
        Operand& source = instruction.operands[1];
        const auto parameter = static_cast<std::size_t>(source.value);
        if (source.kind != Operand::Variable || std::ranges::count(function.parameters, parameter) == 0) continue;
        if (!copies.contains(parameter)) copies[parameter] = add_copy(function, parameter, prologue);
        source = variable_at(copies[parameter]);
        std::ranges::replace(instruction.modifiers, std::string("b64"), std::string("u64"));
    }
    for (Instruction& instruction : function.body) {
        const Operand* address = instruction.find(Operand::Address);
        if (instruction.opcode == Opcode::Cvta || (address != nullptr && address->items[0].kind == Operand::Register))
            std::ranges::replace(instruction.modifiers, std::string("param"), std::string("local"));
    }
    prepend(function, prologue);
    return function;
}

}  // namespace gridlens::ptx
