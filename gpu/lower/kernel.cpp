#include "gpu/lower/kernel.h"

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

namespace {

std::vector<const ptx::Instruction*> global_accesses(const Kernel& kernel) {
    std::vector<const ptx::Instruction*> accesses;
    for (const KernelFunction& function : kernel.functions)
        for (std::size_t at = 0; at < function.code.body.size(); ++at)
            if (const ptx::Instruction& instruction = function.code.body[at];
                !function.accesses[at].empty() && instruction.space() != ptx::Space::Shared &&
                instruction.space() != ptx::Space::Local)
                accesses.push_back(&instruction);
    return accesses;
}

}  // namespace

std::uint32_t Kernel::smallest_global_access() const {
    std::uint32_t smallest = 16;
    for (const ptx::Instruction* access : global_accesses(*this))
        smallest = std::min<std::uint32_t>(smallest, accessed_type(*access)->bytes);
    return smallest;
}

std::uint32_t Kernel::largest_global_access() const {
    std::uint32_t largest = 1;
    for (const ptx::Instruction* access : global_accesses(*this))
        largest = std::max(largest, accessed_type(*access)->bytes * access->vector_width());
    return largest;
}

void Kernel::refuse(const ptx::Instruction& instruction) const {
    std::string name = instruction.full_name();
    if (const ptx::Operand* symbol = instruction.find(ptx::Operand::Symbol)) name += ' ' + symbol->name;
    throw Error(ErrorKind::UnsupportedInstruction, {name, std::to_string(instruction.nearest_line)});
}

std::vector<std::uint64_t> argument_offsets(const ptx::Function& entry) {
    std::vector<std::uint64_t> offsets{0};
    for (const std::size_t parameter : entry.parameters) {
        const ptx::Variable& variable = entry.variables[parameter];
        offsets.back() = round_up<std::uint64_t>(offsets.back(), variable.alignment);
        offsets.push_back(offsets.back() + variable.bytes);
    }
    return offsets;
}

std::optional<ptx::Type> accessed_type(const ptx::Instruction& instruction) {
    if (instruction.has("f16x2") || instruction.has("bf16x2")) return ptx::Type{ptx::Type::Float, 4};
    if (instruction.has("bf16")) return ptx::Type{ptx::Type::Float, 2};
    const std::vector<ptx::Type> types = instruction.types();
    return types.size() == 1 ? std::optional(types[0]) : std::nullopt;
}

bool is_fence(const ptx::Instruction& instruction) {
    return instruction.info().sync == ptx::Sync::Fence || instruction.has("release") || instruction.has("acq_rel");
}

// Cluster scope counts as block scope, because the engines treat each block as a cluster of its own.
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
    return instruction.info().sync == ptx::Sync::BlockBarrier;
}

bool is_warp_barrier(const ptx::Instruction& instruction) { return instruction.info().sync == ptx::Sync::WarpBarrier; }

}  // namespace gridlens
