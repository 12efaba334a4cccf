#include <algorithm>
#include <cmath>

#include "gpu/emulator/decoder.h"
#include "gpu/emulator/float_modifiers.h"
#include "gpu/emulator/lanewise.h"
#include "gpu/model/half.h"

// A double holds any sum or product of halves closely enough that rounding it once more gives the half's own result.
namespace gridlens::emulator {
namespace {

constexpr ptx::Type f64{ptx::Type::Float, 8};

bool is_packed(const Decoder& decoder) { return decoder.has("f16x2"); }

Slot widened(Decoder& decoder, std::size_t operand, u32 part) {
    const Slot wide = decoder.temporary(f64);
    decoder.emit(lanewise([](u32 bits, u32 shift, u32 flushes) {
                     const auto half = static_cast<u16>(bits >> shift);
                     return half_to_double(flushes != 0 && (half & 0x7c00) == 0 ? half & 0x8000 : half);
                 }),
                 {wide, decoder.source(operand, types::u32), decoder.constant(u64{16} * part, types::u32),
                  decoder.constant(decoder.has("ftz") ? 1 : 0, types::u32)});
    return wide;
}

Slot narrowed(Decoder& decoder, Slot wide) {
    const Slot half = decoder.temporary(types::u32);
    if (decoder.has("sat"))
        decoder.emit(lanewise([](double value) { return value > 0 ? std::min(value, 1.0) : 0.0; }), {wide, wide});
    apply_rounding(decoder, decoder.emit(lanewise([](double value) { return half_from_double(value); }), {half, wide}));
    if (decoder.has("ftz"))
        decoder.emit(lanewise([](u32 bits) { return (bits & 0x7c00) == 0 ? bits & 0x8000 : bits; }), {half, half});
    return half;
}

void emit_result(Decoder& decoder, const std::vector<Slot>& parts) {
    decoder.emit(
        lanewise([](u32 low, u32 high) { return (low & 0xffff) | high << 16; }),
        {decoder.destination(types::u32), parts[0], parts.size() > 1 ? parts.back() : decoder.constant(0, types::u32)});
}

Handler arithmetic(const Decoder& decoder) {
    if (decoder.is("add")) return lanewise([](double a, double b) { return a + b; });
    if (decoder.is("sub")) return lanewise([](double a, double b) { return a - b; });
    if (decoder.is("mul")) return lanewise([](double a, double b) { return a * b; });
    if (decoder.is("fma")) return lanewise([](double a, double b, double c) { return a * b + c; });
    if (decoder.is("neg")) return lanewise([](double a) { return -a; });
    if (decoder.is("abs")) return lanewise([](double a) { return std::abs(a); });
    if (decoder.is("ex2")) return lanewise([](double a) { return std::exp2(a); });
    if (decoder.is("tanh")) return lanewise([](double a) { return std::tanh(a); });
    return nullptr;
}

void decode_arithmetic(Decoder& decoder) {
    const std::size_t operands = decoder.instruction().operands.size();
    if (operands != (decoder.is("fma") ? 4 : decoder.instruction().is({"add", "sub", "mul"}) ? 3 : 2)) decoder.refuse();
    std::vector<Slot> parts;
    for (u32 part = 0; part < (is_packed(decoder) ? 2 : 1); ++part) {
        std::array<Slot, 5> slots{decoder.temporary(f64)};
        for (std::size_t index = 1; index < operands; ++index) slots[index] = widened(decoder, index, part);
        decoder.emit(arithmetic(decoder)).slots = slots;
        parts.push_back(narrowed(decoder, slots[0]));
    }
    emit_result(decoder, parts);
}

void decode_comparison(Decoder& decoder) {
    const std::vector<ptx::Operand> results = decoder.operand(0).parts();
    const std::vector<std::string>& modifiers = decoder.instruction().modifiers;
    if (decoder.instruction().operands.size() != 3 || !modifiers.back().starts_with("f16")) decoder.refuse();
    const bool gives_half = modifiers[modifiers.size() - 2].starts_with("f16");
    std::vector<Slot> parts;
    for (u32 part = 0; part < (is_packed(decoder) ? 2 : 1); ++part) {
        if (decoder.is("setp") && part >= results.size()) decoder.refuse();
        const Slot truth =
            decoder.is("setp") ? decoder.destination(results[part], types::predicate) : decoder.temporary(types::u32);
        decoder.emit(comparison(modifiers.front(), f64), {truth, widened(decoder, 1, part), widened(decoder, 2, part)});
        if (decoder.is("setp")) continue;
        decoder.emit(lanewise([](u32 holds, u32 yes) { return holds * yes; }),
                     {truth, truth, decoder.constant(gives_half ? half_from_double(1) : 0xffff, types::u32)});
        parts.push_back(truth);
    }
    if (parts.size() == 1 && !gives_half) parts.push_back(parts[0]);
    if (!parts.empty()) emit_result(decoder, parts);
}

void decode_conversion(Decoder& decoder) {
    const ptx::Type to = decoder.type(0);
    const ptx::Type from = decoder.type(1);
    const auto is_half = [](ptx::Type type) { return type.kind == ptx::Type::Float && type.bytes == 2; };
    Slot wide = decoder.temporary(f64);
    if (is_half(from))
        wide = widened(decoder, 1, 0);
    else
        decoder.emit(plain_conversion(f64, from), {wide, float_source(decoder, 1, from)});
    if (const Handler round = rounding_to_integer(decoder, f64)) decoder.emit(round, {wide, wide});
    if (is_half(to)) return emit_result(decoder, {narrowed(decoder, wide)});
    // By way of a float, whose NaN converts as a half's does.
    constexpr ptx::Type f32{ptx::Type::Float, 4};
    const Slot single = decoder.temporary(f32);
    decoder.emit(lanewise([](double value) { return canonical(static_cast<float>(value)); }), {single, wide});
    decoder.emit(plain_conversion(to, f32), {decoder.destination(to), single});
}

u32 add_halves(u32 a, u32 b, u32 shift) {
    return u32{half_from_double(half_to_double(static_cast<u16>(a >> shift)) +
                                half_to_double(static_cast<u16>(b >> shift)))}
           << shift;
}

}  // namespace

std::uint32_t add_half_pairs(std::uint32_t a, std::uint32_t b) { return add_halves(a, b, 0) | add_halves(a, b, 16); }

bool decode_half(Decoder& decoder) {
    if ((!decoder.has("f16") && !is_packed(decoder)) || decoder.instruction().is({"atom", "red"})) return false;
    if (decoder.has("relu") || decoder.has("satfinite") || (decoder.is("cvt") && is_packed(decoder))) decoder.refuse();
    if (decoder.is("cvt"))
        decode_conversion(decoder);
    else if (decoder.is("setp") || decoder.is("set"))
        decode_comparison(decoder);
    else
        decode_arithmetic(decoder);
    return true;
}

}  // namespace gridlens::emulator
