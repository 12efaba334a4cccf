#include <algorithm>

#include "gpu/emulator/lanewise.h"
#include "gpu/emulator/request.h"
#include "gpu/rules/atomics.h"

namespace gridlens::emulator {
namespace {

/// Writes a lane's value, extended to the register's width according to the signedness of `T`.
template <class T>
void put(const WarpContext& context, Slot slot, u32 lane, T value) {
    if (slot.wide)
        context.lanes<u64>(slot)[lane] = static_cast<u64>(value);
    else
        context.lanes<u32>(slot)[lane] = static_cast<u32>(value);
}

template <class T>
T get(const WarpContext& context, Slot slot, u32 lane) {
    return static_cast<T>(context.lanes<Stored<T>>(slot)[lane]);
}

// Blocks run on several cores. Plain loads and stores use relaxed atomics, so that a race in the kernel is not
// undefined behaviour in this program.

/// Loads a value for each lane, if each half of the warp reads one address or a row. Returns whether that was so.
template <class T, class Wide>
bool load_halves(Wide* slot, const LaneAddresses& targets) {
    if ((targets.halves_in_a_row | targets.halves_at_one_address) != all_lanes) return false;
    constexpr u32 half = warp_size / 2;
    PerLane<Wide> loaded;
    for (const u32 first : {0U, half}) {
        const auto* from = reinterpret_cast<const T*>(targets[first]);
        if ((targets.halves_in_a_row & lane_bits[first]) != 0)
            for (u32 lane = 0; lane < half; ++lane) loaded[first + lane] = static_cast<Wide>(from[lane]);
        else
            std::fill_n(&loaded[first], half, static_cast<Wide>(rules::atomic_load(*from)));
    }
    copy_lanes(slot, loaded.data());
    return true;
}

template <class T>
void load(const Op& op, WarpContext& context, Mask mask) {
    LaneAddresses targets;
    make_request(op, context, mask, targets);
    const auto gather = [&]<class Wide>(Wide* slot, u32 part) {
        if (op.width == 1 && load_halves<T>(slot, targets)) return;
        for_each_lane_unrolled(
            mask, [slot, start = targets.start + part * sizeof(T), distances = targets.distances](u32 lane) {
                slot[lane] = static_cast<Wide>(rules::atomic_load(*std::bit_cast<const T*>(start + distances[lane])));
            });
    };
    for (u32 part = 0; part < op.width; ++part) {
        const Slot slot = op.slots[part + 1];
        slot.wide ? gather(context.lanes<u64>(slot), part) : gather(context.lanes<u32>(slot), part);
    }
}

template <class T>
void store(const Op& op, WarpContext& context, Mask mask) {
    LaneAddresses targets;
    const Mask served = make_request(op, context, mask, targets);
    for (u32 part = 0; part < op.width; ++part) {
        for_each_lane_unrolled(
            served, [values = context.lanes<Stored<T>>(op.slots[part + 1]), start = targets.start + part * sizeof(T),
                     distances = targets.distances](u32 lane) {
                rules::atomic_store(*std::bit_cast<T*>(start + distances[lane]), static_cast<T>(values[lane]));
            });
    }
}

template <class T>
void load_kernel_parameter(const Op& op, WarpContext& context, Mask mask) {
    T value{};
    std::memcpy(&value, (*context.parameters)[op.index].data() + op.offset, sizeof value);
    const auto broadcast = [&]<class Wide>(Wide extended) {
        PerLane<Wide> same;
        same.fill(extended);
        commit(context.lanes<Wide>(op.slots[0]), same, mask);
    };
    if (op.slots[0].wide)
        broadcast(static_cast<u64>(value));
    else
        broadcast(static_cast<u32>(value));
}

std::byte* call_parameter(const Op& op, const WarpContext& context, u32 lane) {
    return context.banks[static_cast<int>(RegisterBank::Frame)] + op.offset + std::size_t{lane} * op.index;
}

template <class T>
void load_call_parameter(const Op& op, WarpContext& context, Mask mask) {
    for_each_lane(mask, [&](u32 lane) {
        T value{};
        std::memcpy(&value, call_parameter(op, context, lane), sizeof value);
        put(context, op.slots[0], lane, value);
    });
}

template <class T>
void store_call_parameter(const Op& op, WarpContext& context, Mask mask) {
    for_each_lane(mask, [&](u32 lane) {
        const T value = get<T>(context, op.slots[0], lane);
        std::memcpy(call_parameter(op, context, lane), &value, sizeof value);
    });
}

/// Floats move as their bits.
ptx::Type moved_type(const Decoder& decoder) {
    const ptx::Type type = decoder.type();
    return type.kind == ptx::Type::Float ? ptx::Type{ptx::Type::Bits, type.bytes} : type;
}

std::vector<Slot> value_slots(Decoder& decoder, bool stores) {
    const std::vector<ptx::Operand> parts = decoder.operand(stores ? 1 : 0).parts();
    if (parts.size() != decoder.instruction().vector_width()) decoder.refuse();
    std::vector<Slot> slots(parts.size());
    std::ranges::transform(parts, slots.begin(), [&](const ptx::Operand& part) {
        return stores ? decoder.source(part, decoder.type()) : decoder.any_destination(part);
    });
    return slots;
}

void decode_parameter_access(Decoder& decoder, bool stores) {
    const ptx::Operand& address = *decoder.instruction().find(ptx::Operand::Address);
    const std::vector<std::size_t>& declared = decoder.function().parameters;
    const auto position = std::ranges::find(declared, static_cast<std::size_t>(address.items[0].value));
    const bool of_kernel = decoder.function().is_entry && position != declared.end();
    if (of_kernel && stores) decoder.refuse();
    const Handler handler = by_any_integer(moved_type(decoder), [&]<class T>(T) {
        return of_kernel ? load_kernel_parameter<T> : stores ? store_call_parameter<T> : load_call_parameter<T>;
    });
    const ParameterSlot place = of_kernel ? ParameterSlot{} : decoder.parameter(address.items[0]);
    std::int64_t offset = place.offset + address.value;
    for (const Slot slot : value_slots(decoder, stores)) {
        Op& op = decoder.emit(handler, {slot});
        op.index = of_kernel ? static_cast<u32>(position - declared.begin()) : place.stride;
        op.offset = offset;
        offset += decoder.type().bytes;
    }
}

}  // namespace

bool decode_memory(Decoder& decoder) {
    const bool stores = decoder.instruction().info().stores();
    if (decoder.instruction().space() == ptx::Space::Parameter) {
        decode_parameter_access(decoder, stores);
        return true;
    }
    const Handler handler = by_any_integer(
        moved_type(decoder), [&]<class T>(T) { return stores ? vectorised<store<T>>() : vectorised<load<T>>(); });
    const std::vector<Slot> values = value_slots(decoder, stores);
    emit_access(decoder, decoder.accesses().front(), handler, values).width = static_cast<u8>(values.size());
    return true;
}

}  // namespace gridlens::emulator
