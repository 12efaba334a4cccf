#include "gpu/ptx/module.h"

#include <algorithm>
#include <cstring>
#include <numeric>

namespace gridlens::ptx {
namespace {

constexpr std::string_view kind_letters = "busf";

template <class Named>
const Named* find_named(const std::vector<Named>& all, std::string_view name) {
    const auto found = std::ranges::find(all, name, &Named::name);
    return found == all.end() ? nullptr : &*found;
}

void collect_registers(const Operand& operand, std::vector<std::size_t>& registers) {
    if (operand.kind == Operand::Register) registers.push_back(operand.value);
    for (const Operand& item : operand.items) collect_registers(item, registers);
}

std::vector<std::size_t> registers_where(const Instruction& instruction, bool are_written) {
    std::vector<std::size_t> registers;
    if (instruction.guard && !are_written) collect_registers(*instruction.guard, registers);
    for (std::size_t index = 0; index < instruction.operands.size(); ++index) {
        const Operand& operand = instruction.operands[index];
        // An unknown instruction may start with an address, whose register it only reads.
        const bool is_written =
            instruction.info().role_of(index) == OperandRole::Written && operand.kind != Operand::Address;
        if (is_written == are_written) collect_registers(operand, registers);
    }
    return registers;
}

}  // namespace

std::optional<Type> Type::named(std::string_view name) {
    if (name == "pred") return Type{Predicate, 1};
    const std::size_t kind = name.empty() ? std::string_view::npos : kind_letters.find(name[0]);
    if (kind == std::string_view::npos) return std::nullopt;
    const std::string_view bits = name.substr(1);
    const std::uint8_t bytes = bits == "8" ? 1 : bits == "16" ? 2 : bits == "32" ? 4 : bits == "64" ? 8 : 0;
    if (bytes == 0) return std::nullopt;
    return Type{static_cast<Kind>(kind), bytes};
}

std::string Type::name() const { return kind == Predicate ? "pred" : kind_letters[kind] + std::to_string(bytes * 8); }

std::optional<Space> space_named(std::string_view name) {
    if (name == "global") return Space::Global;
    if (name == "const") return Space::Constant;
    // Each block is a cluster of its own, or the kernel is refused.
    if (name == "shared" || name == "shared::cta" || name == "shared::cluster") return Space::Shared;
    if (name == "local") return Space::Local;
    if (name == "param" || name.starts_with("param::")) return Space::Parameter;
    return std::nullopt;
}

std::vector<Operand> Operand::parts() const { return kind == Vector || kind == Pair ? items : std::vector{*this}; }

bool Instruction::has(std::string_view modifier) const {
    return std::ranges::find(modifiers, modifier) != modifiers.end();
}

bool Instruction::is(std::initializer_list<Opcode> opcodes) const {
    return std::ranges::find(opcodes, opcode) != opcodes.end();
}

std::vector<Type> Instruction::types() const {
    std::vector<Type> found;
    for (const std::string& modifier : modifiers)
        if (const auto type = Type::named(modifier)) found.push_back(*type);
    return found;
}

Space Instruction::space() const {
    for (const std::string& modifier : modifiers)
        if (const auto space = space_named(modifier)) return *space;
    return Space::Generic;
}

std::uint32_t Instruction::vector_width() const { return has("v2") ? 2 : has("v4") ? 4 : 1; }

std::string Instruction::full_name() const {
    std::string name = opcode == Opcode::Unknown ? unknown_mnemonic : std::string(info().mnemonic());
    for (const std::string& modifier : modifiers) name += '.' + modifier;
    return name;
}

const Operand* Instruction::find(Operand::Kind kind) const {
    const auto found = std::ranges::find(operands, kind, &Operand::kind);
    return found == operands.end() ? nullptr : &*found;
}

std::vector<std::size_t> Instruction::registers_written() const { return registers_where(*this, true); }

std::vector<std::size_t> Instruction::registers_read() const { return registers_where(*this, false); }

Call as_call(const Instruction& instruction) {
    Call call;
    bool past_callee = false;
    for (const Operand& operand : instruction.operands) {
        if (operand.kind == Operand::Group) {
            (past_callee ? call.arguments : call.results) = operand.items;
        } else if (!past_callee) {
            call.callee = operand.name;
            past_callee = true;
        }
    }
    return call;
}

std::uint64_t function_address(std::string_view name) {
    const std::uint32_t hash = std::accumulate(name.begin(), name.end(), 0U, [](std::uint32_t sum, char letter) {
        return 31 * sum + static_cast<unsigned char>(letter);
    });
    // It must be too small to look like a pointer to data, and even, because an odd pointer to a member is virtual.
    constexpr std::uint64_t prime = 1'048'573;
    return 2 * (hash % prime + 1);
}

const Function* Module::function(std::string_view name) const { return find_named(functions, name); }

const Variable* Module::variable(std::string_view name) const { return find_named(variables, name); }

Bytes Module::initial_bytes(const Variable& of, const std::function<std::uint64_t(const Variable&)>& address_of) const {
    Bytes initial = of.initial;
    for (const Relocation& relocation : of.relocations) {
        const Variable* pointee = variable(relocation.symbol);
        const std::uint64_t pointer =
            pointee == nullptr ? function_address(relocation.symbol) : address_of(*pointee) + relocation.addend;
        const std::uint64_t wanted = pointer >> 8 * relocation.first_byte;
        std::memcpy(initial.data() + relocation.offset, &wanted, relocation.bytes);
    }
    return initial;
}

bool is_literal(const Variable& variable) {
    return variable.name.starts_with("$str") || variable.name.starts_with("__unnamed_");
}

}  // namespace gridlens::ptx
