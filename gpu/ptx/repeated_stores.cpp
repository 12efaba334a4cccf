#include "gpu/ptx/repeated_stores.h"

#include <algorithm>
#include <span>

#include "gpu/ptx/rewriter.h"

namespace gridlens::ptx {
namespace {

/// Emits the instructions that find which lanes have to make `store`, and returns that predicate.
Operand emit_choice_of_lanes(Rewriter& code, const Instruction& store) {
    Operand lower_twins = code.compute(Rewriter::word, "mov.u32", {{Operand::Symbol, 0, "%lanemask_lt"}});
    const auto keep_only = [&](std::string_view vote, const Operand& value) {
        const Operand lanes = code.compute(Rewriter::word, vote, {value, Rewriter::all_lanes()});
        lower_twins = code.compute(Rewriter::word, "and.b32", {lower_twins, lanes});
    };
    std::vector<Operand> compared = store.operands[1].parts();
    compared.push_back(store.operands[0].items[0]);
    for (Operand value : compared) {
        if (value.kind != Operand::Register) continue;
        const std::uint8_t bytes = code.function().registers[value.value].bytes;
        if (bytes < 4) value = code.compute(Rewriter::word, "cvt.u32.u16", {value});
        keep_only(bytes == 8 ? "match.any.sync.b64" : "match.any.sync.b32", value);
    }
    if (!store.guard) return code.compute(Rewriter::truth, "setp.eq.u32", {lower_twins, Rewriter::number(0)});
    keep_only("vote.sync.ballot.b32", *store.guard);
    return code.compute(Rewriter::truth, "setp.eq.and.u32", {lower_twins, Rewriter::number(0), *store.guard});
}

}  // namespace

bool is_from_triton(const Module& module) {
    const auto info = module.sections.find(".debug_info");
    // The producer's name is the first text in the debug info, and ends with a zero.
    constexpr std::size_t heading_bytes = 32;
    return info != module.sections.end() &&
           !std::ranges::search(std::span(info->second).first(std::min(heading_bytes, info->second.size())),
                                std::as_bytes(std::span("triton")))
                .empty();
}

void drop_repeated_stores(Function& function) {
    Rewriter code(function);
    code.run([&](const Instruction& instruction) {
        if (instruction.opcode != Opcode::St || instruction.space() != Space::Shared) return false;
        const Operand is_chosen = emit_choice_of_lanes(code, instruction);
        code.emit(instruction).guard = is_chosen;
        return true;
    });
}

}  // namespace gridlens::ptx
