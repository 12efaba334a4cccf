#include "gpu/ptx/single_block_clusters.h"

namespace gridlens::ptx {
namespace {

void replace_cluster_register(Operand& operand) {
    const std::string name = operand.name.substr(0, operand.name.find('.'));
    const std::string axis = operand.name.substr(name.size());
    if (name == "%cluster_ctarank" || name == "%cluster_ctaid") operand = {Operand::Integer, 0};
    if (name == "%cluster_nctarank" || name == "%cluster_nctaid") operand = {Operand::Integer, 1};
    if (name == "%clusterid") operand.name = "%ctaid" + axis;
    if (name == "%nclusterid") operand.name = "%nctaid" + axis;
}

bool is_cluster_barrier(const Instruction& instruction, std::string_view half) {
    return instruction.opcode == Opcode::Barrier && instruction.has("cluster") && instruction.has(half) &&
           !instruction.guard;
}

}  // namespace

void make_each_block_a_cluster(Function& function) {
    for (std::size_t at = 0; at < function.body.size(); ++at) {
        Instruction& instruction = function.body[at];
        for (Operand& operand : instruction.operands)
            if (operand.kind == Operand::Symbol) replace_cluster_register(operand);
        // A wait directly after its arrive is an ordinary block barrier. If the two are apart, they stay, and are
        // refused later.
        if (at == 0 || !is_cluster_barrier(instruction, "wait") || !is_cluster_barrier(function.body[at - 1], "arrive"))
            continue;
        function.body[at - 1] = {
            Opcode::Bra, {"uni"}, {{Operand::Label, static_cast<std::int64_t>(at)}}, {}, instruction.location};
        instruction = {Opcode::Barrier, {"sync"}, {{Operand::Integer, 0}}, {}, instruction.location};
    }
}

}  // namespace gridlens::ptx
