#include "gpu/emulator/decoder.h"
#include "gpu/emulator/lanewise.h"

namespace gridlens::emulator {
namespace {

ptx::Type part_type(const Decoder& decoder, const ptx::Operand& vector) {
    const std::size_t parts = vector.items.size();
    if ((parts != 2 && parts != 4) || decoder.type().bytes < parts) decoder.refuse();
    return {ptx::Type::Bits, static_cast<u8>(decoder.type().bytes / parts)};
}

void decode_pack(Decoder& decoder) {
    const ptx::Type whole = decoder.type();
    const ptx::Type part = part_type(decoder, decoder.operand(1));
    const Handler append = by_unsigned(whole, []<class T>(T) {
        return lanewise([](T high, u32 low, u32 bits) {
            return static_cast<T>(u64{high} << bits | (low & ((u64{1} << bits) - 1)));
        });
    });
    const Slot packed = decoder.temporary(whole);
    const std::vector<ptx::Operand>& parts = decoder.operand(1).items;
    for (std::size_t index = parts.size(); index-- > 0;)
        decoder.emit(append, {index == 0 ? decoder.destination(whole) : packed, packed,
                              decoder.source(parts[index], part), decoder.constant(part.bytes * u64{8}, types::u32)});
}

void decode_unpack(Decoder& decoder) {
    const ptx::Type part = part_type(decoder, decoder.operand(0));
    // The bits above a narrow part are left in its slot, where nothing reads them.
    const Handler extract = by_unsigned(decoder.type(), []<class T>(T) {
        return lanewise([](T whole, u32 shift) { return static_cast<u32>(whole >> shift); });
    });
    const Slot whole = decoder.source(1);
    u64 shift = 0;
    for (const ptx::Operand& result : decoder.operand(0).items) {
        decoder.emit(extract, {decoder.destination(result, part), whole, decoder.constant(shift, types::u32)});
        shift += part.bytes * u64{8};
    }
}

}  // namespace

bool decode_move(Decoder& decoder) {
    if (decoder.instruction().vector_width() != 1) return false;
    if (decoder.operand(0).kind == ptx::Operand::Vector)
        decode_unpack(decoder);
    else if (decoder.operand(1).kind == ptx::Operand::Vector)
        decode_pack(decoder);
    else
        decoder.emit_plain(copy_handler(decoder.type().bytes == 8));
    return true;
}

}  // namespace gridlens::emulator
