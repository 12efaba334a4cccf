#include "gpu/ptx/rewriter.h"

#include <ranges>

namespace gridlens::ptx {

void Rewriter::run(const std::function<bool(const Instruction&)>& replace) {
    std::vector<std::size_t> new_places;
    std::vector<std::size_t> kept;
    for (const Instruction& instruction : function_.body) {
        new_places.push_back(body_.size());
        location_ = instruction.location;
        shared_in_use_.reset();
        if (replace(instruction)) continue;
        body_.resize(new_places.back());
        kept.push_back(body_.size());
        body_.push_back(instruction);
    }
    new_places.push_back(body_.size());
    for (const std::size_t at : kept)
        for (Operand& operand : body_[at].operands)
            if (operand.kind == Operand::Label) operand.value = static_cast<std::int64_t>(new_places[operand.value]);
    for (auto& [name, place] : function_.labels) place = new_places[place];
    function_.body.swap(body_);
    body_.clear();
}

Instruction& Rewriter::emit(std::string_view name, std::vector<Operand> operands) {
    std::vector<std::string> words;
    for (const auto each : std::views::split(name, '.')) words.emplace_back(each.begin(), each.end());
    std::vector<std::string> modifiers(words.begin() + 1, words.end());
    const Opcode opcode = find_opcode(words.front(), modifiers);
    return emit({opcode, std::move(modifiers), std::move(operands)});
}

Instruction& Rewriter::emit(Instruction instruction) {
    instruction.location = location_;
    return body_.emplace_back(std::move(instruction));
}

Operand Rewriter::compute(Type type, std::string_view name, std::vector<Operand> inputs) {
    Operand result = new_register(type);
    inputs.insert(inputs.begin(), result);
    emit(name, std::move(inputs));
    return result;
}

Operand Rewriter::new_register(Type type) {
    const auto add = [&] {
        function_.registers.push_back(type);
        return Operand{Operand::Register, std::ssize(function_.registers) - 1};
    };
    if (!shared_in_use_) return add();
    std::vector<Operand>& shared = shared_[type.name()];
    const std::size_t next = (*shared_in_use_)[type.name()]++;
    if (next == shared.size()) shared.push_back(add());
    return shared[next];
}

std::size_t Rewriter::jump() {
    emit("bra", {{Operand::Label}});
    return body_.size() - 1;
}

std::size_t Rewriter::jump_unless(Operand condition) {
    const std::size_t at = jump();
    condition.negated = !condition.negated;
    body_[at].guard = std::move(condition);
    return at;
}

void Rewriter::land(std::size_t jump) { body_[jump].operands[0].value = std::ssize(body_); }

Operand Rewriter::value_in_lane(const Operand& value, const Operand& lane) {
    const auto shuffled = [&](const Operand& part) {
        return compute(word, "shfl.sync.idx.b32", {part, lane, number(31), all_lanes()});
    };
    if (function_.registers[value.value].bytes == 4) return shuffled(value);
    const Operand parts = vector({new_register(word), new_register(word)});
    emit("mov.b64", {parts, value});
    return compute(wide, "mov.b64", {vector({shuffled(parts.items[0]), shuffled(parts.items[1])})});
}

}  // namespace gridlens::ptx
