#include "gpu/lower/expanded_function.h"

#include <algorithm>

#include "gpu/lower/address_map.h"
#include "gpu/lower/device_library.h"
#include "gpu/lower/kernel.h"
#include "gpu/ptx/expansion.h"
#include "gpu/ptx/rewriter.h"

namespace gridlens {
namespace {

/// The address map does not tell constant memory from global memory, which matters if a generic pointer can lead there.
bool has_pointer_to_constant(const ptx::Module& module) {
    const auto makes_one = [](const ptx::Instruction& instruction) {
        return instruction.opcode == ptx::Opcode::Cvta && instruction.space() == ptx::Space::Constant;
    };
    return std::ranges::any_of(module.functions, [&](const ptx::Function& function) {
        return !is_of_library(function.name) && std::ranges::any_of(function.body, makes_one);
    });
}

}  // namespace

ptx::Function expanded_function(const ptx::Module& module, const ptx::Function& original) {
    using ptx::Rewriter;
    ptx::Function function = ptx::expanded(module, original);
    Rewriter code(function);
    code.run([&](const ptx::Instruction& instruction) {
        if (instruction.opcode != ptx::Opcode::Isspacep || instruction.operands.size() != 2) return false;
        const ptx::Space space = instruction.space();
        const bool asks_for_global = space == ptx::Space::Global && !has_pointer_to_constant(module);
        if (!asks_for_global && space != ptx::Space::Shared && space != ptx::Space::Local) return false;
        static_assert(rules::local_window == rules::shared_window + 1);
        const ptx::Operand window =
            code.compute(Rewriter::wide, "shr.u64", {instruction.operands[1], Rewriter::number(rules::window_bits)});
        const ptx::Operand past_shared =
            code.compute(Rewriter::wide, "sub.u64", {window, Rewriter::number(rules::shared_window)});
        code.emit(asks_for_global ? "setp.gt.u64" : "setp.eq.u64",
                  {instruction.operands[0], past_shared, Rewriter::number(space == ptx::Space::Shared ? 0 : 1)})
            .guard = instruction.guard;
        return true;
    });
    code.run([&](const ptx::Instruction& instruction) {
        const std::size_t skip = instruction.guard ? code.jump_unless(*instruction.guard) : 0;
        const bool is_replaced = call_device_library(module, code, instruction);
        if (instruction.guard) code.land(skip);
        return is_replaced;
    });
    return function;
}

}  // namespace gridlens
