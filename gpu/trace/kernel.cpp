#include "gpu/trace/kernel.h"

#include <algorithm>

#include "gpu/model/error.h"

namespace gridlens {

std::size_t Kernel::index_of(std::string_view function) const {
    return std::ranges::find(functions, function,
                             [](const KernelFunction& each) { return std::string_view(each.code.name); }) -
           functions.begin();
}

std::uint32_t Kernel::buffer_region(std::size_t buffer) const {
    return static_cast<std::uint32_t>(first_global_region + globals.size() + buffer);
}

std::uint32_t Kernel::smallest_global_access() const {
    std::uint32_t smallest = 16;
    for (const KernelFunction& function : functions)
        for (const ptx::Instruction& instruction : function.code.body)
            if (as_memory_access(instruction) && instruction.space() != ptx::Space::Shared &&
                instruction.space() != ptx::Space::Local)
                smallest = std::min<std::uint32_t>(smallest, accessed_type(instruction)->bytes);
    return smallest;
}

void Kernel::refuse(const ptx::Instruction& instruction) const {
    std::string name = instruction.full_name();
    if (const ptx::Operand* symbol = instruction.find(ptx::Operand::Symbol)) name += ' ' + symbol->name;
    throw Error(Problem::UnsupportedInstruction, {name, std::to_string(instruction.nearest_line)});
}

std::optional<ptx::Type> accessed_type(const ptx::Instruction& instruction) {
    if (instruction.has("f16x2") || instruction.has("bf16x2")) return ptx::Type{ptx::Type::Float, 4};
    if (instruction.has("bf16")) return ptx::Type{ptx::Type::Float, 2};
    const std::vector<ptx::Type> types = instruction.types();
    return types.size() == 1 ? std::optional(types[0]) : std::nullopt;
}

std::optional<MemoryAccess> as_memory_access(const ptx::Instruction& instruction) {
    if (!instruction.is({"ld", "ldu", "st", "atom", "red"}) || instruction.space() == ptx::Space::Parameter)
        return std::nullopt;
    const std::optional<ptx::Type> type = accessed_type(instruction);
    if (!type || instruction.has("v8") || instruction.has("async")) return std::nullopt;
    const rules::Access access = instruction.is({"ld", "ldu"}) ? rules::Load
                                 : instruction.is({"st"})      ? rules::Store
                                                               : rules::Atomic;
    return MemoryAccess{access, type->bytes * instruction.vector_width()};
}

bool is_fence(const ptx::Instruction& instruction) {
    return instruction.is({"membar", "fence"}) || instruction.has("release") || instruction.has("acq_rel");
}

// Each block is a cluster of its own.
bool is_block_scoped(const ptx::Instruction& instruction) {
    return instruction.has("cta") || instruction.has("cluster");
}

Kernel with_variables_at(Kernel kernel, const std::map<std::string, std::uint64_t>& addresses) {
    for (KernelVariable& variable : kernel.globals)
        if (addresses.contains(variable.full_name)) variable.address = addresses.at(variable.full_name);
    for (KernelFunction& function : kernel.functions) {
        for (ptx::Instruction& instruction : function.code.body) {
            for (ptx::Operand& operand : instruction.operands) {
                ptx::Operand& base = operand.kind == ptx::Operand::Address ? operand.items[0] : operand;
                if (base.kind != ptx::Operand::Integer || base.name != variable_address_mark) continue;
                const auto window = static_cast<rules::u32>(base.value >> rules::window_bits);
                if (const std::uint64_t address = kernel.globals[window - Kernel::first_global_region].address)
                    base.value += static_cast<std::int64_t>(address - rules::window_address(window));
            }
        }
    }
    return kernel;
}

bool is_block_barrier(const ptx::Instruction& instruction) {
    return instruction.is({"bar", "barrier"}) && !instruction.has("warp");
}

bool is_warp_barrier(const ptx::Instruction& instruction) {
    return instruction.opcode == "bar" && instruction.has("warp");
}

}  // namespace gridlens
