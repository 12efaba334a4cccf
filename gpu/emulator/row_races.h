#pragma once

#include <algorithm>

#include "gpu/emulator/decoded_kernel.h"
#include "gpu/rules/races.h"

namespace gridlens::emulator {

/// Whether all lanes have passed the same `__syncwarp` calls, and the latest was one of the whole warp.
inline bool have_one_clock(const PerLane<rules::ThreadState>& threads) {
    const rules::WarpClock& first = threads[0].time;
    return std::ranges::all_of(threads, [&](const rules::ThreadState& thread) {
        return thread.time.partners == 0 && thread.time.clock == first.clock &&
               thread.time.whole_warp_clock == first.whole_warp_clock;
    });
}

/// Does what `rules::check_races` would for a whole warp that accesses 32 granules in a row, from `start` on. Returns
/// the lanes that still need that rule. The lanes must `have_one_clock`. `has_window` says that the shadows are
/// those of `ShadowWindows`.
///
/// In a regular kernel, each of those granules was last accessed by the same lane of some warp of this block, or by
/// nobody. A lane's shadow is then its neighbour's, with each thread and lane one higher. The rule sees no difference
/// between the two, so it is worked out for lane 0 alone, and the others only compare their shadows.
inline Mask check_races_in_a_row(const rules::TraceSetup& setup, const rules::ThreadState& leader,
                                 const rules::Region& region, rules::i64 start, rules::AccessInfo info,
                                 bool has_window = false) {
    const rules::u64 place = start - region.shadowed_from;
    if (info.unused() != 0 || info.bytes() != 1U << region.granule_shift || place >= region.shadowed_bytes ||
        region.shadowed_bytes - place < rules::u64{warp_size} * info.bytes())
        return all_lanes;
    const bool stores = (info.access() & rules::Store) != 0;
    const rules::IncomingAccess incoming{
        setup, leader, {stores, info.access_class(), info.is_volatile()}, region.shadows == nullptr};
    rules::Shadow* const shadows = rules::shadows_of(region, leader) + (place >> region.granule_shift);
    const rules::u32 own = stores ? rules::writes : rules::reads;
    const rules::u32 other = stores ? rules::reads : rules::writes;
    const std::array words{rules::ordered_load(shadows->accessors[0]), rules::ordered_load(shadows->accessors[1])};
    const std::array sets{rules::unpack(setup, words[0]), rules::unpack(setup, words[1])};
    const rules::AccessorSet after = incoming.with_this_access(sets[own]);
    const auto is_one_lane_zero = [&](const rules::AccessorSet& set) {
        return set.scope == rules::Nobody || (incoming.is_shared && incoming.is_empty(set)) ||
               (set.scope == rules::Lanes && set.second_lane == 0 && incoming.lane_of(set.thread) == 0 &&
                incoming.in_block(set.thread) && incoming.in_block(set.thread + warp_size - 1));
    };
    if (!is_one_lane_zero(sets[0]) || !is_one_lane_zero(sets[1]) || !is_one_lane_zero(after) ||
        (incoming.is_shared && (info.access() & rules::Load) != 0 && incoming.is_empty(sets[rules::writes])) ||
        incoming.conflict_with(sets[rules::writes], true) != rules::NoConflict ||
        (stores && incoming.conflict_with(sets[rules::reads], false) != rules::NoConflict))
        return all_lanes;

    rules::AccessorSet one_higher{};
    one_higher.thread = one_higher.second_lane = 1;
    const rules::u64 step = rules::pack(setup, one_higher);
    const auto of_lane = [step](rules::u64 word, rules::u32 lane) { return word == 0 ? 0 : word + lane * step; };
    const rules::u64 new_word = rules::pack(setup, after);
    if (incoming.is_shared || has_window) {
        // No other core sees these shadows, so plain accesses will do. One that an earlier block left in shared memory
        // counts as empty.
        const int thread_shift = std::bit_width(step) - 1;
        const std::array are_empty{incoming.is_empty(sets[0]), incoming.is_empty(sets[1])};
        const auto differing = [&](rules::u32 direction) {
            const auto word_of = [&](rules::u32 lane) { return shadows[lane].accessors[direction]; };
            if (!are_empty[direction])
                return lanes_where([&](rules::u32 lane) { return word_of(lane) != words[direction] + lane * step; });
            return lanes_where([&](rules::u32 lane) { return word_of(lane) != 0; }) & lanes_where([&](rules::u32 lane) {
                       return incoming.in_block(static_cast<rules::u32>(word_of(lane) >> thread_shift));
                   });
        };
        const Mask rest = differing(own) | differing(other);
        for_each_lane_unrolled(~rest, [=](rules::u32 lane) { shadows[lane].accessors[own] = new_word + lane * step; });
        return rest;
    }
    // As in the rule, a lane enters itself before it looks at the other set. Entering twice changes nothing.
    return lanes_where([&](rules::u32 lane) {
        rules::Shadow& shadow = shadows[lane];
        const rules::u64 expected = of_lane(words[own], lane);
        return rules::ordered_load(shadow.accessors[own]) != expected ||
               rules::compare_and_swap(shadow.accessors[own], expected, of_lane(new_word, lane), false) != expected ||
               rules::ordered_load(shadow.accessors[other]) != of_lane(words[other], lane);
    });
}

}  // namespace gridlens::emulator
