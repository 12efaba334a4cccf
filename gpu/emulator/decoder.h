#pragma once

#include <initializer_list>
#include <map>

#include "gpu/emulator/program.h"
#include "gpu/model/half.h"
#include "gpu/trace/kernel.h"

namespace gridlens::emulator {

namespace types {
constexpr ptx::Type predicate{ptx::Type::Predicate, 1};
constexpr ptx::Type u32{ptx::Type::Unsigned, 4};
constexpr ptx::Type u64{ptx::Type::Unsigned, 8};
}  // namespace types

/// Throws `Problem::UnsupportedInstruction` for what the engine lacks.
Program decode(const Kernel& kernel, Observer* observer = nullptr);

/// Turns one function into operations. The families of instructions use it to find slots and to emit.
class Decoder {
public:
    Decoder(const Kernel& kernel, const KernelFunction& function);
    /// With `observed_as`, the function's index, each instruction is shown to the observer first.
    Routine run(std::optional<std::size_t> observed_as);

    [[nodiscard]] const Kernel& kernel() const { return kernel_; }
    [[nodiscard]] const ptx::Function& function() const { return function_; }
    [[nodiscard]] const ptx::Instruction& instruction() const { return function_.body[at_]; }
    [[nodiscard]] rules::Manner manner() const { return manners_[at_]; }
    [[nodiscard]] bool has(std::string_view modifier) const { return instruction().has(modifier); }
    [[nodiscard]] bool is(std::string_view opcode) const { return instruction().opcode == opcode; }
    [[nodiscard]] bool at_backward_branch() const;
    [[nodiscard]] ptx::Type type(std::size_t which = 0) const;
    [[nodiscard]] const ptx::Operand& operand(std::size_t index) const;
    [[noreturn]] void refuse() const { kernel_.refuse(instruction()); }

    Slot source(const ptx::Operand& operand, ptx::Type type);
    Slot source(std::size_t index, ptx::Type type) { return source(operand(index), type); }
    Slot source(std::size_t index) { return source(index, type()); }
    /// Its own width, whatever the instruction's type: loads and conversions extend into wider registers.
    Slot any_destination(const ptx::Operand& operand);
    Slot destination(const ptx::Operand& operand, ptx::Type type);
    Slot destination(ptx::Type type) { return destination(operand(0), type); }
    Slot constant(std::uint64_t bits, ptx::Type type);
    /// Lives until the next instruction.
    Slot temporary(ptx::Type type);
    Slot carry();
    ParameterSlot parameter(const ptx::Operand& variable);
    std::uint32_t add_call(CallSite call);

    /// The operation takes over the instruction's guard. The reference lasts until the next call.
    Op& emit(Handler handler, std::initializer_list<Slot> slots = {});
    Op& emit_flow(Flow flow, Handler handler = nullptr, std::initializer_list<Slot> slots = {});
    /// Operand 0 is the result and the others are inputs, all of the instruction's type.
    void emit_plain(Handler handler, std::size_t inputs);

private:
    void decode_instruction();
    Slot special_register(const std::string& name);
    Slot allocate(std::uint32_t lane_bytes);
    ParameterSlot parameter(std::size_t variable);

    const Kernel& kernel_;
    const ptx::Function& function_;
    const std::vector<rules::Manner>& manners_;
    const std::set<std::size_t>& in_waiting_loops_;
    const std::map<std::size_t, std::uint32_t>& basic_blocks_;
    std::size_t at_ = 0;
    Routine routine_;
    std::vector<Slot> temporaries_;
    std::size_t temporaries_in_use_ = 0;
    std::optional<Slot> carry_;
    std::map<std::pair<std::uint64_t, bool>, Slot> constants_;
    std::map<std::size_t, ParameterSlot> parameters_;
};

// The families. Each returns false for an instruction that is not its own.
bool decode_integer(Decoder& decoder);
bool decode_bits(Decoder& decoder);
bool decode_float(Decoder& decoder);
bool decode_half(Decoder& decoder);
bool decode_compare(Decoder& decoder);
bool decode_convert(Decoder& decoder);
bool decode_move(Decoder& decoder);
bool decode_memory(Decoder& decoder);
bool decode_atomic(Decoder& decoder);
bool decode_sync(Decoder& decoder);
bool decode_control(Decoder& decoder);

// What the families borrow from each other. A handler is null where there is none.
Handler comparison(std::string_view name, ptx::Type type);
Handler plain_conversion(ptx::Type to, ptx::Type from);
Handler rounding_to_integer(const Decoder& decoder, ptx::Type type);
std::uint32_t add_half_pairs(std::uint32_t a, std::uint32_t b, HalfFormat format);

}  // namespace gridlens::emulator
