#include "gpu/lower/access_classifier.h"

#include <algorithm>

#include "gpu/ptx/declaration_parser.h"

namespace gridlens {
namespace {

using ptx::Instruction;
using ptx::Opcode;
using ptx::Operand;
using Constant = std::vector<std::uint64_t>;

struct RegisterUse {
    int definitions = 0;
    const Instruction* definition = nullptr;
    bool is_read = false;
};

std::vector<RegisterUse> find_uses(const ptx::Function& function) {
    std::vector<RegisterUse> uses(function.registers.size());
    for (const Instruction& instruction : function.body) {
        for (const std::size_t read : instruction.registers_read()) uses[read].is_read = true;
        for (const std::size_t written : instruction.registers_written()) {
            ++uses[written].definitions;
            uses[written].definition = &instruction;
        }
    }
    return uses;
}

/// The bits of an operand that is a literal, or a register that only ever holds a copy of one.
std::optional<std::uint64_t> constant_in(const Operand& operand, ptx::Type type, const std::vector<RegisterUse>& uses) {
    constexpr int most_copies = 8;
    const Operand* value = &operand;
    for (int copies = 0; value->kind == Operand::Register && copies < most_copies; ++copies) {
        const RegisterUse& use = uses[value->value];
        if (use.definitions != 1 || use.definition->opcode != Opcode::Mov || use.definition->guard ||
            use.definition->operands.size() != 2 || use.definition->operands[0].kind != Operand::Register)
            return std::nullopt;
        value = &use.definition->operands[1];
    }
    if (value->kind != Operand::Integer && value->kind != Operand::Float32 && value->kind != Operand::Float64)
        return std::nullopt;
    return ptx::literal_bits(*value, type) & ~std::uint64_t{0} >> (64 - 8 * type.bytes);
}

class AccessClassifier {
public:
    void fill(KernelFunction& function) {
        uses_ = find_uses(function.code);
        for (const Instruction& instruction : function.code.body) {
            std::vector<MemoryAccess>& accesses = function.accesses.emplace_back();
            for (std::size_t operand = 0; operand < instruction.operands.size(); ++operand) {
                if (!instruction.info().is_address(operand) || instruction.space() == ptx::Space::Parameter) continue;
                MemoryAccess& access = accesses.emplace_back(MemoryAccess{operand, classify(instruction, operand)});
                if (access.info.access() == rules::Store && access.info.access_class() == rules::Plain)
                    access.stored_constant = stored_constant(instruction);
            }
        }
    }

    [[nodiscard]] std::uint32_t constant_count() const { return static_cast<std::uint32_t>(constants_.size()); }

private:
    rules::AccessInfo classify(const Instruction& instruction, std::size_t operand) {
        const ptx::OperandRole role = instruction.info().role_of(operand);
        const rules::Access access = role == ptx::OperandRole::LoadedFrom ? rules::Load
                                     : role == ptx::OperandRole::StoredTo ? rules::Store
                                                                          : rules::Atomic;
        const std::uint32_t part_bytes = accessed_type(instruction)->bytes;
        const std::uint32_t bytes = part_bytes * instruction.vector_width();
        const bool is_atomic = access == rules::Atomic || instruction.has("relaxed") || instruction.has("acquire") ||
                               instruction.has("release");
        const bool is_volatile = instruction.has("volatile");
        const rules::AccessClass access_class = !is_atomic                     ? rules::Plain
                                                : is_block_scoped(instruction) ? rules::AtomicallyInBlock
                                                                               : rules::Atomically;
        const std::uint32_t unused = access == rules::Load ? unused_bytes(instruction, part_bytes) : 0;
        const std::uint32_t finest = unused != 0 ? part_bytes : bytes;
        const std::uint32_t flags = access | (finest == 1 ? rules::OneByte : 0U) |
                                    (finest == 2 ? rules::TwoBytes : 0U) |
                                    (access_class == rules::Atomically ? 0U : rules::NotAtomic) |
                                    (is_atomic || is_volatile ? rules::AtomicOrVolatile : 0U);
        return rules::AccessInfo::of(access_class, is_volatile, flags, bytes, unused);
    }

    /// The compiler may widen a load to a vector of which some parts are never read. Returns a bit for each such byte.
    [[nodiscard]] std::uint32_t unused_bytes(const Instruction& load, std::uint32_t part_bytes) const {
        const std::vector<Operand> parts = load.operands.front().parts();
        if (parts.size() == 1 || parts.size() * part_bytes > 16) return 0;
        std::uint32_t unused = 0;
        for (std::size_t index = 0; index < parts.size(); ++index)
            if (parts[index].kind != Operand::Register || !uses_[parts[index].value].is_read)
                unused |= ((1U << part_bytes) - 1) << index * part_bytes;
        return unused;
    }

    std::optional<std::uint32_t> stored_constant(const Instruction& store) {
        const std::vector<ptx::Type> types = store.types();
        if (store.operands.size() < 2 || types.empty() || store.space() == ptx::Space::Local) return std::nullopt;
        Constant constant{types[0].bytes};
        for (const Operand& part : store.operands[1].parts()) {
            const std::optional<std::uint64_t> bits = constant_in(part, types[0], uses_);
            if (!bits) return std::nullopt;
            constant.push_back(*bits);
        }
        // Zeros are the same bytes at any width.
        if (std::all_of(constant.begin() + 1, constant.end(), std::logical_not())) constant.clear();
        return constants_.try_emplace(constant, constant_count()).first->second;
    }

    std::vector<RegisterUse> uses_;
    std::map<Constant, std::uint32_t> constants_;
};

}  // namespace

void classify_accesses(Kernel& kernel) {
    AccessClassifier classifier;
    for (KernelFunction& function : kernel.functions) classifier.fill(function);
    kernel.constant_count = classifier.constant_count();
    classify_constants(kernel, 1);
}

void classify_constants(Kernel& kernel, std::uint32_t place_value) {
    for (KernelFunction& function : kernel.functions) {
        for (std::vector<MemoryAccess>& accesses : function.accesses) {
            for (auto& [operand, info, constant] : accesses)
                if (constant)
                    info.bits +=
                        rules::FirstConstant + *constant / place_value % constant_classes - info.access_class();
        }
    }
}

}  // namespace gridlens
