#pragma once

#include <functional>

#include "gpu/ptx/module.h"

namespace gridlens::ptx {

/// Replaces instructions of a function by sequences of others, and keeps its labels right.
class Rewriter {
public:
    static constexpr Type truth{Type::Predicate, 1}, half{Type::Bits, 2}, word{Type::Bits, 4}, wide{Type::Bits, 8};

    explicit Rewriter(Function& function) : function_(function) {}

    /// Calls `replace` for each instruction. If it returns true, what it has emitted takes the instruction's place.
    void run(const std::function<bool(const Instruction&)>& replace);

    /// `name` is a full one, such as "add.u32". The reference is good until the next instruction is emitted.
    Instruction& emit(std::string_view name, std::vector<Operand> operands);
    Instruction& emit(Instruction instruction);
    /// Emits an instruction that writes a new register, and returns that register.
    Operand compute(Type type, std::string_view name, std::vector<Operand> inputs);
    Operand new_register(Type type);
    /// Makes the current replacement share its new registers with all others that call this. That keeps the number of
    /// registers down where a long replacement occurs many times.
    void share_registers() { shared_in_use_.emplace(); }
    /// Emits a jump that is taken if `condition` is false. `land` gives it its target.
    std::size_t jump_unless(Operand condition);
    std::size_t jump();
    void land(std::size_t jump);

    Operand lane() { return compute(word, "mov.u32", {{Operand::Symbol, 0, "%laneid"}}); }
    /// The value of a register of 4 or 8 bytes in another lane. The whole warp must take part.
    Operand value_in_lane(const Operand& value, const Operand& lane);
    void sync_warp() { emit("bar.warp.sync", {all_lanes()}); }

    [[nodiscard]] Function& function() const { return function_; }
    static Operand number(std::int64_t value) { return {Operand::Integer, value}; }
    static Operand all_lanes() { return number(0xffffffff); }
    static Operand vector(std::vector<Operand> parts) { return {Operand::Vector, 0, {}, std::move(parts)}; }

private:
    Function& function_;
    std::vector<Instruction> body_;
    int location_ = -1;
    std::map<std::string, std::vector<Operand>> shared_;  ///< By type.
    std::optional<std::map<std::string, std::size_t>> shared_in_use_;
};

}  // namespace gridlens::ptx
