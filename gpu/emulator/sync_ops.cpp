#include "gpu/emulator/decoder.h"
#include "gpu/emulator/lanewise.h"
#include "gpu/rules/barriers.h"

// A shuffle, vote or barrier is decoded into two steps. In the first, each lane leaves its input in the `LaneExchange`
// and waits. Once all have arrived and are released, the second step collects each lane's result.
namespace gridlens::emulator {
namespace {

/// Slots: the members, the value and the lane to read. `Op::index` is the kind.
void arrive_in_warp(const Op& op, WarpContext& context, Mask mask) {
    LaneExchange& exchange = context.exchange;
    const auto leave = [mask]<class T>(PerLane<T>& place, const auto& of_lane) {
        PerLane<T> values;
        for (u32 lane = 0; lane < warp_size; ++lane) values[lane] = of_lane(lane);
        commit(place.data(), values, mask);
    };
    const auto slot = [&]<class T>(T, int index) {
        return [lanes = context.lanes<T>(op.slots[index])](u32 lane) { return lanes[lane]; };
    };
    leave(exchange.kind, [&](u32) { return op.index; });
    leave(exchange.members, slot(u32{}, 0));
    op.slots[1].wide ? leave(exchange.value, slot(u64{}, 1)) : leave(exchange.value, slot(u32{}, 1));
    leave(exchange.source_lane, [wanted = slot(u32{}, 2)](u32 lane) { return wanted(lane) % warp_size; });
}

// The lanes of one path have all passed the same barriers, so the rules find the same for each of them. They are
// applied to the first lane, and to the others only if that one has a fault.

/// Slots: the barrier's number and the lane's vote.
void arrive_in_block(const Op& op, WarpContext& context, Mask mask) {
    LaneExchange& exchange = context.exchange;
    PerLane<u32> numbers;
    copy_lanes(numbers.data(), context.lanes<u32>(op.slots[0]));
    commit(exchange.members.data(), numbers, mask);
    const u32* votes = context.lanes<u32>(op.slots[1]);
    exchange.barrier_voters =
        (exchange.barrier_voters & ~mask) | (mask & lanes_where([&](u32 lane) { return votes[lane] != 0; }));
    rules::ThreadState& first = context.threads[std::countr_zero(mask)];
    rules::arrive_at_barrier(first, rules::site_in(*context.frame, op.site));
    for_each_lane_unrolled(mask,
                           [&, barriers = first.barriers](u32 lane) { context.threads[lane].barriers = barriers; });
    // Only `__syncwarp` moves the clocks.
    if (context.has_synced_lanes) for_each_lane(mask, [&](u32 lane) { context.threads[lane].time = {}; });
}

void pass_barrier(const Op& op, WarpContext& context, Mask mask) {
    const auto pass = [&](u32 lane) {
        rules::pass_barrier(*context.setup, context.threads[lane], rules::site_in(*context.frame, op.site));
    };
    const int first = std::countr_zero(mask);
    pass(first);
    if (context.threads[first].has_faulted != 0 || context.setup->grid_barrier != nullptr)
        for_each_lane(mask & ~lane_bits[first], pass);
}

template <class Collect>
void collect_lanes(const Op& op, WarpContext& context, Mask mask) {
    PerLane<u32> results;
    for (u32 lane = 0; lane < warp_size; ++lane) results[lane] = Collect{}(context.exchange, lane);
    commit(context.lanes<u32>(op.slots[0]), results, mask);
}

template <class Collect>
Handler collect(Collect /*captureless*/) {
    return vectorised<collect_lanes<Collect>>();
}

Handler collect_result() {
    return collect([](const LaneExchange& exchange, u32 lane) { return exchange.result[lane]; });
}

void read_active_mask(const Op& op, WarpContext& context, Mask mask) {
    for_each_lane(mask, [&](u32 lane) { context.lanes<u32>(op.slots[0])[lane] = mask; });
}

void emit_arrival(Decoder& decoder, LaneExchange::Kind kind, Slot value, Slot source_lane) {
    const Slot members = decoder.source(decoder.instruction().operands.size() - 1, types::u32);
    decoder.emit_flow(Flow::WarpSync, vectorised<arrive_in_warp>(), {members, value, source_lane}).index = kind;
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
    emit_arrival(decoder, LaneExchange::Shuffle, decoder.source(1), from);
    const std::vector<ptx::Operand> results = decoder.operand(0).parts();
    decoder.emit(collect_result(), {decoder.destination(results[0], types::u32)});
    if (results.size() > 1)
        decoder.emit(lanewise([](u32 lane) { return lane < out_of_range; }),
                     {decoder.destination(results[1], types::predicate), from});
}

void decode_vote(Decoder& decoder) {
    const Slot vote = decoder.source(1, types::predicate);
    emit_arrival(decoder, LaneExchange::Ballot, vote, vote);
    Handler handler = collect_result();
    if (decoder.has("any")) handler = collect([](const LaneExchange& all, u32 lane) { return all.result[lane] != 0; });
    if (decoder.has("all"))
        handler = collect([](const LaneExchange& all, u32 lane) { return all.result[lane] == all.present[lane]; });
    if (decoder.has("uni"))
        handler = collect([](const LaneExchange& all, u32 lane) {
            return all.result[lane] == 0 || all.result[lane] == all.present[lane];
        });
    decoder.emit(handler, {decoder.destination(types::u32)});
}

template <class Combine>
Handler combining(Combine /*captureless*/) {
    return [](const Op& /*op*/, WarpContext& context, Mask mask) {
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
        decoder.emit_flow(Flow::BlockBarrier, vectorised<arrive_in_block>(),
                          {decoder.source(0, types::u32), decoder.constant(0, types::u32)});
        return;
    }
    decoder.emit_flow(Flow::BlockBarrier, vectorised<arrive_in_block>(),
                      {decoder.source(1, types::u32), decoder.source(2, types::predicate)});
    Handler handler = collect([](const LaneExchange& all, u32) { return all.barrier_votes; });
    if (decoder.has("or")) handler = collect([](const LaneExchange& all, u32) { return all.barrier_votes != 0; });
    if (decoder.has("and"))
        handler = collect([](const LaneExchange& all, u32) { return all.barrier_votes == all.barrier_threads; });
    decoder.emit(handler, {decoder.destination(types::u32)});
}

}  // namespace

bool decode_sync(Decoder& decoder) {
    if (is_block_barrier(decoder.instruction())) {
        decode_block_barrier(decoder);
        decoder.emit(pass_barrier);
    } else if (is_warp_barrier(decoder.instruction())) {
        const Slot nothing = decoder.constant(0, types::u32);
        emit_arrival(decoder, LaneExchange::Wait, nothing, nothing);
    } else if (decoder.is(Opcode::Shfl) && decoder.has("sync")) {
        decode_shuffle(decoder);
    } else if (decoder.is(Opcode::Vote) && decoder.has("sync")) {
        decode_vote(decoder);
    } else if (decoder.is(Opcode::Match) && decoder.has("any")) {
        emit_arrival(decoder, LaneExchange::Match, decoder.source(1), decoder.constant(0, types::u32));
        decoder.emit(collect_result(), {decoder.destination(types::u32)});
    } else if (decoder.is(Opcode::Redux)) {
        decoder.emit(warp_reduction(decoder));
        emit_arrival(decoder, LaneExchange::Reduce, decoder.source(1), decoder.constant(0, types::u32));
        decoder.emit(collect_result(), {decoder.destination(types::u32)});
    } else if (decoder.is(Opcode::Activemask)) {
        decoder.emit(read_active_mask, {decoder.destination(types::u32)});
    } else {
        return false;
    }
    return true;
}

}  // namespace gridlens::emulator
