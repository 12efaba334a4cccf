#include "gpu/emulator/request.h"

#include "gpu/emulator/core_state.h"
#include "gpu/emulator/lanewise.h"
#include "gpu/emulator/row_races.h"
#include "gpu/rules/access.h"

namespace gridlens::emulator {
namespace {

alignas(32) const std::array<rules::u8, 32> zeros{};

/// Whether this core still reads the original of a `LazyCopy`, to which nothing ever stores.
bool reads_original(const WarpContext& context, u32 region) {
    const auto copies = context.core->lazy_copies;
    return region < copies.size() && copies[region] &&
           reinterpret_cast<std::byte*>(context.setup->regions[region].data) == copies[region]->original();
}

/// Call it before a store to that region.
void switch_to_copy(const WarpContext& context, u32 region) {
    if (!reads_original(context, region)) return;
    // The regions are this core's own.
    const_cast<rules::Region&>(context.setup->regions[region]).data =
        reinterpret_cast<rules::u8*>(context.core->lazy_copies[region]->writable());
}

/// The slow path, which applies `rules::check_access` to one lane after another.
[[gnu::noinline]] Mask request_by_lane(const Op& op, WarpContext& context, Mask mask, LaneAddresses& targets) {
    const rules::TraceSetup& setup = *context.setup;
    PerLane<rules::u64> addresses;
    Mask served = 0;
    const rules::AccessInfo info{op.index};
    const bool stores = info.access() != rules::Load;
    if (stores) context.core->deferred_reads.catch_up(setup, context.threads[std::countr_zero(mask)]);
    targets.own.fill(reinterpret_cast<std::uintptr_t>(zeros.data()));
    targets.distances = targets.own.data();
    for_each_lane(mask, [&](u32 lane) {
        addresses[lane] = context.lanes<u64>(op.slots[0])[lane] + op.offset;
        const rules::ResolvedAddress place =
            rules::locate(setup, context.threads[lane], *context.frame, addresses[lane]);
        if (stores) switch_to_copy(context, place.region);
        if (const auto runs = context.core->streaks.owner_runs;
            !runs.empty() && place.holds(info.bytes()) && place.region > rules::local_region)
            for (const rules::i64 byte : {place.offset, place.offset + info.bytes() - 1})
                for (const RunLayer& layer : runs[place.region])
                    layer.note_plain_cell(rules::element_at(setup.regions[place.region], byte));
        if (context.core->shadow_windows.has_window(place.region) && place.holds(info.bytes()))
            context.core->shadow_windows.cover(setup, place.region, place.offset, place.offset + info.bytes());
        rules::u8* real =
            rules::check_access(setup, context.threads[lane], *context.frame, addresses[lane], info, op.site);
        if (real == nullptr) return;
        served |= lane_bits[lane];
        targets.own[lane] = reinterpret_cast<std::uintptr_t>(real);
    });
    if (setup.counters != nullptr)
        rules::count_request(setup, addresses.data(), served, info, rules::site_in(*context.frame, op.site));
    return served;
}

/// The fast path, for a request whose lanes are all aligned and inside one region. It resolves only the first lane's
/// address, and records for the whole warp what `rules::check_access` would for each lane.
class OrdinaryRequest {
public:
    OrdinaryRequest(const Op& op, WarpContext& context, Mask mask)
        : context_(context),
          setup_(*context.setup),
          mask_(mask),
          first_(std::countr_zero(mask)),
          info_{op.index},
          site_(rules::site_in(*context.frame, op.site)),
          address_(context.lanes<u64>(op.slots[0])[first_] + op.offset),
          place_(rules::locate(setup_, context.threads[first_], *context.frame, address_)),
          streak_(context.core->streaks.of(op)),
          shape_(streak_.shape) {}

    /// Returns false if the request needs the slow path. `bases` is as for `RequestShape::fits`.
    bool take_shape(const u64* bases) {
        if (!place_.allows(address_, info_) || (setup_.watch_count != 0 && place_.region == setup_.watch_region))
            return false;
        if (shape_.fits(bases, mask_, info_)) {
            shape_.note_repeat();
        } else {
            context_.core->streaks.finish(setup_, streak_);
            shape_.take(bases, mask_, info_);
        }
        return shape_.is_usable && place_.offset + shape_.lowest >= 0 &&
               (shape_.lowest == 0 || !rules::has_pieces(setup_, place_.region)) &&
               static_cast<u64>(place_.offset + shape_.highest) + info_.bytes() <= place_.region_bytes;
    }

    void record() {
        context_.core->streaks.add(setup_, streak_,
                                   {address_, place_.offset, context_.threads[0].number, place_.region, site_});
        streak_.plain_data = nullptr;
        if (place_.region == rules::local_region) return;
        const rules::Region& region = setup_.regions[place_.region];
        if (info_.access() == rules::Load && region.raced == nullptr && region.written == nullptr &&
            !rules::has_pieces(setup_, place_.region) && reads_original(context_, place_.region))
            streak_.plain_data = region.data;
        if (region.counts_as_activity != 0 && (mask_ & ~context_.marked_active) != 0) mark_active();
        rules::set_flags(setup_.region_tallies[place_.region].flags, info_.flags());
        if (info_.access() != rules::Load && region.data != nullptr) {
            switch_to_copy(context_, place_.region);
            place_.region_data = region.data;
        }
        if (region.raced != nullptr) check_races(place_.region >= setup_.first_shared_region);
        if (region.written != nullptr && !mark_whole_words(region))
            for_each_lane(mask_, [&](u32 lane) {
                rules::check_written(setup_, context_.threads[lane], {place_.region, offset_of(lane), 0, nullptr},
                                     info_, site_);
            });
    }

