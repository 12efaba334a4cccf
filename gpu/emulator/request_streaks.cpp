#include "gpu/emulator/request_streaks.h"

#include "gpu/emulator/lanewise.h"

namespace gridlens::emulator {
namespace {

using Streak = RequestStreaks::Streak;
using Walk = RequestStreaks::Walk;

/// A shorter streak is entered at once, because that is quicker than looking for its like.
constexpr u64 shortest_kept_walk = 8;
/// One for each warp of the largest block.
constexpr std::size_t most_kept_walks = 32;

/// Does what `rules::record_owner` would for each lane of requests of one shape, in one owner map.
class StreakOwners {
public:
    StreakOwners(const rules::TraceSetup& setup, const rules::Region& region, u32 direction, const RunLayer& layer,
                 const RequestShape& shape, const Walk& walk)
        : region_(region),
          cells_(region.cells[direction]),
          layer_(layer),
          shape_(shape),
          focus_first_(setup.focus_first),
          focus_count_(setup.focus_count),
          times_(walk.times),
          thread_spread_(walk.highest_thread - walk.lowest_thread) {}

    void enter(rules::i64 offset, u32 first_thread) {
        const u32 first_in_focus = first_thread - focus_first_;
        Mask lanes = shape_.mask;
        if (u64{first_in_focus} + warp_size > focus_count_)
            lanes &= lanes_where([&](u32 lane) { return first_in_focus + lane < focus_count_; });
        const u32 bytes = shape_.info.bytes();
        if (bytes != region_.element_bytes || (offset & (bytes - 1)) != 0)
            return enter_any(offset, first_thread, lanes);
        const int shift = region_.element_shift;
        if (layer_.runs != nullptr) lanes &= ~enter_runs(offset, first_thread);

        if (lanes == shape_.mask && !shape_.shared_addresses.empty()) {
            for (const RequestShape::SharedAddress& each : shape_.shared_addresses)
                writer_.enter(cell((offset + each.distance) >> shift), first_thread + each.lowest_lane,
                              first_thread + thread_spread_ + each.highest_lane, each.lanes * times_);
            return;
        }
        for_each_lane(lanes, [&](u32 lane) {
            enter_thread(cell((offset + shape_.distances[lane]) >> shift), first_thread + lane);
        });
    }

private:
    [[nodiscard]] rules::OwnerCell& cell(rules::i64 element) const { return layer_.cell(cells_, element); }

    /// Enters a thread of the walk's lowest warp, and the same lane of the other warps.
    void enter_thread(rules::OwnerCell& owners, u32 thread) {
        writer_.enter(owners, thread, thread + thread_spread_, times_);
    }

    /// Enters each half of the warp that fills a run, and returns those lanes. Each lane must access one element.
    Mask enter_runs(rules::i64 offset, u32 first_thread) {
        constexpr u32 length = OwnerRuns::run_length;
        Mask entered = 0;
        for (u32 first = 0; first < warp_size; first += length) {
            const Mask lanes = rules::low_bits(length) << first;
            const auto element = static_cast<u64>(offset + shape_.distances[first]) >> region_.element_shift;
            if ((shape_.halves_in_a_row & lanes) == 0 || element % length != 0) continue;
            enter_thread(layer_.runs[element / length], first_thread + first);
            entered |= lanes;
        }
        return entered;
    }

    void enter_any(rules::i64 offset, u32 first_thread, Mask lanes) {
        for_each_lane(lanes, [&](u32 lane) {
            const rules::i64 start = offset + shape_.distances[lane];
            const rules::i64 last = rules::element_at(region_, start + shape_.info.bytes() - 1);
            for (rules::i64 element = rules::element_at(region_, start); element <= last; ++element)
                enter_thread(cell(element), first_thread + lane);
        });
    }

