#include <cmath>

#include "gpu/emulator/decoder.h"
#include "gpu/emulator/float_modifiers.h"
#include "gpu/emulator/lanewise.h"

namespace gridlens::emulator {
namespace {

struct Operation {
    Handler handler = nullptr;
    std::size_t inputs = 0;
};

/// Ignores a NaN, and puts -0 below +0.
template <class T>
T smaller(T a, T b) {
    return std::isnan(b) || a < b || (a == b && std::signbit(a)) ? a : b;
}

template <class T>
T larger(T a, T b) {
    return std::isnan(b) || a > b || (a == b && !std::signbit(a)) ? a : b;
}

template <class T>
Operation exact_operation(const Decoder& decoder) {
    if (decoder.is("add")) return {lanewise([](T a, T b) { return canonical(a + b); }), 2};
    if (decoder.is("sub")) return {lanewise([](T a, T b) { return canonical(a - b); }), 2};
    if (decoder.is("mul")) return {lanewise([](T a, T b) { return canonical(a * b); }), 2};
    if (decoder.is("div")) return {lanewise([](T a, T b) { return canonical(a / b); }), 2};
    if (decoder.is("fma") || decoder.is("mad"))
        return {lanewise([](T a, T b, T c) { return canonical(std::fma(a, b, c)); }), 3};
    if (decoder.is("min")) return {lanewise([](T a, T b) { return canonical(smaller(a, b)); }), 2};
    if (decoder.is("max")) return {lanewise([](T a, T b) { return canonical(larger(a, b)); }), 2};
    if (decoder.is("copysign")) return {lanewise([](T sign, T size) { return std::copysign(size, sign); }), 2};
    if (decoder.is("neg")) return {lanewise([](T a) { return canonical(-a); }), 1};
    if (decoder.is("abs")) return {lanewise([](T a) { return canonical(std::abs(a)); }), 1};
    if (decoder.is("rcp")) return {lanewise([](T a) { return canonical(1 / a); }), 1};
    if (decoder.is("sqrt")) return {lanewise([](T a) { return canonical(std::sqrt(a)); }), 1};
    if (decoder.is("rsqrt"))
        return {lanewise([](T a) { return canonical(static_cast<T>(1 / std::sqrt(double{a}))); }), 1};
    return {};
}

/// The card approximates these, so the last bits can differ.
Handler transcendental(const Decoder& decoder) {
    if (decoder.is("sin")) return lanewise([](float a) { return canonical(std::sin(a)); });
    if (decoder.is("cos")) return lanewise([](float a) { return canonical(std::cos(a)); });
    if (decoder.is("lg2")) return lanewise([](float a) { return canonical(std::log2(a)); });
    if (decoder.is("ex2")) return lanewise([](float a) { return canonical(std::exp2(a)); });
    if (decoder.is("tanh")) return lanewise([](float a) { return canonical(std::tanh(a)); });
    return nullptr;
}

}  // namespace

bool decode_float(Decoder& decoder) {
    const ptx::Type type = decoder.type();
    if (type.kind != ptx::Type::Float) return false;
    if (decoder.has("NaN") || decoder.has("xorsign")) decoder.refuse();
    Operation operation = type.bytes == 4 ? exact_operation<float>(decoder) : exact_operation<double>(decoder);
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
