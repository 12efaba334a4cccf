#include <algorithm>
#include <atomic>
#include <cstring>

#include "gpu/emulator/float_modifiers.h"
#include "gpu/emulator/lanewise.h"
#include "gpu/emulator/observer.h"
#include "gpu/emulator/request.h"

namespace gridlens::emulator {
namespace {

template <class T>
u64 raw_bits(T value) {
    u64 bits = 0;
    std::memcpy(&bits, &value, sizeof value);
    return bits;
}

/// Slots: the address, the result, then one or two inputs.
template <class T, class Update>
void run_atomic(const Op& op, WarpContext& context, Mask mask) {
    if (mask == 0) return;
    LaneAddresses targets;
    const Mask served = make_request(op, context, mask, targets);
    for_each_lane(mask, [&](u32 lane) {
        const auto first = static_cast<T>(context.lanes<Stored<T>>(op.slots[2])[lane]);
        const auto second = static_cast<T>(context.lanes<Stored<T>>(op.slots[3])[lane]);
        T old{};
        if ((served & lane_bits[lane]) != 0) {
            const std::atomic_ref<T> word(*reinterpret_cast<T*>(targets[lane]));
            old = word.load();
            while (!word.compare_exchange_weak(old, static_cast<T>(Update{}(old, first, second)))) continue;
            if (Observer* observer = context.kernel_code->observer)
                observer->atomic_done(lane, raw_bits(old), raw_bits(word.load()));
        }
        context.lanes<Stored<T>>(op.slots[1])[lane] = static_cast<Stored<T>>(old);
    });
}

template <class T, class Update>
Handler atomic(Update /*captureless*/) {
    return run_atomic<T, Update>;
}

template <class T>
Handler integer_atomic(const Decoder& decoder) {
    using Bits = std::make_unsigned_t<T>;
    if (decoder.has("min")) return atomic<T>([](T old, T value, T) { return std::min(old, value); });
    if (decoder.has("max")) return atomic<T>([](T old, T value, T) { return std::max(old, value); });
    if (decoder.has("add")) return atomic<T>([](Bits old, Bits value, Bits) { return old + value; });
    if (decoder.has("inc")) return atomic<T>([](Bits old, Bits limit, Bits) { return old >= limit ? 0 : old + 1; });
    if (decoder.has("dec"))
        return atomic<T>([](Bits old, Bits limit, Bits) { return old == 0 || old > limit ? limit : old - 1; });
    if (decoder.has("and")) return atomic<T>([](T old, T value, T) { return old & value; });
    if (decoder.has("or")) return atomic<T>([](T old, T value, T) { return old | value; });
    if (decoder.has("xor")) return atomic<T>([](T old, T value, T) { return old ^ value; });
    if (decoder.has("exch")) return atomic<T>([](T, T value, T) { return value; });
    if (decoder.has("cas")) return atomic<T>([](T old, T expected, T value) { return old == expected ? value : old; });
    return nullptr;
}

/// The card's single-precision atomic add flushes subnormals in global memory, but not in shared memory. Only the
/// address tells which of the two a lane uses.
void add_floats(const Op& op, WarpContext& context, Mask mask) {
    Mask in_shared = 0;
    for_each_lane(mask, [&](u32 lane) {
        if (context.lanes<u64>(op.slots[0])[lane] >> rules::window_bits == rules::shared_window)
            in_shared |= 1U << lane;
    });
    atomic<float>([](float old, float value, float) { return canonical(old + value); })(op, context, in_shared);
    atomic<float>([](float old, float value, float) {
        return canonical(flush_subnormal(flush_subnormal(old) + flush_subnormal(value)));
    })(op, context, mask & ~in_shared);
}

Handler float_atomic(const Decoder& decoder) {
    if (!decoder.has("add")) return nullptr;
    const auto add_halves = [](u32 old, u32 value, u32) { return add_half_pairs(old, value, HalfFormat::Half); };
    const auto add_brain_floats = [](u32 old, u32 value, u32) {
        return add_half_pairs(old, value, HalfFormat::BrainFloat);
    };
    if (decoder.has("bf16x2")) return atomic<u32>(add_brain_floats);
    if (decoder.has("bf16")) return atomic<u16>(add_brain_floats);
    if (decoder.has("f16x2")) return atomic<u32>(add_halves);
    if (decoder.has("f16")) return atomic<u16>(add_halves);
    if (decoder.type().bytes == 4) return add_floats;
    return by_float(decoder.type(),
                    []<class T>(T) { return atomic<T>([](T old, T value, T) { return old + value; }); });
}

void fence(const Op& /*op*/, WarpContext& /*context*/, Mask /*mask*/) {
    std::atomic_thread_fence(std::memory_order_seq_cst);
}

}  // namespace

bool decode_atomic(Decoder& decoder) {
    if (decoder.instruction().info().sync == ptx::Sync::Fence) {
        decoder.emit(fence);
        return true;
    }
    if (decoder.instruction().vector_width() != 1) return false;
    const ptx::Type type = accessed_type(decoder.instruction()).value();
    const Handler handler = type.kind == ptx::Type::Float
                                ? float_atomic(decoder)
                                : by_integer(type, [&]<class T>(T) { return integer_atomic<T>(decoder); });
    const bool returns = decoder.is(Opcode::Atom);
    const Slot first = decoder.source(returns ? 2 : 1, type);
    emit_access(decoder, decoder.accesses().front(), handler,
                {returns ? decoder.destination(type) : decoder.temporary(type), first,
                 decoder.has("cas") ? decoder.source(3, type) : first});
    return true;
}

}  // namespace gridlens::emulator
