#include "gpu/emulator/request.h"

#include "gpu/emulator/core_state.h"
#include "gpu/emulator/lanewise.h"
#include "gpu/trace/access_rules.h"

namespace gridlens::emulator {
namespace {

alignas(32) const std::array<rules::u8, 32> zeros{};

[[gnu::noinline]] Mask request_by_lane(const Op& op, Context& context, Mask mask, Targets& targets) {
    const rules::Setup& setup = *context.setup;
    PerLane<rules::u64> addresses;
    Mask served = 0;
    if (rules::Manner{op.index}.access() != rules::Load)
        context.core->deferred_reads.catch_up(setup, context.threads[std::countr_zero(mask)]);
    targets.fill(const_cast<rules::u8*>(zeros.data()));
    for_each_lane(mask, [&](u32 lane) {
        addresses[lane] = context.lanes<u64>(op.slots[0])[lane] + op.offset;
        rules::u8* real =
            rules::touch(setup, context.threads[lane], *context.frame, addresses[lane], {op.index}, op.site);
        if (real == nullptr) return;
        served |= lane_bits[lane];
        targets[lane] = real;
    });
    if (setup.counters != nullptr)
        rules::count_request(setup, addresses.data(), served, {op.index}, rules::site_in(*context.frame, op.site));
    return served;
}

/// A request whose lanes are all aligned, and inside one region. It does for all at once what `rules::touch` does for
/// each.
class OrdinaryRequest {
public:
    OrdinaryRequest(const Op& op, Context& context, Mask mask)
        : context_(context),
          setup_(*context.setup),
          mask_(mask),
          first_(std::countr_zero(mask)),
          manner_{op.index},
          site_(rules::site_in(*context.frame, op.site)),
          address_(context.lanes<u64>(op.slots[0])[first_] + op.offset),
          place_(rules::locate(setup_, context.threads[first_], *context.frame, address_)) {}

    /// False if this is no ordinary request after all. `bases` are the lanes' addresses, less some constant.
    bool find_distances(const u64* bases) {
        if (!place_.serves(address_, manner_) || (setup_.watch_count != 0 && place_.region == setup_.watch_region))
            return false;
        constexpr s64 farthest = 1 << 30;
        const s64 lowest = std::max<s64>(-place_.offset, -farthest);
        const s64 highest = std::min<s64>(place_.region_bytes - manner_.bytes() - place_.offset, farthest);
        const u64 start = bases[first_];
        const u64 mask = mask_;
        u64 outside = 0;
        u64 low_bits = 0;
        for (u32 lane = 0; lane < warp_size; ++lane) {
            const u64 distance = (bases[lane] - start) & (0 - static_cast<u64>((mask & lane_bits[lane]) != 0));
            outside |= (distance - lowest) | (highest - distance);
            low_bits |= distance;
            distances_[lane] = static_cast<s32>(distance);
        }
        return outside >> 63 == 0 && (low_bits & (manner_.bytes() - 1)) == 0;
    }

    void record() {
        if (setup_.counters != nullptr) count();
        if (place_.region == rules::local_region) return;
        const rules::Region& region = setup_.regions[place_.region];
        if (region.is_work != 0 && (mask_ & ~context_.marked_active) != 0) mark_active();
        rules::set_flags(setup_.region_tallies[place_.region].traits, manner_.traits());
        for (const u32 direction : {rules::reads, rules::writes})
            if ((manner_.access() >> direction & 1) != 0 && region.cells[direction] != nullptr)
                enter_owners(region, region.cells[direction]);
        if (region.clashed != nullptr) check_order(region.shadows == nullptr);
        if (region.written != nullptr)
            for_each_lane(mask_, [&](u32 lane) {
                rules::check_written(setup_, context_.threads[lane], {place_.region, offset_of(lane), 0, nullptr},
                                     manner_, site_);
            });
    }

    void find_targets(Targets& targets) const {
        rules::u8* const start = place_.region_data + place_.offset;
        for (u32 lane = 0; lane < warp_size; ++lane) targets[lane] = start + distances_[lane];
        if (place_.region != rules::local_region) return;
        const rules::Frame* frame = context_.frame;
        while (frame->depth > rules::slot_of(address_)) frame = frame->caller;
        const s64 stride = frame->lane_stride;
        for (u32 lane = 0; lane < warp_size; ++lane) targets[lane] += (s64{lane} - first_) * stride;
    }

private:
    [[nodiscard]] rules::i64 offset_of(u32 lane) const { return place_.offset + distances_[lane]; }

