#pragma once

#include "gpu/emulator/decoder.h"
#include "gpu/emulator/lanewise.h"
#include "gpu/trace/access_rules.h"
#include "gpu/trace/traffic_rules.h"

namespace gridlens::emulator {

/// Emits an access whose generic address is slot 0 plus `Op::offset`; `values` become the slots after it.
inline Op& emit_access(Decoder& decoder, Handler handler, const std::vector<Slot>& values) {
    const ptx::Operand& address = *decoder.instruction().find(ptx::Operand::Address);
    std::int64_t offset = address.value;
    Slot base;
    if (decoder.instruction().space() == ptx::Space::Shared) {
        // A shared address wraps at 32 bits, offset included.
        base = decoder.temporary(types::u64);
        decoder.emit(lanewise([](u32 start, u32 more) {
                         return u64{rules::window_address(rules::shared_window)} + (start + more);
                     }),
                     {base, decoder.source(address.items[0], types::u32), decoder.constant(offset, types::u32)});
        offset = 0;
    } else {
        base = decoder.source(address.items[0], types::u64);
    }
    Op& op = decoder.emit(handler, {base});
    op.offset = offset;
    op.index = decoder.manner().bits;
    std::copy(values.begin(), values.end(), op.slots.begin() + 1);
    return op;
}

/// Makes one request. `use` gets each lane, and where its access really goes, or null if it is skipped.
template <class T, class Use>
void touch_lanes(const Op& op, Context& context, Mask mask, Use use) {
    const rules::Setup& setup = *context.setup;
    PerLane<rules::u64> addresses;
    Mask served = 0;
    for_each_lane(mask, [&](u32 lane) {
        addresses[lane] = context.lanes<u64>(op.slots[0])[lane] + op.offset;
        rules::u8* real =
            rules::touch(setup, context.threads[lane], *context.frame, addresses[lane], {op.index}, op.site);
        served |= static_cast<Mask>(real != nullptr) << lane;
        use(lane, reinterpret_cast<T*>(real));
    });
    if (setup.counters != nullptr)
        rules::count_request(setup, addresses.data(), served, {op.index}, rules::site_in(*context.frame, op.site));
}

}  // namespace gridlens::emulator
