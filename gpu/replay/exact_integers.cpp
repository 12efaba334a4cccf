#include "gpu/replay/exact_integers.h"
#include <algorithm>

namespace gridlens::replay {
namespace {

/// An index needs only a few. A thread with more is hashing.
constexpr std::size_t most_wrapped_per_thread = 64;

/// Works modulo 2⁶⁴, which is exact for every index.
std::uint64_t result_of(const ptx::Instruction& instruction, const std::array<std::uint64_t, 3>& inputs) {
    switch (instruction.opcode) {
    case ptx::Opcode::Add: return inputs[0] + inputs[1];
    case ptx::Opcode::Sub: return inputs[0] - inputs[1];
    case ptx::Opcode::Shl: return inputs[0] << (inputs[1] & 63);
    case ptx::Opcode::Cvt: return inputs[0];
    default: return inputs[0] * inputs[1] + inputs[2];
    }
}

bool is_index_arithmetic(const ptx::Instruction& instruction) {
    using ptx::Opcode;
    if (!instruction.is({Opcode::Add, Opcode::Sub, Opcode::Mul, Opcode::Mad, Opcode::Shl, Opcode::Cvt}) ||
        instruction.has("hi") || instruction.has("sat") || instruction.operands.size() > 4)
        return false;
    const auto is_plain = [](const ptx::Operand& each) {
        return each.kind == ptx::Operand::Register || each.kind == ptx::Operand::Integer;
    };
    const auto is_wide_integer = [](const ptx::Type& type) { return type.kind != ptx::Type::Float && type.bytes >= 4; };
    return std::ranges::all_of(instruction.operands, is_plain) &&
           std::ranges::all_of(instruction.types(), is_wide_integer);
}

}  // namespace

const ExactIntegers::Wrapped* ExactIntegers::find(const emulator::ExecutionPoint& point, const ptx::Operand& operand,
                                                  std::uint32_t lane) const {
    const auto of_thread = wrapped_.find(point.thread(lane).number);
    if (of_thread == wrapped_.end() || operand.kind != ptx::Operand::Register) return nullptr;
    const auto found = of_thread->second.find(
        {point.function.code.registers[operand.value].bytes, point.register_bits(operand.value, lane)});
    return found == of_thread->second.end() ? nullptr : &found->second;
}

void ExactIntegers::follow(const emulator::ExecutionPoint& point) {
    const ptx::Instruction& instruction = point.instruction();
    if (!is_index_arithmetic(instruction)) return;
    const std::vector<ptx::Operand>& operands = instruction.operands;
    const auto bytes_of = [&](const ptx::Operand& operand) -> std::uint32_t {
        return point.function.code.registers[operand.value].bytes;
    };
    const std::uint32_t bytes = bytes_of(operands[0]);
    const bool extends_with_zeros = bytes == 8 && instruction.types().back().kind == ptx::Type::Unsigned;
    emulator::for_each_lane(point.lanes, [&](std::uint32_t lane) {
        std::array<std::uint64_t, 3> real{};
        std::array<std::uint64_t, 3> exact{};
        std::uint32_t site = point.site();
        for (std::size_t index = 0; index + 1 < operands.size(); ++index) {
            const ptx::Operand& input = operands[index + 1];
            const bool is_register = input.kind == ptx::Operand::Register;
            real[index] = is_register ? point.register_bits(input.value, lane) : input.value;
            if (is_register && bytes_of(input) == 4 && !extends_with_zeros)
                real[index] = static_cast<std::int64_t>(static_cast<std::int32_t>(real[index]));
            const Wrapped* known = find(point, input, lane);
            exact[index] = known != nullptr ? known->exact : real[index];
            if (known != nullptr) site = known->site;
        }
        const std::uint64_t bits = result_of(instruction, real) & ~std::uint64_t{0} >> (64 - 8 * bytes);
        const auto meant = static_cast<std::int64_t>(result_of(instruction, exact));
        if (meant == (bytes == 4 ? static_cast<std::int32_t>(bits) : static_cast<std::int64_t>(bits))) return;
        auto& of_thread = wrapped_[point.thread(lane).number];
        if (of_thread.size() == most_wrapped_per_thread) of_thread.clear();
        of_thread[{bytes, bits}] = {meant, site};
    });
}

}  // namespace gridlens::replay
