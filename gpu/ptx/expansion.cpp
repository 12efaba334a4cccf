#include "gpu/ptx/expansion.h"

#include "gpu/ptx/parameter_copies.h"
#include "gpu/ptx/repeated_stores.h"
#include "gpu/ptx/rewriter.h"

namespace gridlens::ptx {
namespace {

bool expand_match_all(Rewriter& code, const Instruction& instruction) {
    const std::vector<Operand>& operands = instruction.operands;
    if (instruction.opcode != Opcode::Match || !instruction.has("all") || operands.size() != 3) return false;
    const Operand twins =
        code.compute(Rewriter::word, "match.any.sync." + instruction.modifiers.back(), {operands[1], operands[2]});
    // The mask may name lanes that have exited, and those do not count.
    const Operand yes = code.compute(Rewriter::truth, "setp.eq.u32", {twins, twins});
    const Operand present = code.compute(Rewriter::word, "vote.sync.ballot.b32", {yes, operands[2]});
    const Operand all_agree = code.compute(Rewriter::truth, "setp.eq.u32", {twins, present});
    const std::vector<Operand> results = operands[0].parts();
    if (results.front().kind == Operand::Register)
        code.emit("selp.b32", {results.front(), twins, Rewriter::number(0), all_agree});
    if (results.size() == 2 && results[1].kind == Operand::Register) code.emit("mov.pred", {results[1], all_agree});
    return true;
}

/// `elect` may choose any lane, and this takes the lowest.
bool expand_election(Rewriter& code, const Instruction& instruction) {
    const std::vector<Operand>& operands = instruction.operands;
    if (instruction.unknown_mnemonic != "elect" || operands.size() != 2 || operands[0].kind != Operand::Pair)
        return false;
    const Operand lane = code.lane();
    const Operand yes = code.compute(Rewriter::truth, "setp.eq.u32", {lane, lane});
    const Operand present = code.compute(Rewriter::word, "vote.sync.ballot.b32", {yes, operands[1]});
    const Operand leader =
        code.compute(Rewriter::word, "clz.b32", {code.compute(Rewriter::word, "brev.b32", {present})});
    if (operands[0].items[0].kind == Operand::Register) code.emit("mov.b32", {operands[0].items[0], leader});
    code.emit("setp.eq.u32", {operands[0].items[1], lane, leader});
    return true;
}

}  // namespace

Function expanded(const Module& module, const Function& original) {
    Function function = with_addressed_parameters_copied(original);
    if (is_from_triton(module)) drop_repeated_stores(function);
    expand_indirect_calls(module, function);
    Rewriter code(function);
    code.run([&](const Instruction& instruction) {
        const std::size_t skip = instruction.guard ? code.jump_unless(*instruction.guard) : 0;
        const bool is_expanded = expand_matrix_instruction(code, instruction) || expand_async_copy(code, instruction) ||
                                 expand_packed_integers(code, instruction) || expand_match_all(code, instruction) ||
                                 expand_election(code, instruction);
        if (instruction.guard) code.land(skip);
        return is_expanded;
    });
    return function;
}

}  // namespace gridlens::ptx
