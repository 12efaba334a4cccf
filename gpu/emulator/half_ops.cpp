#include <algorithm>
#include <bit>
#include <cmath>

#include "gpu/emulator/decoder.h"
#include "gpu/emulator/float_modifiers.h"
#include "gpu/emulator/lanewise.h"
#include "gpu/model/half.h"

// Half-precision arithmetic is done in doubles. A double holds any sum or product of halves so closely that rounding it
// to a half gives the correctly rounded result.
namespace gridlens::emulator {
namespace {

constexpr ptx::Type f64{ptx::Type::Float, 8};

bool is_packed(const Decoder& decoder) { return decoder.has("f16x2") || decoder.has("bf16x2"); }

/// Nothing for a type that is neither a half nor a pair of them.
std::optional<HalfFormat> half_format(std::string_view type) {
    if (type.starts_with("bf16")) return HalfFormat::BrainFloat;
    return type.starts_with("f16") ? std::optional(HalfFormat::Half) : std::nullopt;
}

// An instruction's name ends with the type of its inputs. In `cvt` and `set`, the result's type comes just before that.
std::string_view input_type(const Decoder& decoder) { return decoder.instruction().modifiers.back(); }
std::string_view result_type(const Decoder& decoder) {
    const std::vector<std::string>& modifiers = decoder.instruction().modifiers;
    return decoder.instruction().is({Opcode::Cvt, Opcode::Set}) && modifiers.size() > 1 ? modifiers.rbegin()[1]
                                                                                        : modifiers.back();
}

Slot format_slot(Decoder& decoder, std::string_view type) {
    if (!half_format(type)) decoder.refuse();
    return decoder.constant(static_cast<u32>(*half_format(type)), types::u32);
}

u32 without_subnormal(u32 half, u32 fraction_bits) {
    return (half & 0x7fff) >> fraction_bits == 0 ? half & 0x8000 : half;
}

/// In a conversion, `.ftz` applies only to the single-precision side.
bool flushes_halves(const Decoder& decoder) { return decoder.has("ftz") && !decoder.is(Opcode::Cvt); }

Slot widened(Decoder& decoder, std::size_t operand, u32 part) {
    const Slot wide = decoder.temporary(f64);
    decoder.emit(
        lanewise([](u32 bits, u32 shift, u32 flushes, u32 format) {
            const u32 half = bits >> shift & 0xffff;
            return half_to_double(flushes != 0 ? without_subnormal(half, format) : half, HalfFormat{format});
        }),
        {wide, decoder.source(operand, types::u32), decoder.constant(u64{16} * part, types::u32),
         decoder.constant(flushes_halves(decoder) ? 1 : 0, types::u32), format_slot(decoder, input_type(decoder))});
    return wide;
}

Slot narrowed(Decoder& decoder, Slot wide) {
    const Slot half = decoder.temporary(types::u32);
    const Slot format = format_slot(decoder, result_type(decoder));
    if (decoder.has("sat"))
        decoder.emit(lanewise([](double value) { return value > 0 ? std::min(value, 1.0) : 0.0; }), {wide, wide});
    if (decoder.has("relu"))
        decoder.emit(lanewise([](double value) { return value <= 0 ? 0.0 : value; }), {wide, wide});
    const Handler round = lanewise([](double value, u32 to) { return half_from_double(value, HalfFormat{to}); });
    apply_rounding(decoder, decoder.emit(round, {half, wide, format}));
    if (flushes_halves(decoder))
        decoder.emit(lanewise([](u32 bits, u32 of) { return without_subnormal(bits, of); }), {half, half, format});
    return half;
}

/// Computes `a * b + c`, rounded to odd. The product is exact, but the sum may not be. Making an inexact sum's last bit
/// odd keeps it from looking like a tie when it is rounded again, to a half.
double fused_for_halves(double a, double b, double c) {
    const double sum = a * b + c;
    const double error = std::abs(a * b) > std::abs(c) ? c - (sum - a * b) : a * b - (sum - c);
    if (!std::isfinite(sum) || error == 0 || (std::bit_cast<u64>(sum) & 1) != 0) return sum;
    return std::nextafter(sum, std::copysign(HUGE_VAL, error));
}

void emit_result(Decoder& decoder, const std::vector<Slot>& parts) {
    decoder.emit(
        lanewise([](u32 low, u32 high) { return (low & 0xffff) | high << 16; }),
        {decoder.destination(types::u32), parts[0], parts.size() > 1 ? parts.back() : decoder.constant(0, types::u32)});
}

Handler arithmetic(const Decoder& decoder) {
    if (decoder.is(Opcode::Add)) return lanewise([](double a, double b) { return a + b; });
    if (decoder.is(Opcode::Sub)) return lanewise([](double a, double b) { return a - b; });
    if (decoder.is(Opcode::Mul)) return lanewise([](double a, double b) { return a * b; });
    if (decoder.is(Opcode::Fma))
        return lanewise([](double a, double b, double c) { return fused_for_halves(a, b, c); });
    if (decoder.has("NaN"))
        return decoder.is(Opcode::Min)
                   ? lanewise([](double a, double b) { return std::isunordered(a, b) ? NAN : smaller(a, b); })
                   : lanewise([](double a, double b) { return std::isunordered(a, b) ? NAN : larger(a, b); });
    if (decoder.is(Opcode::Min)) return lanewise([](double a, double b) { return smaller(a, b); });
    if (decoder.is(Opcode::Max)) return lanewise([](double a, double b) { return larger(a, b); });
    if (decoder.is(Opcode::Neg)) return lanewise([](double a) { return -a; });
    if (decoder.is(Opcode::Abs)) return lanewise([](double a) { return std::abs(a); });
    if (decoder.is(Opcode::Ex2)) return lanewise([](double a) { return std::exp2(a); });
    if (decoder.is(Opcode::Tanh)) return lanewise([](double a) { return std::tanh(a); });
    return nullptr;
}

void decode_arithmetic(Decoder& decoder) {
    const std::size_t operands = decoder.instruction().operands.size();
    if (operands != decoder.instruction().info().operands.size()) decoder.refuse();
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
    if (decoder.instruction().operands.size() != 3) decoder.refuse();
    const std::optional<HalfFormat> gives_half = half_format(result_type(decoder));
    std::vector<Slot> parts;
    for (u32 part = 0; part < (is_packed(decoder) ? 2 : 1); ++part) {
        if (decoder.is(Opcode::Setp) && part >= results.size()) decoder.refuse();
        const Slot truth = decoder.is(Opcode::Setp) ? decoder.destination(results[part], types::predicate)
                                                    : decoder.temporary(types::u32);
        decoder.emit(comparison(decoder.instruction().modifiers.front(), f64),
                     {truth, widened(decoder, 1, part), widened(decoder, 2, part)});
        if (decoder.is(Opcode::Setp)) continue;
        decoder.emit(
            lanewise([](u32 holds, u32 yes) { return holds * yes; }),
            {truth, truth, decoder.constant(gives_half ? half_from_double(1, *gives_half) : 0xffff, types::u32)});
        parts.push_back(truth);
    }
    if (parts.size() == 1 && !gives_half) parts.push_back(parts[0]);
    if (!parts.empty()) emit_result(decoder, parts);
}

/// A NaN that is converted from a double keeps its sign and the top of its payload. Other conversions do not keep them.
u32 with_payload(u32 half, double from, u32 fraction_bits) {
    if (!std::isnan(from)) return half;
    const auto bits = std::bit_cast<u64>(from);
    const u32 quiet = 0x7fff >> (fraction_bits - 1) << (fraction_bits - 1);
    return static_cast<u32>((bits >> 48 & 0x8000) | quiet | (bits >> (52 - fraction_bits) & 0x7fff));
}

void decode_conversion(Decoder& decoder) {
    if (input_type(decoder) == "bf16" && result_type(decoder) == "f32" && !decoder.has("ftz")) {
        decoder.emit(lanewise([](u32 bits) { return bits << 16; }),
                     {decoder.destination(types::u32), decoder.source(1, types::u32)});
        return;
    }
    const bool from_half = half_format(input_type(decoder)).has_value();
    const std::optional<ptx::Type> from = ptx::Type::named(input_type(decoder));
    if (!from_half && !from) decoder.refuse();
    const auto input = [&](std::size_t operand) {
        if (from_half) return widened(decoder, operand, 0);
        const Slot wide = decoder.temporary(f64);
        const Slot source = float_source(decoder, operand, *from);
        apply_rounding(decoder, decoder.emit(plain_conversion(f64, *from), {wide, source}));
        return wide;
    };
    if (is_packed(decoder)) return emit_result(decoder, {narrowed(decoder, input(2)), narrowed(decoder, input(1))});
    const Slot wide = input(1);
    if (const Handler round = rounding_to_integer(decoder, f64)) decoder.emit(round, {wide, wide});
    if (half_format(result_type(decoder))) {
        const Slot half = narrowed(decoder, wide);
        if (input_type(decoder) == "f64")
            decoder.emit(lanewise([](u32 bits, double value, u32 format) { return with_payload(bits, value, format); }),
                         {half, half, wide, format_slot(decoder, result_type(decoder))});
        return emit_result(decoder, {half});
    }
    // Convert through a float, because a float's NaN converts to the same result as a half's.
    constexpr ptx::Type f32{ptx::Type::Float, 4};
    const ptx::Type to = decoder.type();
    const Slot single = decoder.temporary(f32);
    const Slot result = decoder.destination(to);
    decoder.emit(lanewise([](double value) { return canonical(static_cast<float>(value)); }), {single, wide});
    decoder.emit(plain_conversion(to, f32), {result, single});
    if (to.kind == ptx::Type::Float) finish_float(decoder, result, to);
}

}  // namespace

std::uint32_t add_half_pairs(std::uint32_t a, std::uint32_t b, HalfFormat format) {
    const auto add = [&](u32 shift) {
        const double sum =
            half_to_double(static_cast<u16>(a >> shift), format) + half_to_double(static_cast<u16>(b >> shift), format);
        return u32{half_from_double(sum, format)} << shift;
    };
    return add(0) | add(16);
}

bool decode_half(Decoder& decoder) {
    const auto is_half = [](const std::string& modifier) { return half_format(modifier).has_value(); };
    if (std::ranges::none_of(decoder.instruction().modifiers, is_half)) return false;
    if (decoder.is(Opcode::Cvt))
        decode_conversion(decoder);
    else if (decoder.is(Opcode::Setp) || decoder.is(Opcode::Set))
        decode_comparison(decoder);
    else
        decode_arithmetic(decoder);
    return true;
}

}  // namespace gridlens::emulator
