#include "gpu/ptx/contraction.h"

#include <algorithm>
#include <utility>

#include "gpu/ptx/control_flow.h"

namespace gridlens::ptx {
namespace {

bool leaves_rounding_open(const Instruction& instruction) {
    const auto has_any = [&](std::initializer_list<std::string_view> modifiers) {
        return std::ranges::any_of(modifiers, [&](std::string_view each) { return instruction.has(each); });
    };
    return instruction.is({Opcode::Add, Opcode::Sub, Opcode::Mul}) && instruction.operands.size() == 3 &&
           has_any({"f32", "f64", "f16", "f16x2", "bf16", "bf16x2"}) && !has_any({"rn", "rz", "rm", "rp"});
}

/// The multiplication that is fused into a sum, and which operand of the sum it is.
struct Fusion {
    const Instruction* product;
    std::size_t operand;
};

/// Finds the sums that can be fused with the product at `at`, by their positions. The product is read `reads` times in
/// all, and the result is empty unless each of those is such a sum.
std::map<std::size_t, Fusion> sums_of(const Function& function, std::size_t at, std::size_t block_end,
                                      std::size_t reads) {
    const Instruction& product = function.body[at];
    const auto is_product = [&](const Operand& operand) {
        return operand.kind == Operand::Register && operand.value == product.operands[0].value;
    };
    const std::vector<std::size_t> factors = product.registers_read();
    const auto changes_a_factor = [&](const Instruction& instruction) {
        const std::vector<std::size_t> written = instruction.registers_written();
        return std::ranges::find_first_of(written, factors) != written.end();
    };
    std::map<std::size_t, Fusion> sums;
    for (std::size_t next = at + 1; next < block_end && sums.size() < reads; ++next) {
        if (changes_a_factor(function.body[next - 1])) break;
        const Instruction& sum = function.body[next];
        if (sum.opcode == Opcode::Mul || !leaves_rounding_open(sum) || sum.has("ftz") != product.has("ftz") ||
            sum.modifiers.back() != product.modifiers.back())
            continue;
        if (is_product(sum.operands[1]) != is_product(sum.operands[2]))
            sums[next] = {&product, is_product(sum.operands[1]) ? 1U : 2U};
    }
    if (sums.size() != reads) sums.clear();
    return sums;
}

std::map<std::size_t, Fusion> find_fusions(const Function& function) {
    std::vector<std::size_t> reads(function.registers.size());
    std::vector<std::size_t> writes(function.registers.size());
    for (const Instruction& instruction : function.body) {
        for (const std::size_t read : instruction.registers_read()) ++reads[read];
        for (const std::size_t written : instruction.registers_written()) ++writes[written];
    }
    std::map<std::size_t, Fusion> fusions;
    for (const BasicBlock& block : blocks_in_reconvergence_order(function)) {
        for (std::size_t at = block.begin; at < block.end; ++at) {
            const Instruction& product = function.body[at];
            if (product.opcode != Opcode::Mul || !leaves_rounding_open(product) || product.guard ||
                product.has("sat") || product.operands[0].kind != Operand::Register ||
                writes[product.operands[0].value] != 1)
                continue;
            for (const auto& [sum, fusion] : sums_of(function, at, block.end, reads[product.operands[0].value]))
                if (fusion.operand == 1 || !fusions.contains(sum)) fusions[sum] = fusion;
        }
    }
    return fusions;
}

void append_fused(Function& function, std::vector<Instruction>& body, Instruction sum, Fusion fusion) {
    sum.operands = {sum.operands[0], fusion.product->operands[1], fusion.product->operands[2],
                    sum.operands[3 - fusion.operand]};
    if (sum.opcode == Opcode::Sub) {
        // a*b - c is fma(a, b, -c), and c - a*b is fma(-a, b, c).
        Operand& subtracted = sum.operands[fusion.operand == 1 ? 3 : 1];
        const Operand negative{Operand::Register, static_cast<std::int64_t>(function.registers.size())};
        function.registers.push_back(function.registers[fusion.product->operands[0].value]);
        body.push_back(
            {Opcode::Neg, {sum.modifiers.back()}, {negative, std::exchange(subtracted, negative)}, {}, sum.location});
    }
    sum.opcode = Opcode::Fma;
    sum.modifiers.insert(sum.modifiers.begin(), "rn");
    body.push_back(std::move(sum));
}

}  // namespace

void fuse_multiplications(Function& function) {
    const std::map<std::size_t, Fusion> fusions = find_fusions(function);
    if (fusions.empty()) return;
    std::vector<Instruction> body;
    std::vector<std::size_t> new_places;
    for (std::size_t at = 0; at < function.body.size(); ++at) {
        new_places.push_back(body.size());
        if (fusions.contains(at))
            append_fused(function, body, function.body[at], fusions.at(at));
        else
            body.push_back(function.body[at]);
    }
    new_places.push_back(body.size());
    for (Instruction& instruction : body)
        for (Operand& operand : instruction.operands)
            if (operand.kind == Operand::Label) operand.value = static_cast<std::int64_t>(new_places[operand.value]);
    for (auto& [name, place] : function.labels) place = new_places[std::min(place, function.body.size())];
    function.body = std::move(body);
}

void forbid_further_fusing(Function& function) {
    for (Instruction& instruction : function.body)
        if (leaves_rounding_open(instruction)) instruction.modifiers.insert(instruction.modifiers.begin(), "rn");
}

}  // namespace gridlens::ptx
