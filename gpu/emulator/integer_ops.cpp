#include <algorithm>
#include <limits>

#include "gpu/emulator/decoder.h"
#include "gpu/emulator/lanewise.h"

namespace gridlens::emulator {
namespace {

__extension__ using s128 = __int128;
__extension__ using u128 = unsigned __int128;

template <class T, class Signed, class Unsigned>
using SignedAs = std::conditional_t<std::is_signed_v<T>, Signed, Unsigned>;

template <class T>
using Doubled = std::conditional_t<sizeof(T) == 2, SignedAs<T, s32, u32>,
                                   std::conditional_t<sizeof(T) == 4, SignedAs<T, s64, u64>, SignedAs<T, s128, u128>>>;

template <class T>
T wrapping_product(T a, T b) {
    return static_cast<T>(Stored<T>{a} * Stored<T>{b});
}

template <class T>
T wrapping_negation(T a) {
    return static_cast<T>(0 - static_cast<std::make_unsigned_t<T>>(a));
}

/// Dividing by zero does not trap on the card; it gives all ones.
template <class T>
T quotient(T a, T b) {
    if (b == 0) return static_cast<T>(-1);
    if (std::is_signed_v<T> && b == static_cast<T>(-1)) return wrapping_negation(a);
    return static_cast<T>(a / b);
}

template <class T>
T remainder(T a, T b) {
    if (b == 0) return static_cast<T>(-1);
    if (std::is_signed_v<T> && b == static_cast<T>(-1)) return 0;
    return static_cast<T>(a % b);
}

Handler addition(ptx::Type type) {
    return by_unsigned(type, []<class T>(T) { return lanewise([](T a, T b) { return static_cast<T>(a + b); }); });
}

Handler subtraction(ptx::Type type) {
    return by_unsigned(type, []<class T>(T) { return lanewise([](T a, T b) { return static_cast<T>(a - b); }); });
}

Handler product(const Decoder& decoder) {
    const bool high = decoder.has("hi");
    if (decoder.instruction().is({Opcode::Mul24, Opcode::Mad24})) {
        return by_integer(decoder.type(), [&]<class T>(T) {
            using Wide = SignedAs<T, s64, u64>;
            constexpr static auto low24 = [](u32 value) { return static_cast<Wide>(u64{value} << 40) >> 40; };
            return high ? lanewise([](u32 a, u32 b) { return static_cast<u32>(low24(a) * low24(b) >> 16); })
                        : lanewise([](u32 a, u32 b) { return static_cast<u32>(low24(a) * low24(b)); });
        });
    }
    if (decoder.has("lo"))
        return by_unsigned(decoder.type(),
                           []<class T>(T) { return lanewise([](T a, T b) { return wrapping_product(a, b); }); });
    return by_integer(decoder.type(), [&]<class T>(T) -> Handler {
        if (high) return lanewise([](T a, T b) { return static_cast<T>(Doubled<T>{a} * b >> bits_in<T>); });
        if constexpr (sizeof(T) < 8) return lanewise([](T a, T b) -> Doubled<T> { return Doubled<T>{a} * b; });
        return nullptr;
    });
}

/// `a + b` or `a - b`, with the carry flag read, written or both. The card subtracts by adding `~b + 1`, so after a
/// subtraction the flag is set if nothing was borrowed. The compiler relies on that where it mixes `add.cc` with
/// `subc`.
void emit_with_carry(Decoder& decoder, bool subtracts, Slot a, Slot b) {
    const ptx::Type type = decoder.type();
    const Slot carry_in = decoder.instruction().is({Opcode::Addc, Opcode::Subc, Opcode::Madc})
                              ? decoder.carry()
                              : decoder.constant(subtracts ? 1 : 0, types::u32);
    if (subtracts) {
        const Slot inverted = decoder.temporary(type);
        decoder.emit(by_unsigned(type, []<class T>(T) { return lanewise([](T x) { return static_cast<T>(~x); }); }),
                     {inverted, b});
        b = inverted;
    }
    const Slot result = decoder.temporary(type);
    const Handler sum = by_unsigned(
        type, []<class T>(T) { return lanewise([](T x, T y, u32 c) { return static_cast<T>(x + y + c); }); });
    const Handler carry_out = by_unsigned(type, []<class T>(T) {
        return lanewise([](T x, T y, u32 c) { return (u128{x} + y + c) >> bits_in<T> != 0; });
    });
    decoder.emit(sum, {result, a, b, carry_in});
    if (decoder.has("cc")) decoder.emit(carry_out, {decoder.carry(), a, b, carry_in});
    decoder.emit(copy_handler(result.wide), {decoder.destination(type), result});
}

void decode_multiply(Decoder& decoder) {
    ptx::Type result = decoder.type();
    if (decoder.has("wide")) result.bytes *= 2;
    const bool adds = decoder.instruction().is({Opcode::Mad, Opcode::Madc, Opcode::Mad24});
    const Slot multiplied = adds ? decoder.temporary(result) : decoder.destination(result);
    decoder.emit(product(decoder), {multiplied, decoder.source(1), decoder.source(2)});
    if (decoder.is(Opcode::Madc) || decoder.has("cc"))
        emit_with_carry(decoder, false, multiplied, decoder.source(3));
    else if (adds)
        decoder.emit(addition(result), {decoder.destination(result), multiplied, decoder.source(3, result)});
}

template <class T>
Handler signed_operation(const Decoder& decoder) {
    if (decoder.is(Opcode::Div)) return lanewise([](T a, T b) { return quotient(a, b); });
    if (decoder.is(Opcode::Rem)) return lanewise([](T a, T b) { return remainder(a, b); });
    if (decoder.is(Opcode::Min)) return lanewise([](T a, T b) { return a < b ? a : b; });
    if (decoder.is(Opcode::Max)) return lanewise([](T a, T b) { return a > b ? a : b; });
    if (decoder.is(Opcode::Neg)) return lanewise([](T a) { return wrapping_negation(a); });
    if (decoder.is(Opcode::Abs)) return lanewise([](T a) { return a > 0 ? a : wrapping_negation(a); });
    return lanewise([](T a, T b, T c) {
        using Unsigned = std::make_unsigned_t<T>;
        return static_cast<T>(static_cast<Unsigned>(c) + static_cast<Unsigned>(std::max(a, b)) -
                              static_cast<Unsigned>(std::min(a, b)));
    });
}

/// Part `index` of a word that is cut into parts of `bits` each.
u32 part_of(u32 word, u32 index, u32 bits, bool is_signed) {
    const u32 at_top = word << (32 - bits * (index + 1));
    return is_signed ? static_cast<u32>(static_cast<s32>(at_top) >> (32 - bits)) : at_top >> (32 - bits);
}

/// The optimiser makes these out of a weighted sum of bytes, such as a pixel's grey level.
void decode_dot_product(Decoder& decoder) {
    enum Mode : u32 { SignedA = 1, SignedB = 2, Halves = 4, High = 8 };
    const auto flag = [](bool set, u32 bit) { return set ? bit : 0; };
    const u32 mode = flag(decoder.type(0).kind == ptx::Type::Signed, SignedA) |
                     flag(decoder.type(1).kind == ptx::Type::Signed, SignedB) | flag(decoder.is(Opcode::Dp2a), Halves) |
                     flag(decoder.has("hi"), High);
    const Handler handler = lanewise([](u32 a, u32 b, u32 sum, u32 how) {
        const u32 parts = (how & Halves) != 0 ? 2 : 4;
        for (u32 part = 0; part < parts; ++part)
            sum += part_of(a, part, 32 / parts, (how & SignedA) != 0) *
                   part_of(b, (how & High) != 0 ? part + 2 : part, 8, (how & SignedB) != 0);
        return sum;
    });
    decoder.emit(handler, {decoder.destination(types::u32), decoder.source(1), decoder.source(2), decoder.source(3),
                           decoder.constant(mode, types::u32)});
}

s32 saturate(s64 value) {
    return static_cast<s32>(std::clamp<s64>(value, std::numeric_limits<s32>::min(), std::numeric_limits<s32>::max()));
}

}  // namespace

bool decode_integer(Decoder& decoder) {
    const ptx::Instruction& instruction = decoder.instruction();
    const bool subtracts = instruction.is({Opcode::Sub, Opcode::Subc});
    if (decoder.has("relu") || (decoder.has("sat") && !instruction.is({Opcode::Add, Opcode::Sub}))) return false;
    if (instruction.is({Opcode::Mul, Opcode::Mad, Opcode::Madc, Opcode::Mul24, Opcode::Mad24})) {
        decode_multiply(decoder);
    } else if (instruction.is({Opcode::Dp4a, Opcode::Dp2a})) {
        decode_dot_product(decoder);
    } else if (instruction.is({Opcode::Addc, Opcode::Subc}) || decoder.has("cc")) {
        const Slot a = decoder.source(1);
        emit_with_carry(decoder, subtracts, a, decoder.source(2));
    } else if (decoder.has("sat")) {
        decoder.emit_plain(subtracts ? lanewise([](s32 a, s32 b) { return saturate(s64{a} - b); })
                                     : lanewise([](s32 a, s32 b) { return saturate(s64{a} + b); }));
    } else if (instruction.is({Opcode::Add, Opcode::Sub})) {
        decoder.emit_plain(subtracts ? subtraction(decoder.type()) : addition(decoder.type()));
    } else if (instruction.is(
                   {Opcode::Div, Opcode::Rem, Opcode::Min, Opcode::Max, Opcode::Neg, Opcode::Abs, Opcode::Sad})) {
        decoder.emit_plain(by_integer(decoder.type(), [&]<class T>(T) { return signed_operation<T>(decoder); }));
    } else {
        return false;
    }
    return true;
}

}  // namespace gridlens::emulator
