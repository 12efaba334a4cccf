#include "gpu/emulator/decoder.h"
#include "gpu/emulator/lanewise.h"
#include "gpu/trace/barrier_rules.h"

// A sync is two operations: lanes leave their part in the `Exchange` and wait, and collect the result once released.
namespace gridlens::emulator {
namespace {

/// Slots: the members, the value and the lane to read. `Op::index` is the kind.
void arrive_in_warp(const Op& op, Context& context, Mask mask) {
    Exchange& exchange = context.exchange;
    for_each_lane(mask, [&](u32 lane) {
        exchange.kind[lane] = op.index;
        exchange.members[lane] = context.lanes<u32>(op.slots[0])[lane];
        exchange.value[lane] =
            op.slots[1].wide ? context.lanes<u64>(op.slots[1])[lane] : context.lanes<u32>(op.slots[1])[lane];
        exchange.source_lane[lane] = context.lanes<u32>(op.slots[2])[lane] % warp_size;
    });
}

/// Slots: the barrier's number and the lane's vote.
void arrive_in_block(const Op& op, Context& context, Mask mask) {
    for_each_lane(mask, [&](u32 lane) {
        context.exchange.members[lane] = context.lanes<u32>(op.slots[0])[lane];
        context.exchange.value[lane] = context.lanes<u32>(op.slots[1])[lane];
        rules::arrive_at_barrier(context.threads[lane], rules::site_in(*context.frame, op.site));
    });
}

void pass_barrier(const Op& op, Context& context, Mask mask) {
    for_each_lane(mask, [&](u32 lane) {
        rules::pass_barrier(*context.setup, context.threads[lane], rules::site_in(*context.frame, op.site));
    });
}

template <class Collect>
Handler collect(Collect /*captureless*/) {
    return [](const Op& op, Context& context, Mask mask) {
        for_each_lane(mask,
                      [&](u32 lane) { context.lanes<u32>(op.slots[0])[lane] = Collect{}(context.exchange, lane); });
    };
}

Handler collect_result() {
    return collect([](const Exchange& exchange, u32 lane) { return exchange.result[lane]; });
}

void read_active_mask(const Op& op, Context& context, Mask mask) {
    for_each_lane(mask, [&](u32 lane) { context.lanes<u32>(op.slots[0])[lane] = mask; });
}

void emit_arrival(Decoder& decoder, Exchange::Kind kind, Slot value, Slot source_lane) {
    const Slot members = decoder.source(decoder.instruction().operands.size() - 1, types::u32);
    decoder.emit_flow(Flow::WarpSync, arrive_in_warp, {members, value, source_lane}).index = kind;
}

enum class Shuffle { Up, Down, Butterfly, Index };

/// Added to a lane's own number when the lane that it asked for is out of range.
constexpr u32 out_of_range = warp_size;

template <Shuffle Mode>
Handler source_lane() {
    return lanewise([](s32 lane, s32 selector, s32 control) -> u32 {
        const s32 amount = selector & 31;
        const s32 segment = control >> 8 & 31;
        const s32 bound = (lane & segment) | (control & 31 & ~segment);
        const s32 wanted = Mode == Shuffle::Up          ? lane - amount
                           : Mode == Shuffle::Down      ? lane + amount
                           : Mode == Shuffle::Butterfly ? lane ^ amount
                                                        : (lane & segment) | (amount & ~segment);
        return (Mode == Shuffle::Up ? wanted >= bound : wanted <= bound) ? wanted : lane + out_of_range;
    });
}

void decode_shuffle(Decoder& decoder) {
    const Handler choose = decoder.has("up")     ? source_lane<Shuffle::Up>()
                           : decoder.has("down") ? source_lane<Shuffle::Down>()
                           : decoder.has("bfly") ? source_lane<Shuffle::Butterfly>()
                                                 : source_lane<Shuffle::Index>();
    const Slot from = decoder.temporary(types::u32);
    const Slot own_lane = decoder.source(ptx::Operand{ptx::Operand::Symbol, 0, "%laneid"}, types::u32);
    decoder.emit(choose, {from, own_lane, decoder.source(2), decoder.source(3)});
    emit_arrival(decoder, Exchange::Shuffle, decoder.source(1), from);
    const std::vector<ptx::Operand> results = decoder.operand(0).parts();
    decoder.emit(collect_result(), {decoder.destination(results[0], types::u32)});
    if (results.size() > 1)
        decoder.emit(lanewise([](u32 lane) { return lane < out_of_range; }),
                     {decoder.destination(results[1], types::predicate), from});
}

void decode_vote(Decoder& decoder) {
    const Slot vote = decoder.source(1, types::predicate);
    emit_arrival(decoder, Exchange::Ballot, vote, vote);
    Handler handler = collect_result();
    if (decoder.has("any")) handler = collect([](const Exchange& all, u32 lane) { return all.result[lane] != 0; });
    if (decoder.has("all"))
        handler = collect([](const Exchange& all, u32 lane) { return all.result[lane] == all.present[lane]; });
    if (decoder.has("uni"))
        handler = collect([](const Exchange& all, u32 lane) {
            return all.result[lane] == 0 || all.result[lane] == all.present[lane];
        });
    decoder.emit(handler, {decoder.destination(types::u32)});
}

template <class Combine>
Handler combining(Combine /*captureless*/) {
    return [](const Op& /*op*/, Context& context, Mask mask) {
        for_each_lane(mask, [&](u32 lane) { context.exchange.combine[lane] = Combine{}; });
    };
}

Handler warp_reduction(const Decoder& decoder) {
    const bool is_signed = decoder.has("s32");
    if (decoder.has("add")) return combining([](u32 a, u32 b) { return a + b; });
    if (decoder.has("and")) return combining([](u32 a, u32 b) { return a & b; });
    if (decoder.has("or")) return combining([](u32 a, u32 b) { return a | b; });
    if (decoder.has("xor")) return combining([](u32 a, u32 b) { return a ^ b; });
    if (decoder.has("min"))
        return is_signed ? combining([](u32 a, u32 b) -> u32 { return std::min<s32>(a, b); })
                         : combining([](u32 a, u32 b) { return std::min(a, b); });
    return is_signed ? combining([](u32 a, u32 b) -> u32 { return std::max<s32>(a, b); })
                     : combining([](u32 a, u32 b) { return std::max(a, b); });
}

void decode_block_barrier(Decoder& decoder) {
    if (!decoder.has("red")) {
        decoder.emit_flow(Flow::BlockBarrier, arrive_in_block,
                          {decoder.source(0, types::u32), decoder.constant(0, types::u32)});
        return;
    }
    decoder.emit_flow(Flow::BlockBarrier, arrive_in_block,
                      {decoder.source(1, types::u32), decoder.source(2, types::predicate)});
    Handler handler = collect([](const Exchange& all, u32) { return all.barrier_votes; });
    if (decoder.has("or")) handler = collect([](const Exchange& all, u32) { return all.barrier_votes != 0; });
    if (decoder.has("and"))
        handler = collect([](const Exchange& all, u32) { return all.barrier_votes == all.barrier_threads; });
    decoder.emit(handler, {decoder.destination(types::u32)});
}

}  // namespace

bool decode_sync(Decoder& decoder) {
    if (is_block_barrier(decoder.instruction())) {
        decode_block_barrier(decoder);
        decoder.emit(pass_barrier);
    } else if (decoder.is("bar")) {
        const Slot nothing = decoder.constant(0, types::u32);
        emit_arrival(decoder, Exchange::Wait, nothing, nothing);
    } else if (decoder.is("shfl") && decoder.has("sync")) {
        decode_shuffle(decoder);
    } else if (decoder.is("vote") && decoder.has("sync")) {
        decode_vote(decoder);
    } else if (decoder.is("match") && decoder.has("any")) {
        emit_arrival(decoder, Exchange::Match, decoder.source(1), decoder.constant(0, types::u32));
        decoder.emit(collect_result(), {decoder.destination(types::u32)});
    } else if (decoder.is("redux")) {
        decoder.emit(warp_reduction(decoder));
        emit_arrival(decoder, Exchange::Reduce, decoder.source(1), decoder.constant(0, types::u32));
        decoder.emit(collect_result(), {decoder.destination(types::u32)});
    } else if (decoder.is("activemask")) {
        decoder.emit(read_active_mask, {decoder.destination(types::u32)});
    } else {
        return false;
    }
    return true;
}

}  // namespace gridlens::emulator
