#include <algorithm>

#include "gpu/emulator/decoder.h"
#include "gpu/emulator/lanewise.h"

namespace gridlens::emulator {
namespace {

/// Shifts past the width are clamped, not wrapped as on x86.
template <class T>
T shift_left(T value, u32 count) {
    return count >= bits_in<T> ? 0 : static_cast<T>(value << count);
}

template <class T>
T shift_right(T value, u32 count) {
    if (std::is_signed_v<T>) return static_cast<T>(value >> std::min(count, bits_in<T> - 1));
    return count >= bits_in<T> ? 0 : static_cast<T>(value >> count);
}

template <class T>
T low_bits(u32 count) {
    return static_cast<T>(~shift_left(static_cast<T>(~T{0}), count));
}

template <class T>
T extract_field(T value, u32 position, u32 length) {
    using Unsigned = std::make_unsigned_t<T>;
    const auto mask = low_bits<Unsigned>(length);
    const auto field = static_cast<Unsigned>(static_cast<Unsigned>(shift_right(value, position)) & mask);
    const bool negative = std::is_signed_v<T> && length != 0 && (shift_right(value, position + length - 1) & 1) != 0;
    return static_cast<T>(negative ? field | ~mask : field);
}

template <class T>
T insert_field(T field, T base, u32 position, u32 length) {
    const T mask = shift_left(low_bits<T>(length), position);
    return static_cast<T>((base & ~mask) | (shift_left(field, position) & mask));
}

/// The position or length of a bit field. The PTX manual allows up to 255. Beyond that, the card's 64-bit instructions
/// clamp the value, and its 32-bit ones use the low byte.
template <class T>
u32 field_operand(u32 value) {
    return sizeof(T) == 8 ? std::min(value, 255U) : value & 0xff;
}

template <class T>
T reverse_bits(T value) {
    T reversed = 0;
    for (u32 bit = 0; bit < bits_in<T>; ++bit) reversed = static_cast<T>(reversed << 1 | (value >> bit & 1));
    return reversed;
}

/// The position of the highest bit that differs from the sign, or all ones if there is none.
template <class T>
u32 highest_bit(T value) {
    const bool negative = std::is_signed_v<T> && (value >> (bits_in<T> - 1)) != 0;
    return static_cast<u32>(std::bit_width(static_cast<std::make_unsigned_t<T>>(negative ? ~value : value))) - 1;
}

u32 permute_bytes(u32 a, u32 b, u32 selectors) {
    const u64 bytes = u64{b} << 32 | a;
    u32 result = 0;
    for (u32 place = 0; place < 4; ++place) {
        const u32 selector = selectors >> 4 * place;
        const u32 byte = bytes >> 8 * (selector & 7) & 0xff;
        result |= ((selector & 8) == 0 ? byte : byte >= 0x80 ? 0xff : 0) << 8 * place;
    }
    return result;
}

u32 look_up_bits(u32 a, u32 b, u32 c, u32 table) {
    u32 result = 0;
    for (u32 row = 0; row < 8; ++row)
        if ((table >> row & 1) != 0)
            result |= ((row & 4) != 0 ? a : ~a) & ((row & 2) != 0 ? b : ~b) & ((row & 1) != 0 ? c : ~c);
    return result;
}

/// The position of the n-th set bit from `base` on, upwards or, for a negative `n`, downwards. Zero asks for `base`
/// itself.
u32 find_nth_set_bit(u32 mask, u32 base, u32 n) {
    // This is what a card gives for the one number that has no negative.
    if (n == 0x80000000) return 0;
    const bool goes_down = n >> 31 != 0;
    u32 left = n == 0 ? 1 : goes_down ? -n : n;
    for (u32 position = base; position < 32; position += goes_down ? ~0U : 1) {
        if ((mask >> position & 1) != 0 && --left == 0) return position;
        if (n == 0) break;
    }
    return ~0U;
}

template <bool Left, bool Clamps>
Handler funnel_shift() {
    return lanewise([](u32 low, u32 high, u32 count) {
        const u32 amount = Clamps ? std::min(count, 32U) : count & 31;
        return static_cast<u32>((u64{high} << 32 | low) >> (Left ? 32 - amount : amount));
    });
}

template <class T>
Handler logic(const Decoder& decoder) {
    if (decoder.is(Opcode::And)) return lanewise([](T a, T b) { return static_cast<T>(a & b); });
    if (decoder.is(Opcode::Or)) return lanewise([](T a, T b) { return static_cast<T>(a | b); });
    if (decoder.is(Opcode::Xor)) return lanewise([](T a, T b) { return static_cast<T>(a ^ b); });
    if (decoder.is(Opcode::Cnot) || decoder.has("pred")) return lanewise([](T a) { return static_cast<T>(a == 0); });
    if (decoder.is(Opcode::Brev)) return lanewise([](T a) { return reverse_bits(a); });
    return lanewise([](T a) { return static_cast<T>(~a); });
}

template <class T>
Handler count(const Decoder& decoder) {
    using Unsigned = std::make_unsigned_t<T>;
    if (decoder.is(Opcode::Popc)) return lanewise([](Unsigned a) { return std::popcount(a); });
    if (decoder.is(Opcode::Clz)) return lanewise([](Unsigned a) { return std::countl_zero(a); });
    if (!decoder.has("shiftamt")) return lanewise([](T a) { return highest_bit(a); });
    return lanewise([](T a) { return highest_bit(a) == ~0U ? ~0U : bits_in<T> - 1 - highest_bit(a); });
}

void decode_positional(Decoder& decoder) {
    const ptx::Type type = decoder.type();
    const Slot result = decoder.destination(type);
    if (decoder.is(Opcode::Bfi)) {
        const Handler insert = by_unsigned(type, []<class T>(T) {
            return lanewise([](T a, T b, u32 position, u32 length) {
                return insert_field(a, b, field_operand<T>(position), field_operand<T>(length));
            });
        });
        decoder.emit(insert, {result, decoder.source(1), decoder.source(2), decoder.source(3, types::u32),
                              decoder.source(4, types::u32)});
    } else if (decoder.is(Opcode::Bfe)) {
        const Handler extract = by_integer(type, []<class T>(T) {
            return lanewise([](T a, u32 position, u32 length) {
                return extract_field(a, field_operand<T>(position), field_operand<T>(length));
            });
        });
        decoder.emit(extract,
                     {result, decoder.source(1), decoder.source(2, types::u32), decoder.source(3, types::u32)});
    } else {
        const Handler shift =
            decoder.is(Opcode::Shl)
                ? by_unsigned(type, []<class T>(T) { return lanewise([](T a, u32 by) { return shift_left(a, by); }); })
                : by_integer(type, []<class T>(T) { return lanewise([](T a, u32 by) { return shift_right(a, by); }); });
        decoder.emit(shift, {result, decoder.source(1), decoder.source(2, types::u32)});
    }
}

}  // namespace

bool decode_bits(Decoder& decoder) {
    const ptx::Instruction& instruction = decoder.instruction();
    if (instruction.is({Opcode::And, Opcode::Or, Opcode::Xor, Opcode::Not, Opcode::Cnot, Opcode::Brev})) {
        const ptx::Type type = decoder.has("pred") ? types::u32 : decoder.type();
        decoder.emit_plain(by_unsigned(type, [&]<class T>(T) { return logic<T>(decoder); }));
    } else if (instruction.is({Opcode::Shl, Opcode::Shr, Opcode::Bfe, Opcode::Bfi})) {
        decode_positional(decoder);
    } else if (instruction.is({Opcode::Popc, Opcode::Clz, Opcode::Bfind})) {
        decoder.emit(by_integer(decoder.type(), [&]<class T>(T) { return count<T>(decoder); }),
                     {decoder.destination(types::u32), decoder.source(1)});
    } else if (decoder.is(Opcode::Shf)) {
        const bool clamps = decoder.has("clamp");
        decoder.emit_plain(decoder.has("l") ? (clamps ? funnel_shift<true, true>() : funnel_shift<true, false>())
                                            : (clamps ? funnel_shift<false, true>() : funnel_shift<false, false>()));
    } else if (decoder.is(Opcode::Bmsk)) {
        decoder.emit_plain(decoder.has("clamp")
                               ? lanewise([](u32 at, u32 width) { return shift_left(low_bits<u32>(width), at); })
                               : lanewise([](u32 at, u32 width) { return low_bits<u32>(width & 31) << (at & 31); }));
    } else if (decoder.is(Opcode::Fns)) {
        decoder.emit_plain(lanewise([](u32 mask, u32 base, u32 n) { return find_nth_set_bit(mask, base, n); }));
    } else if (decoder.is(Opcode::Szext)) {
        decoder.emit_plain(by_integer(decoder.type(), [&]<class T>(T) {
            return decoder.has("clamp")
                       ? lanewise([](T a, u32 bits) { return extract_field(a, 0, std::min(bits, 32U)); })
                       : lanewise([](T a, u32 bits) { return extract_field(a, 0, bits & 31); });
        }));
    } else if (decoder.is(Opcode::Prmt) && instruction.modifiers.size() == 1) {
        decoder.emit_plain(lanewise([](u32 a, u32 b, u32 selectors) { return permute_bytes(a, b, selectors); }));
    } else if (decoder.is(Opcode::Lop3) && instruction.modifiers.size() == 1) {
        decoder.emit_plain(lanewise([](u32 a, u32 b, u32 c, u32 table) { return look_up_bits(a, b, c, table); }));
    } else {
        return false;
    }
    return true;
}

}  // namespace gridlens::emulator
