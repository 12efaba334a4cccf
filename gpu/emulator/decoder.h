#pragma once

#include <initializer_list>
#include <map>

#include "gpu/emulator/decoded_kernel.h"
#include "gpu/lower/kernel.h"
#include "gpu/model/half.h"

namespace gridlens::emulator {

using ptx::Opcode;

namespace types {
constexpr ptx::Type predicate{ptx::Type::Predicate, 1};
constexpr ptx::Type u32{ptx::Type::Unsigned, 4};
constexpr ptx::Type u64{ptx::Type::Unsigned, 8};
}  // namespace types

/// Throws `ErrorKind::UnsupportedInstruction` for an instruction that the CPU engine cannot run.
DecodedKernel decode(const Kernel& kernel, Observer* observer = nullptr);

/// Turns one function's instructions into operations (`Op`) that the interpreter can run without further decisions.
///
/// An instruction runs millions of times, so its opcode, types and modifiers are looked at only once, here, to choose a
/// handler: a function that does just that work for all 32 lanes. Every operand becomes a `Slot`. Literals and special
/// registers get slots too, so a handler need not know what kind of operand it reads. Whatever else an instruction
/// needs, such as widening an input or saturating the result, becomes a further operation, often on a temporary slot.
/// That keeps the number of handlers small.
///
/// The `decode_*` functions below, one for each family of instructions, use this class to find slots and emit
/// operations.
class Decoder {
public:
    Decoder(const Kernel& kernel, const KernelFunction& function);
    /// If `observed_as` is set, to the function's index, each instruction is shown to the observer before it runs.
    DecodedFunction run(std::optional<std::size_t> observed_as);

    [[nodiscard]] const Kernel& kernel() const { return kernel_; }
    [[nodiscard]] const ptx::Function& function() const { return function_; }
    [[nodiscard]] const ptx::Instruction& instruction() const { return function_.body[at_]; }
    [[nodiscard]] const std::vector<MemoryAccess>& accesses() const { return accesses_[at_]; }
    [[nodiscard]] bool has(std::string_view modifier) const { return instruction().has(modifier); }
    [[nodiscard]] bool is(Opcode opcode) const { return instruction().opcode == opcode; }
    [[nodiscard]] bool at_backward_branch() const;
    [[nodiscard]] ptx::Type type(std::size_t which = 0) const;
    [[nodiscard]] const ptx::Operand& operand(std::size_t index) const;
    [[noreturn]] void refuse() const { kernel_.refuse(instruction()); }

    Slot source(const ptx::Operand& operand, ptx::Type type);
    Slot source(std::size_t index, ptx::Type type) { return source(operand(index), type); }
    Slot source(std::size_t index) { return source(index, type()); }
    /// A destination of any width, because loads and conversions may extend their result into a wider register.
    Slot any_destination(const ptx::Operand& operand);
    Slot destination(const ptx::Operand& operand, ptx::Type type);
    Slot destination(ptx::Type type) { return destination(operand(0), type); }
    Slot constant(std::uint64_t bits, ptx::Type type);
    /// A scratch slot, which the next instruction may reuse.
    Slot temporary(ptx::Type type);
    Slot carry();
    ParameterSlot parameter(const ptx::Operand& variable);
    std::uint32_t add_call(CallSite call);

    /// Appends an operation, under the current instruction's guard predicate. The reference is valid until the next one
    /// is appended.
    Op& emit(Handler handler, std::initializer_list<Slot> slots = {});
    Op& emit_flow(Flow flow, Handler handler = nullptr, std::initializer_list<Slot> slots = {});
    /// Emits an instruction whose result and inputs all have the instruction's type. `gpu/ptx/instructions.def` gives
    /// their number.
    void emit_plain(Handler handler);

private:
    void decode_instruction();
    bool decode_by_family();
    Slot special_register(const std::string& name);
    Slot allocate(std::uint32_t lane_bytes);
    ParameterSlot parameter(std::size_t variable);

    const Kernel& kernel_;
    const ptx::Function& function_;
    const std::vector<std::vector<MemoryAccess>>& accesses_;
    const std::set<std::size_t>& in_waiting_loops_;
    const std::map<std::size_t, std::uint32_t>& basic_blocks_;
    std::size_t at_ = 0;
    DecodedFunction decoded_;
    std::vector<Slot> temporaries_;
    std::size_t temporaries_in_use_ = 0;
    std::optional<Slot> carry_;
    std::map<std::pair<std::uint64_t, bool>, Slot> constants_;
    std::map<std::size_t, ParameterSlot> parameters_;
};

// One function for each family of instructions. Each returns false if it does not handle the instruction's form.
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

// Helpers that several families use. Those that return a handler return null if none fits.
Handler comparison(std::string_view name, ptx::Type type);
Handler plain_conversion(ptx::Type to, ptx::Type from);
Handler rounding_to_integer(const Decoder& decoder, ptx::Type type);
std::uint32_t add_half_pairs(std::uint32_t a, std::uint32_t b, HalfFormat format);

}  // namespace gridlens::emulator