    /// A copy stays in registers, while the original would be reloaded after each write to a cell.
    const rules::Region region_;
    rules::OwnerCell* cells_;
    const RunLayer& layer_;
    const RequestShape& shape_;
    u32 focus_first_, focus_count_, times_, thread_spread_;
    rules::OwnerCellWriter writer_;
};

void count_streak(const rules::TraceSetup& setup, Streak& streak, RequestCosts& costs) {
    RequestShape& shape = streak.shape;
    const rules::Region& region = setup.regions[streak.last.region];
    const rules::MemorySpace space = rules::space_at(setup, streak.last.address);
    rules::Counters& total = rules::counters_of(setup, streak.last.region, shape.info, streak.last.site);
    const bool maps_sectors = region.sector_use[rules::reads] != nullptr;
    // A request costs the same wherever it has the same place in a sector, and the places come round again.
    const u64 period =
        maps_sectors ? streak.length : rules::sector_bytes >> std::countr_zero(streak.step | rules::sector_bytes);
    for (u64 back = 0; back < std::min<u64>(period, streak.length); ++back) {
        const u64 address = streak.last.address - back * streak.step;
        const auto in_sector = static_cast<s32>(address % rules::sector_bytes);
        const auto look_up = [&]() -> const RequestCosts::Entry& {
            RequestCosts::Pattern pattern{shape.distances, shape.mask, shape.info.bits, space};
            for (s32& distance : pattern.distances) distance += in_sector;
            return costs.of(pattern);
        };
        if (!maps_sectors) {
            const rules::Counters& each = shape.cost(space, in_sector, [&] { return look_up().cost; });
            const u64 times = (streak.length - back + period - 1) >> std::countr_zero(period);
            rules::enter_cost(total, {each.requests * times, each.lanes * times, each.transfers * times,
                                      each.fewest_transfers * times, each.used_bytes * times});
            continue;
        }
        const RequestCosts::Entry& known = look_up();
        rules::enter_cost(total, known.cost);
        const u64 shift = address - in_sector - RequestCosts::origin;
        for (u32 index = 0; index < known.sectors.pieces.count; ++index)
            rules::enter_sector_use(region, known.sectors.pieces.numbers[index] * rules::sector_bytes + shift,
                                    rules::count_ones(known.sectors.used[index]), shape.info);
    }
}

void enter_walk(const rules::TraceSetup& setup, const RequestShape& shape, const Walk& walk,
                const std::array<RunLayer, 2>* runs) {
    static const RunLayer no_runs;
    const rules::Region& region = setup.regions[walk.region];
    for (const u32 direction : {rules::reads, rules::writes}) {
        if ((shape.info.access() >> direction & 1) == 0 || region.cells[direction] == nullptr) continue;
        StreakOwners owners(setup, region, direction, runs != nullptr ? (*runs)[direction] : no_runs, shape, walk);
        const Walk own = walk;  // A copy stays in registers.
        rules::i64 offset = own.offset;
        u32 first_thread = own.lowest_thread;
        for (u64 left = own.length; left != 0; --left, offset += own.step, first_thread += own.thread_step)
            owners.enter(offset, first_thread);
    }
}

Walk walk_of(const Streak& streak) {
    const auto step = static_cast<rules::i64>(streak.step);
    const u32 first_thread = streak.last.first_thread - streak.thread_step * static_cast<u32>(streak.length - 1);
    const bool stands_still = step == 0 && streak.thread_step == 0;
    return {.offset = streak.last.offset - step * static_cast<rules::i64>(streak.length - 1),
            .step = step,
            .length = stands_still ? 1 : streak.length,
            .region = streak.last.region,
            .thread_step = streak.thread_step,
            .times = stands_still ? static_cast<u32>(streak.length) : 1,
            .lowest_thread = first_thread,
            .highest_thread = first_thread};
}

}  // namespace

void RequestStreaks::end(const rules::TraceSetup& setup, Streak& streak) {
    static const auto count = vectorised<count_streak>();
    if (setup.counters != nullptr) count(setup, streak, costs_);
    Walk walk = walk_of(streak);
    streak.length = 0;
    // A region has either both owner maps or none.
    if (setup.regions[walk.region].cells[rules::reads] == nullptr) return;
    const bool is_in_focus = u64{walk.lowest_thread - setup.focus_first} + warp_size <= setup.focus_count;
    if (walk.length < shortest_kept_walk || walk.thread_step != 0 || !is_in_focus)
        return enter_owners(setup, streak.shape, walk);

    for (Walk& kept : streak.walks) {
        if (kept.offset != walk.offset || kept.step != walk.step || kept.length != walk.length ||
            kept.region != walk.region)
            continue;
        kept.lowest_thread = std::min(kept.lowest_thread, walk.lowest_thread);
        kept.highest_thread = std::max(kept.highest_thread, walk.highest_thread);
        ++kept.times;
        return;
    }
    if (streak.walks.size() < most_kept_walks) return streak.walks.push_back(walk);
    std::swap(walk, streak.walks[streak.oldest_walk++ % most_kept_walks]);
    enter_owners(setup, streak.shape, walk);
}

void RequestStreaks::enter_owners(const rules::TraceSetup& setup, const RequestShape& shape, const Walk& walk) const {
    static const auto enter = vectorised<enter_walk>();
    enter(setup, shape, walk, owner_runs.empty() ? nullptr : &owner_runs[walk.region]);
}

}  // namespace gridlens::emulator
