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

void Kernel::refuse(const ptx::Instruction& instruction) const {
    std::string name = instruction.full_name();
    if (const ptx::Operand* symbol = instruction.find(ptx::Operand::Symbol)) name += ' ' + symbol->name;
    throw Error(Problem::UnsupportedInstruction, {name, std::to_string(sites[instruction.location].line)});
}

std::optional<MemoryAccess> as_memory_access(const ptx::Instruction& instruction) {
    if (!instruction.is({"ld", "ldu", "st", "atom", "red"}) || instruction.space() == ptx::Space::Parameter)
        return std::nullopt;
    std::vector<ptx::Type> types = instruction.types();
    if (instruction.has("f16x2")) types.push_back({ptx::Type::Bits, 4});
    if (types.size() != 1 || instruction.has("v8") || instruction.has("async")) return std::nullopt;
    const rules::Access access = instruction.is({"ld", "ldu"}) ? rules::Load
                                 : instruction.is({"st"})      ? rules::Store
                                                               : rules::Atomic;
    return MemoryAccess{access, types[0].bytes * instruction.vector_width()};
}

bool is_block_barrier(const ptx::Instruction& instruction) {
    return instruction.is({"bar", "barrier"}) && !instruction.has("warp");
}

bool is_warp_barrier(const ptx::Instruction& instruction) {
    return instruction.opcode == "bar" && instruction.has("warp");
}

}  // namespace gridlens
