#include <cmath>
#include <numbers>

#include "gpu/emulator/decoder.h"
#include "gpu/emulator/float_modifiers.h"
#include "gpu/emulator/lanewise.h"

namespace gridlens::emulator {
namespace {

struct Operation {
    Handler handler = nullptr;
    std::size_t inputs = 0;
};

template <class T>
Operation exact_operation(const Decoder& decoder) {
    if (decoder.is(Opcode::Add)) return {lanewise([](T a, T b) { return canonical(a + b); }), 2};
    if (decoder.is(Opcode::Sub)) return {lanewise([](T a, T b) { return canonical(a - b); }), 2};
    if (decoder.is(Opcode::Mul)) return {lanewise([](T a, T b) { return canonical(a * b); }), 2};
    if (decoder.is(Opcode::Div)) return {lanewise([](T a, T b) { return canonical(a / b); }), 2};
    if (decoder.is(Opcode::Fma) || decoder.is(Opcode::Mad))
        return {lanewise([](T a, T b, T c) { return canonical(std::fma(a, b, c)); }), 3};
    if (decoder.is(Opcode::Min)) return {lanewise([](T a, T b) { return canonical(smaller(a, b)); }), 2};
    if (decoder.is(Opcode::Max)) return {lanewise([](T a, T b) { return canonical(larger(a, b)); }), 2};
    if (decoder.is(Opcode::Copysign)) return {lanewise([](T sign, T size) { return std::copysign(size, sign); }), 2};
    if (decoder.is(Opcode::Neg)) return {lanewise([](T a) { return canonical(-a); }), 1};
    if (decoder.is(Opcode::Abs)) return {lanewise([](T a) { return canonical(std::abs(a)); }), 1};
    if (decoder.is(Opcode::Rcp)) return {lanewise([](T a) { return canonical(1 / a); }), 1};
    if (decoder.is(Opcode::Sqrt)) return {lanewise([](T a) { return canonical(std::sqrt(a)); }), 1};
    if (decoder.is(Opcode::Rsqrt))
        return {lanewise([](T a) { return canonical(static_cast<T>(1 / std::sqrt(double{a}))); }), 1};
    return {};
}

/// The card first converts an angle to turns, in single precision, so a large angle loses all its accuracy. This does
/// the same.
double reduced_angle(float angle) {
    constexpr double turn = 2 * std::numbers::pi;
    const double exact = double{angle} * static_cast<float>(1 / turn);
    constexpr u64 below_single_precision = (u64{1} << 29) - 1;
    return std::fmod(std::bit_cast<double>(std::bit_cast<u64>(exact) & ~below_single_precision), 1.0) * turn;
}

/// `__fdividef` multiplies by the reciprocal, which it flushes to zero for a divisor past 2^126.
float fast_quotient(float a, float b) { return std::abs(b) > 0x1p126F ? a * std::copysign(0.0F, b) : a / b; }

/// The card rounds a product as if the exponent range were unlimited, and only then flushes it. Testing twice the
/// product has the same effect here: the largest subnormal products are not rounded up to a normal number first.
float flushed_product(float a, float b) {
    const auto doubled = static_cast<float>(2.0 * a * b);
    return std::abs(doubled) < 2 * std::numeric_limits<float>::min() ? std::copysign(0.0F, doubled) : a * b;
}

/// The operations that have special behaviour in single precision.
Operation single_precision_operation(const Decoder& decoder) {
    if (decoder.is(Opcode::Div) && decoder.has("approx"))
        return {lanewise([](float a, float b) { return canonical(fast_quotient(a, b)); }), 2};
    if (decoder.is(Opcode::Mul) && decoder.has("ftz"))
        return {lanewise([](float a, float b) { return canonical(flushed_product(a, b)); }), 2};
    if (!decoder.has("NaN")) return {};
    if (decoder.is(Opcode::Min))
        return {lanewise([](float a, float b) { return canonical(std::isunordered(a, b) ? NAN : smaller(a, b)); }), 2};
    return {lanewise([](float a, float b) { return canonical(std::isunordered(a, b) ? NAN : larger(a, b)); }), 2};
}

/// The card only approximates these functions, so its last bits can differ from the results here.
Handler transcendental(const Decoder& decoder) {
    if (decoder.is(Opcode::Sin))
        return lanewise([](float a) { return canonical(static_cast<float>(std::sin(reduced_angle(a)))); });
    if (decoder.is(Opcode::Cos))
        return lanewise([](float a) { return canonical(static_cast<float>(std::cos(reduced_angle(a)))); });
    if (decoder.is(Opcode::Lg2)) return lanewise([](float a) { return canonical(std::log2(a)); });
    if (decoder.is(Opcode::Ex2)) return lanewise([](float a) { return canonical(std::exp2(a)); });
    if (decoder.is(Opcode::Tanh)) return lanewise([](float a) { return canonical(std::tanh(a)); });
    return nullptr;
}

}  // namespace

bool decode_float(Decoder& decoder) {
    const ptx::Type type = decoder.type();
    if (type.kind != ptx::Type::Float) return false;

    Operation operation = type.bytes == 4 ? single_precision_operation(decoder) : exact_operation<double>(decoder);
    if (operation.handler == nullptr && type.bytes == 4) operation = exact_operation<float>(decoder);
    if (operation.handler == nullptr && type.bytes == 4) operation = {transcendental(decoder), 1};
    if (decoder.instruction().operands.size() != operation.inputs + 1) decoder.refuse();

    std::array<Slot, 5> slots{decoder.destination(type)};
    for (std::size_t index = 1; index <= operation.inputs; ++index) slots[index] = float_source(decoder, index, type);
    Op& op = decoder.emit(operation.handler);
    op.slots = slots;
    apply_rounding(decoder, op);
    finish_float(decoder, slots[0], type);
    return true;
}

}  // namespace gridlens::emulator