    void find_targets(LaneAddresses& targets) const {
        targets.start = reinterpret_cast<std::uintptr_t>(place_.region_data + place_.offset);
        targets.distances = shape_.wide_distances.data();
        if (place_.region != rules::local_region) {
            targets.halves_at_one_address = shape_.halves_at_one_address;
            if (place_.region >= setup_.first_shared_region || reads_original(context_, place_.region))
                targets.halves_in_a_row = shape_.halves_in_a_row;
            return;
        }
        const rules::StackFrame* frame = context_.frame;
        while (frame->depth > rules::slot_of(address_)) frame = frame->caller;
        const s64 stride = frame->lane_stride;
        for (u32 lane = 0; lane < warp_size; ++lane)
            targets.own[lane] = shape_.wide_distances[lane] + (s64{lane} - first_) * stride;
        targets.distances = targets.own.data();
    }

private:
    [[nodiscard]] rules::i64 offset_of(u32 lane) const { return place_.offset + shape_.distances[lane]; }

    void mark_active() {
        context_.marked_active |= mask_;
        const u32 first_thread = context_.threads[0].number;
        u32* word = &setup_.active[first_thread / 32];
        for (u64 bits = u64{mask_} << first_thread % 32; bits != 0; bits >>= 32)
            rules::set_bits(*word++, static_cast<u32>(bits));
    }

    /// Does what `rules::check_written` would, if the warp covers whole words of the bits and finds no fault.
    [[nodiscard]] bool mark_whole_words(const rules::Region& region) const {
        if (info_.unused() != 0 || place_.offset % 32 != 0 || !shape_.is_one_row) return false;
        for (u32& word : std::span(region.written + place_.offset / 32, info_.bytes())) {
            if (rules::atomic_load(word) == ~0U) continue;
            if (info_.access() != rules::Store) return false;
            rules::atomic_store(word, ~0U);
        }
        return true;
    }

    void check_races(bool is_shared) const {
        DeferredReads& deferred = context_.core->deferred_reads;
        const rules::ThreadState& leader = context_.threads[first_];
        if (is_shared && info_.access() != rules::Load)
            deferred.catch_up(setup_, leader);
        else if (is_shared && deferred.defer(setup_, leader,
                                             {shape_.distances, place_.offset, mask_, place_.region, site_,
                                              context_.threads[0].number, info_, shape_.is_one_row}))
            return;
        const bool has_window = context_.core->shadow_windows.has_window(place_.region);
        if (has_window)
            context_.core->shadow_windows.cover(setup_, place_.region, place_.offset + shape_.lowest,
                                                place_.offset + shape_.highest + info_.bytes());
        const bool is_regular = shape_.is_one_row && (setup_.clock_bits == 0 || have_one_clock(context_.threads));
        const Mask rest = is_regular ? check_races_in_a_row(setup_, leader, setup_.regions[place_.region],
                                                            place_.offset, info_, has_window)
                                     : mask_;
        for_each_lane(rest, [&](u32 lane) {
            rules::check_races(setup_, context_.threads[lane], place_.region, offset_of(lane), info_, site_);
        });
    }

    WarpContext& context_;
    const rules::TraceSetup& setup_;
    Mask mask_;
    int first_;
    rules::AccessInfo info_;
    u32 site_;
    u64 address_;                   ///< The first active lane's address.
    rules::ResolvedAddress place_;  ///< Where `address_` leads.
    RequestStreaks::Streak& streak_;
    RequestShape& shape_;
};

Mask request(const Op& op, WarpContext& context, Mask mask, LaneAddresses& targets) {
    OrdinaryRequest ordinary(op, context, mask);
    if (!ordinary.take_shape(context.lanes<u64>(op.slots[0]))) return request_by_lane(op, context, mask, targets);
    ordinary.record();
    ordinary.find_targets(targets);
    return mask;
}

}  // namespace

Op& emit_access(Decoder& decoder, const MemoryAccess& access, Handler handler, const std::vector<Slot>& values) {
    const ptx::Operand& address = decoder.operand(access.operand);
    std::int64_t offset = address.value;
    Slot base;
    if (decoder.instruction().space() == ptx::Space::Shared) {
        // A shared address wraps at 32 bits, offset included.
        base = decoder.temporary(types::u64);
        decoder.emit(lanewise([](u32 start, u32 more) { return u64{rules::shared_to_generic(start + more)}; }),
                     {base, decoder.source(address.items[0], types::u32), decoder.constant(offset, types::u32)});
        offset = 0;
    } else {
        base = decoder.source(address.items[0], types::u64);
    }
    Op& op = decoder.emit(handler, {base});
    op.offset = offset;
    op.index = access.info.bits;
    std::copy(values.begin(), values.end(), op.slots.begin() + 1);
    return op;
}

Mask make_any_request(const Op& op, WarpContext& context, Mask mask, LaneAddresses& targets) {
    static const auto chosen = vectorised<request>();
    return chosen(op, context, mask, targets);
}

}  // namespace gridlens::emulator
