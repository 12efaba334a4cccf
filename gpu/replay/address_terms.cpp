#include "gpu/replay/address_terms.h"

#include <algorithm>

namespace gridlens::replay {
namespace {

using ptx::Opcode;
using ptx::Operand;

/// No source line needs more, and it keeps a walk over malformed code finite.
constexpr int most_address_steps = 12;

/// The factor of a multiplication or a left shift by a constant.
std::optional<std::int64_t> constant_factor(const ptx::Instruction& scaling) {
    if (scaling.operands.size() != 3 || scaling.operands[2].kind != Operand::Integer) return std::nullopt;
    const std::int64_t constant = scaling.operands[2].value;
    if (scaling.opcode == Opcode::Shl && constant >= 0 && constant < 31) return std::int64_t{1} << constant;
    return scaling.opcode == Opcode::Mul && !scaling.has("hi") && constant > 0 ? std::optional(constant) : std::nullopt;
}

}  // namespace

AddressReader::AddressReader(const ptx::Function& function) : definitions_(function.registers.size()) {
    for (const ptx::Instruction& instruction : function.body)
        for (const std::size_t written : instruction.registers_written()) definitions_[written].push_back(&instruction);
}

const ptx::Instruction* AddressReader::definition_of(const Operand& operand) const {
    if (operand.kind != Operand::Register || definitions_[operand.value].size() != 1) return nullptr;
    const ptx::Instruction* only = definitions_[operand.value].front();
    return only->guard || only->operands.size() < 2 ? nullptr : only;
}

bool AddressReader::is_frame_address(const Operand& operand) const {
    const Operand* source = &operand;
    for (int steps = 0; steps < most_address_steps; ++steps) {
        const ptx::Instruction* copy = definition_of(*source);
        if (copy == nullptr || copy->opcode != Opcode::Mov) break;
        source = &copy->operands[1];
    }
    return source->kind == Operand::Symbol && source->name == frame_register;
}

bool AddressReader::is_argument_or_constant(const Operand& operand) const {
    const Operand* source = &operand;
    for (int steps = 0; steps < most_address_steps && source->kind != Operand::Integer; ++steps) {
        const ptx::Instruction* made = definition_of(*source);
        if (made == nullptr) return false;
        if (!made->is({Opcode::Mov, Opcode::Cvt})) return made->space() == ptx::Space::Parameter;
        source = &made->operands[1];
    }
    return source->kind == Operand::Integer;
}

void AddressReader::find_row_products(const Operand& sum, std::vector<RowProduct>& found, int depth) const {
    const ptx::Instruction* made = definition_of(sum);
    if (made == nullptr || depth == most_address_steps) return;
    const std::vector<Operand>& operands = made->operands;
    if (made->is({Opcode::Mov, Opcode::Cvt, Opcode::Add, Opcode::Sub}))
        find_row_products(operands[1], found, depth + 1);
    if (operands.size() != 3) return;
    if (made->opcode == Opcode::Add) find_row_products(operands[2], found, depth + 1);
    const auto product = static_cast<std::size_t>(sum.value);
    if (const std::optional<std::int64_t> factor = constant_factor(*made)) {
        found.push_back({product, {Operand::Integer, *factor}});
    } else if (made->opcode == Opcode::Mul && !made->has("hi")) {
        for (const std::size_t side : {1, 2})
            if (is_argument_or_constant(operands[side])) found.push_back({product, operands[side]});
    }
}

AddressTerms AddressReader::terms_of(const Operand& address) const {
    AddressTerms terms;
    const Operand* base = address.items.data();
    for (int steps = 0; steps < most_address_steps; ++steps) {
        const ptx::Instruction* sum = definition_of(*base);
        if (sum == nullptr || sum->opcode != Opcode::Add || sum->operands.size() != 3) break;
        const Operand& term = sum->operands[2];
        base = &sum->operands[1];
        if (term.kind == Operand::Integer && is_frame_address(*base)) terms.frame_offset = term.value;
        if (term.kind != Operand::Register) continue;
        const ptx::Instruction* scaling = definition_of(term);
        const std::optional<std::int64_t> stride = scaling != nullptr ? constant_factor(*scaling) : std::nullopt;
        if (terms.subscripts.empty()) find_row_products(stride ? scaling->operands[1] : term, terms.row_products, 0);
        terms.subscripts.push_back({static_cast<std::size_t>(term.value), stride.value_or(1)});
    }
    std::ranges::reverse(terms.subscripts);
    return terms;
}

}  // namespace gridlens::replay
