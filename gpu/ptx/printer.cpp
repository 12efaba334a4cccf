#include "gpu/ptx/printer.h"

#include <fmt/format.h>

namespace gridlens::ptx {
namespace {

std::string join(const std::vector<Operand>& operands, std::string_view separator) {
    std::string text;
    for (const Operand& operand : operands) {
        if (!text.empty()) text += separator;
        text += print(operand);
    }
    return text;
}

}  // namespace

std::string print(const Operand& operand) {
    const auto bits = static_cast<std::uint64_t>(operand.value);
    switch (operand.kind) {
    case Operand::Register: return fmt::format("{}%v{}", operand.negated ? "!" : "", operand.value);
    case Operand::Variable: return fmt::format("$V{}", operand.value);
    case Operand::Label: return print_label(bits);
    case Operand::Symbol: return operand.name;
    case Operand::Integer: return std::to_string(operand.value);
    case Operand::Float32: return fmt::format("0f{:08X}", bits);
    case Operand::Float64: return fmt::format("0d{:016X}", bits);
    case Operand::Sink: return "_";
    case Operand::Address: return fmt::format("[{}+{}]", print(operand.items[0]), operand.value);
    case Operand::Vector: return fmt::format("{{{}}}", join(operand.items, ", "));
    case Operand::Group: return fmt::format("({})", join(operand.items, ", "));
    case Operand::Pair: return join(operand.items, "|");
    }
    return {};
}

std::string print(const Instruction& instruction) {
    const std::string guard = instruction.guard ? fmt::format("@{} ", print(*instruction.guard)) : "";
    return fmt::format("{}{} {};", guard, instruction.full_name(), join(instruction.operands, ", "));
}

std::string print_label(std::size_t instruction) { return fmt::format("$L{}", instruction); }

std::string print_parameter(const Function& function, std::size_t variable) {
    const Variable& parameter = function.variables[variable];
    const std::string name = print(Operand{Operand::Variable, static_cast<std::int64_t>(variable)});
    if (!parameter.is_array) return fmt::format(".param .{} {}", parameter.type.name(), name);
    return fmt::format(".param .align {} .b8 {}[{}]", parameter.alignment, name, parameter.bytes);
}

std::string print_registers(const Function& function) {
    std::string text;
    for (std::size_t index = 0; index < function.registers.size(); ++index)
        text += fmt::format(".reg .{} {};\n", function.registers[index].name(),
                            print(Operand{Operand::Register, static_cast<std::int64_t>(index)}));
    return text;
}

std::string in_ascii(std::string_view ptx) {
    constexpr unsigned last_in_ascii = 0x7F;
    std::string text;
    text.reserve(ptx.size());
    for (const char each : ptx) {
        if (const auto byte = static_cast<unsigned char>(each); byte > last_in_ascii)
            text += fmt::format("\\{:o}", byte);
        else
            text += each;
    }
    return text;
}

}  // namespace gridlens::ptx
