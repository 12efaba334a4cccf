#include <cmath>
#include <limits>
#include <utility>

#include "gpu/emulator/decoder.h"
#include "gpu/emulator/float_modifiers.h"
#include "gpu/emulator/lanewise.h"

namespace gridlens::emulator {
namespace {

template <class To, class From>
To saturate(From value) {
    using Limits = std::numeric_limits<To>;
    if (std::cmp_less(value, Limits::min())) return Limits::min();
    return std::cmp_greater(value, Limits::max()) ? Limits::max() : static_cast<To>(value);
}

template <class To, class From>
To truncate_saturating(From value) {
    using Limits = std::numeric_limits<To>;
    // In PTX a NaN converts to zero, or to a value with only the top bit set if either type has 64 bits.
    if (std::isnan(value))
        return sizeof(From) == 8 || sizeof(To) == 8 ? static_cast<To>(u64{1} << (bits_in<To> - 1)) : 0;
    if (value <= static_cast<From>(Limits::min())) return Limits::min();
    return value >= static_cast<From>(Limits::max()) ? Limits::max() : static_cast<To>(value);
}

template <class To, class From>
Handler conversion(bool saturates) {
    if constexpr (std::is_integral_v<To> && std::is_floating_point_v<From>) {
        return lanewise([](From value) { return truncate_saturating<To>(value); });
    } else {
        if constexpr (std::is_integral_v<To>)
            if (saturates) return lanewise([](From value) { return saturate<To>(value); });
        return lanewise([](From value) { return static_cast<To>(value); });
    }
}

template <class Choose>
Handler by_number(ptx::Type type, Choose choose) {
    return type.kind == ptx::Type::Float ? by_float(type, choose) : by_any_integer(type, choose);
}

template <class T>
Handler integer_rounding(const Decoder& decoder) {
    if (decoder.has("rni")) return lanewise([](T value) { return canonical(std::nearbyint(value)); });
    if (decoder.has("rmi")) return lanewise([](T value) { return canonical(std::floor(value)); });
    if (decoder.has("rpi")) return lanewise([](T value) { return canonical(std::ceil(value)); });
    if (decoder.has("rzi") && (decoder.has("bf16") || decoder.type().kind == ptx::Type::Float))
        return lanewise([](T value) { return canonical(std::trunc(value)); });
    return nullptr;
}

}  // namespace

Handler plain_conversion(ptx::Type to, ptx::Type from) {
    return by_number(to, [&]<class To>(To) {
        return by_number(from, []<class From>(From) { return conversion<To, From>(false); });
    });
}

Handler rounding_to_integer(const Decoder& decoder, ptx::Type type) {
    if (type.kind != ptx::Type::Float) return nullptr;
    return by_float(type, [&]<class T>(T) { return integer_rounding<T>(decoder); });
}

bool decode_convert(Decoder& decoder) {
    if (decoder.has("pack")) return false;
    const ptx::Type to = decoder.type(0);
    const ptx::Type from = decoder.type(1);
    Slot input = float_source(decoder, 1, from);
    if (const Handler round = rounding_to_integer(decoder, from)) {
        const Slot rounded = decoder.temporary(from);
        decoder.emit(round, {rounded, input});
        input = rounded;
    }

    const Slot target = decoder.any_destination(decoder.operand(0));
    const bool extends = target.wide && to.bytes < 8;
    const Slot result = extends ? decoder.temporary(to) : decoder.destination(to);
    const Handler convert = by_number(to, [&]<class To>(To) {
        return by_number(from, [&]<class From>(From) { return conversion<To, From>(decoder.has("sat")); });
    });
    apply_rounding(decoder, decoder.emit(convert, {result, input}));
    if (to.kind == ptx::Type::Float) finish_float(decoder, result, to);
    // The card flushes a float by adding zero to it, which also makes a NaN canonical.
    if (decoder.has("ftz") && to.kind == ptx::Type::Float && to.bytes == 4 && from.bytes == 4)
        decoder.emit(lanewise([](float value) { return canonical(value); }), {result, result});
    if (extends)
        decoder.emit(to.kind == ptx::Type::Signed ? conversion<s64, s32>(false) : conversion<u64, u32>(false),
                     {target, result});
    return true;
}

}  // namespace gridlens::emulator
