#include "gpu/ptx/expansion.h"
#include "gpu/ptx/rewriter.h"

// An asynchronous copy is made at once, which is one of the moments at which the card may make it. Its store and the
// waits are marked with an `AsyncRole`, so that `replay/pending_copies.h` can find who uses the bytes too early.

namespace gridlens::ptx {
namespace {

/// Loads the first `present` bytes at `source` into `words`. Where that is not all of them, the rest stay zero.
void emit_partial_load(Rewriter& code, const std::string& load, const Operand& words, const Operand& source,
                       const Operand& present) {
    const std::vector<Operand> parts = words.parts();
    const std::int64_t bytes = 4 * std::ssize(parts);
    for (const Operand& part : parts) code.emit("mov.b32", {part, Rewriter::number(0)});
    const Operand is_whole = code.compute(Rewriter::truth, "setp.ge.u32", {present, Rewriter::number(bytes)});
    const std::size_t to_single_bytes = code.jump_unless(is_whole);
    code.emit(load, {words, source});
    std::vector<std::size_t> to_end{code.jump()};
    code.land(to_single_bytes);
    for (std::int64_t offset = 0; offset < bytes - 1; ++offset) {
        to_end.push_back(
            code.jump_unless(code.compute(Rewriter::truth, "setp.gt.u32", {present, Rewriter::number(offset)})));
        Operand address = source;
        address.value += offset;
        const Operand byte = code.compute(Rewriter::word, "ld.global.u8", {address});
        const Operand& part = parts[offset / 4];
        code.emit("bfi.b32", {part, byte, part, Rewriter::number(offset % 4 * 8), Rewriter::number(8)});
    }
    for (const std::size_t jump : to_end) code.land(jump);
}

/// The operands are the target, the source, the size, and perhaps how much of that the source really has.
bool expand_copy(Rewriter& code, const Instruction& copy) {
    const std::vector<Operand>& operands = copy.operands;
    const std::size_t count = operands.size() - (copy.has("L2::cache_hint") ? 1 : 0);
    if (operands.size() < 3 || count > 4 || operands[0].kind != Operand::Address ||
        operands[1].kind != Operand::Address || operands[2].kind != Operand::Integer)
        return false;
    const std::int64_t bytes = operands[2].value;
    if (bytes != 4 && bytes != 8 && bytes != 16) return false;

    Operand words = Rewriter::vector({});
    while (4 * std::ssize(words.items) < bytes) words.items.push_back(code.new_register(Rewriter::word));
    if (bytes == 4) words = Operand(words.items.front());
    const std::string type = bytes == 4 ? ".b32" : bytes == 8 ? ".v2.b32" : ".v4.b32";

    Operand present = operands[count == 4 ? 3 : 2];
    // A predicate in that place says whether to ignore the source.
    if (present.kind == Operand::Register && code.function().registers[present.value].kind == Type::Predicate)
        present = code.compute(Rewriter::word, "selp.b32", {Rewriter::number(0), operands[2], present});
    if (present.kind == Operand::Integer && present.value == bytes)
        code.emit("ld.global" + type, {words, operands[1]});
    else
        emit_partial_load(code, "ld.global" + type, words, operands[1], present);
    code.emit("st.shared" + type, {operands[0], words}).async_role = AsyncRole::Store;
    return true;
}

}  // namespace

bool expand_async_copy(Rewriter& code, const Instruction& instruction) {
    if (instruction.unknown_mnemonic != "cp" || !instruction.has("async") || instruction.has("bulk")) return false;
    if (instruction.has("ca") || instruction.has("cg")) return expand_copy(code, instruction);
    const auto mark = [&](AsyncRole role, std::int64_t groups) {
        code.emit("mov.u32", {code.new_register(Rewriter::word), Rewriter::number(groups)}).async_role = role;
        return true;
    };
    if (instruction.has("commit_group")) return mark(AsyncRole::Commit, 0);
    if (instruction.has("wait_all")) return mark(AsyncRole::Commit, 0) && mark(AsyncRole::Wait, 0);
    const Operand* pending = instruction.find(Operand::Integer);
    return instruction.has("wait_group") && pending != nullptr && mark(AsyncRole::Wait, pending->value);
}

}  // namespace gridlens::ptx
