#include <cmath>

#include "gpu/emulator/decoder.h"
#include "gpu/emulator/float_modifiers.h"
#include "gpu/emulator/lanewise.h"

namespace gridlens::emulator {
namespace {

template <class T>
Handler ordered_comparison(std::string_view name) {
    if (name == "eq") return lanewise([](T a, T b) -> u32 { return a == b; });
    if (name == "ne") return lanewise([](T a, T b) -> u32 { return a < b || a > b; });
    if (name == "lt" || name == "lo") return lanewise([](T a, T b) -> u32 { return a < b; });
    if (name == "le" || name == "ls") return lanewise([](T a, T b) -> u32 { return a <= b; });
    if (name == "gt" || name == "hi") return lanewise([](T a, T b) -> u32 { return a > b; });
    if (name == "ge" || name == "hs") return lanewise([](T a, T b) -> u32 { return a >= b; });
    return nullptr;
}

template <class T>
Handler float_comparison(std::string_view name) {
    if (name == "equ") return lanewise([](T a, T b) -> u32 { return !std::islessgreater(a, b); });
    if (name == "neu") return lanewise([](T a, T b) -> u32 { return a != b; });
    if (name == "ltu") return lanewise([](T a, T b) -> u32 { return !(a >= b); });
    if (name == "leu") return lanewise([](T a, T b) -> u32 { return !(a > b); });
    if (name == "gtu") return lanewise([](T a, T b) -> u32 { return !(a <= b); });
    if (name == "geu") return lanewise([](T a, T b) -> u32 { return !(a < b); });
    if (name == "num") return lanewise([](T a, T b) -> u32 { return !std::isunordered(a, b); });
    if (name == "nan") return lanewise([](T a, T b) -> u32 { return std::isunordered(a, b); });
    return ordered_comparison<T>(name);
}

template <class T>
Handler classification(const Decoder& decoder) {
    if (decoder.has("finite")) return lanewise([](T a) { return std::isfinite(a); });
    if (decoder.has("infinite")) return lanewise([](T a) { return std::isinf(a); });
    if (decoder.has("number")) return lanewise([](T a) { return !std::isnan(a); });
    if (decoder.has("notanumber")) return lanewise([](T a) { return std::isnan(a); });
    if (decoder.has("normal")) return lanewise([](T a) { return std::isnormal(a) || a == 0; });
    return lanewise([](T a) { return std::fpclassify(a) == FP_SUBNORMAL; });
}

Handler combination(const Decoder& decoder) {
    if (decoder.has("and")) return lanewise([](u32 a, u32 b) { return a & b; });
    if (decoder.has("or")) return lanewise([](u32 a, u32 b) { return a | b; });
    return lanewise([](u32 a, u32 b) { return a ^ b; });
}

Handler selection(ptx::Type type) {
    return type.bytes == 8 ? lanewise([](u64 a, u64 b, u32 first) { return first != 0 ? a : b; })
                           : lanewise([](u32 a, u32 b, u32 first) { return first != 0 ? a : b; });
}

void emit_comparison(Decoder& decoder, Slot result, ptx::Type type) {
    decoder.emit(comparison(decoder.instruction().modifiers.front(), type),
                 {result, float_source(decoder, 1, type), float_source(decoder, 2, type)});
}

void decode_setp(Decoder& decoder) {
    const std::vector<ptx::Operand> results = decoder.operand(0).parts();
    const bool combines = decoder.instruction().operands.size() == 4;
    if (!combines && results.size() == 1)
        return emit_comparison(decoder, decoder.destination(types::predicate), decoder.type());

    const Slot truth = decoder.temporary(types::predicate);
    const Slot other = decoder.temporary(types::predicate);
    emit_comparison(decoder, truth, decoder.type());
    // The predicate to combine with is copied, because it may also be a result. If there is none, the comparison is
    // combined by `xor` with false, which changes nothing.
    decoder.emit(copy_handler(false),
                 {other, combines ? decoder.source(3, types::predicate) : decoder.constant(0, types::u32)});
    for (const ptx::Operand& result : results) {
        decoder.emit(combination(decoder), {decoder.destination(result, types::predicate), truth, other});
        decoder.emit(lanewise([](u32 a) { return a ^ 1; }), {truth, truth});
    }
}

void decode_set(Decoder& decoder) {
    const ptx::Type type = decoder.type();
    const Slot truth = decoder.temporary(types::predicate);
    emit_comparison(decoder, truth, decoder.type(1));
    if (decoder.instruction().operands.size() == 4)
        decoder.emit(combination(decoder), {truth, truth, decoder.source(3, types::predicate)});
    const u32 yes = type.kind == ptx::Type::Float ? std::bit_cast<u32>(1.0F) : ~0U;
    decoder.emit(selection(type),
                 {decoder.destination(type), decoder.constant(yes, type), decoder.constant(0, type), truth});
}

void decode_select(Decoder& decoder) {
    Slot first = decoder.temporary(types::predicate);
    if (decoder.is(Opcode::Slct)) {
        const ptx::Type tested = decoder.type(1);
        decoder.emit(comparison("ge", tested), {first, float_source(decoder, 3, tested), decoder.constant(0, tested)});
    } else {
        first = decoder.source(3, types::predicate);
    }
    decoder.emit(selection(decoder.type()),
                 {decoder.destination(decoder.type()), decoder.source(1), decoder.source(2), first});
}

}  // namespace

Handler comparison(std::string_view name, ptx::Type type) {
    if (type.kind == ptx::Type::Float) return by_float(type, [&]<class T>(T) { return float_comparison<T>(name); });
    return by_integer(type, [&]<class T>(T) { return ordered_comparison<T>(name); });
}

bool decode_compare(Decoder& decoder) {
    if (decoder.is(Opcode::Setp))
        decode_setp(decoder);
    else if (decoder.is(Opcode::Set))
        decode_set(decoder);
    else if (decoder.is(Opcode::Selp) || decoder.is(Opcode::Slct))
        decode_select(decoder);
    else if (decoder.is(Opcode::Testp))
        decoder.emit(by_float(decoder.type(), [&]<class T>(T) { return classification<T>(decoder); }),
                     {decoder.destination(types::predicate), decoder.source(1)});
    else
        return false;
    return true;
}

}  // namespace gridlens::emulator