    void mark_active() {
        context_.marked_active |= mask_;
        const u32 first_thread = context_.threads[0].number;
        u32* word = &setup_.active[first_thread / 32];
        for (u64 bits = u64{mask_} << first_thread % 32; bits != 0; bits >>= 32)
            rules::set_bits(*word++, static_cast<u32>(bits));
    }

    void enter_owners(const rules::Region& shared_region, rules::Cell* cells) const {
        // Copies, which stay in registers while cells are written.
        const rules::Region region = shared_region;
        const u32 first_thread = context_.threads[0].number;
        const u32 first_in_focus = first_thread - setup_.focus_first;
        const u32 last_byte = manner_.bytes() - 1;
        const Mask in_focus = lanes_where([&](u32 lane) { return first_in_focus + lane < setup_.focus_count; });
        rules::CellWriter writer;
        if (manner_.bytes() == region.element_bytes && place_.offset % region.element_bytes == 0) {
            const int shift = region.element_shift;
            rules::Cell* const first_cell = cells + (place_.offset >> shift);
            return for_each_lane(mask_ & in_focus, [&](u32 lane) {
                writer.enter(first_cell[distances_[lane] >> shift], first_thread + lane);
            });
        }
        for_each_lane(mask_ & in_focus, [&](u32 lane) {
            const rules::i64 last = rules::element_at(region, offset_of(lane) + last_byte);
            for (rules::i64 element = rules::element_at(region, offset_of(lane)); element <= last; ++element)
                writer.enter(cells[element], first_thread + lane);
        });
    }

    void check_order(bool is_shared) const {
        DeferredReads& deferred = context_.core->deferred_reads;
        const rules::Thread& leader = context_.threads[first_];
        if (is_shared && manner_.access() != rules::Load)
            deferred.catch_up(setup_, leader);
        else if (is_shared && deferred.defer(setup_, leader,
                                             {distances_, place_.offset, mask_, place_.region, site_,
                                              context_.threads[0].number, manner_}))
            return;
        for_each_lane(mask_, [&](u32 lane) {
            rules::check_order(setup_, context_.threads[lane], place_.region, offset_of(lane), manner_, site_);
        });
    }

    void count() const {
        const auto in_sector = static_cast<s32>(address_ % rules::sector_bytes);
        RequestCosts::Pattern pattern{distances_, mask_, manner_.bits, rules::space_at(setup_, address_)};
        for (s32& distance : pattern.distances) distance += in_sector;
        const RequestCosts::Entry& known = context_.core->costs.of(pattern);
        rules::enter_cost(rules::counters_of(setup_, place_.region, manner_, site_), known.cost);
        const rules::Sectors& sectors = known.sectors;
        const u64 shift = address_ - in_sector - RequestCosts::origin;
        for (u32 index = 0; index < sectors.pieces.count; ++index)
            rules::enter_sector_use(setup_.regions[place_.region],
                                    sectors.pieces.numbers[index] * rules::sector_bytes + shift,
                                    rules::count_ones(sectors.used[index]), manner_);
    }

    Context& context_;
    const rules::Setup& setup_;
    Mask mask_;
    int first_;
    rules::Manner manner_;
    u32 site_;
    u64 address_;             ///< The first lane's.
    rules::Place place_;      ///< Of that.
    PerLane<s32> distances_;  ///< From there, and zero for idle lanes.
};

Mask request(const Op& op, Context& context, Mask mask, Targets& targets) {
    OrdinaryRequest ordinary(op, context, mask);
    if (!ordinary.find_distances(context.lanes<u64>(op.slots[0]))) return request_by_lane(op, context, mask, targets);
    ordinary.record();
    ordinary.find_targets(targets);
    return mask;
}

}  // namespace

Op& emit_access(Decoder& decoder, Handler handler, const std::vector<Slot>& values) {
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

Mask make_request(const Op& op, Context& context, Mask mask, Targets& targets) {
    static const auto chosen = vectorised<request>();
    return chosen(op, context, mask, targets);
}

}  // namespace gridlens::emulator
