#include <algorithm>

#include "gpu/ptx/expansion.h"
#include "gpu/ptx/rewriter.h"

namespace gridlens::ptx {
namespace {

/// What to do with each pair of bytes or halves.
struct PackedOperation {
    std::string name;  ///< "add", "sub", "min", "max" or "absdiff".
    int bits = 0;
    bool is_result_signed = false, is_first_signed = false, is_second_signed = false;
};

std::optional<PackedOperation> packed_operation_of(const Instruction& instruction) {
    const std::vector<std::string>& modifiers = instruction.modifiers;
    if (instruction.is({Opcode::Add, Opcode::Min, Opcode::Max}) && instruction.operands.size() == 3) {
        const bool is_packed = instruction.has("s16x2") || instruction.has("u16x2");
        if (!is_packed && !(instruction.has("relu") && instruction.has("s32"))) return std::nullopt;
        const bool is_signed = !instruction.has("u16x2");
        return {{std::string(instruction.info().name), is_packed ? 16 : 32, is_signed, is_signed, is_signed}};
    }
    if (instruction.opcode != Opcode::Unknown || instruction.operands.size() != 4 || modifiers.size() < 3)
        return std::nullopt;
    for (const std::string name : {"add", "sub", "min", "max", "absdiff"})
        for (const int parts : {2, 4})
            if (instruction.unknown_mnemonic == 'v' + name + std::to_string(parts))
                return {{name, 32 / parts, modifiers[0] == "s32", modifiers[1] == "s32", modifiers[2] == "s32"}};
    return std::nullopt;
}

}  // namespace

bool expand_packed_integers(Rewriter& code, const Instruction& instruction) {
    const std::optional<PackedOperation> operation = packed_operation_of(instruction);
    const std::vector<Operand>& operands = instruction.operands;
    // A register with a selector, such as `%r1.b0`, is parsed as a symbol.
    if (!operation || std::ranges::count(operands, Operand::Symbol, &Operand::kind) != 0) return false;
    const auto compute = [&](const std::string& name, std::vector<Operand> inputs) {
        return code.compute(Rewriter::word, name, std::move(inputs));
    };
    const Operand bits = Rewriter::number(operation->bits);
    const Operand zero = Rewriter::number(0);
    // The modifier `.add` asks for the sum of the parts and the last operand, in place of the packed parts.
    const bool sums = instruction.has("add");
    Operand result = sums ? operands.back() : zero;
    for (int start = 0; start < 32; start += operation->bits) {
        const Operand place = Rewriter::number(start);
        const Operand first = compute(operation->is_first_signed ? "bfe.s32" : "bfe.u32", {operands[1], place, bits});
        const Operand second = compute(operation->is_second_signed ? "bfe.s32" : "bfe.u32", {operands[2], place, bits});
        Operand part = operation->name == "absdiff" ? compute("sad.s32", {first, second, zero})
                                                    : compute(operation->name + ".s32", {first, second});
        if (instruction.has("relu")) part = compute("max.s32", {part, zero});
        if (instruction.has("sat")) {
            const std::int64_t values = std::int64_t{1} << operation->bits;
            const std::int64_t lowest = operation->is_result_signed ? -values / 2 : 0;
            part = compute("max.s32", {part, Rewriter::number(lowest)});
            part = compute("min.s32", {part, Rewriter::number(lowest + values - 1)});
        }
        result = sums ? compute("add.s32", {result, part}) : compute("bfi.b32", {part, result, place, bits});
    }
    code.emit("mov.b32", {operands[0], result});
    return true;
}

}  // namespace gridlens::ptx
