#include "gpu/trace/race_pair.h"

#include <algorithm>
#include <tuple>

#include "gpu/rules/races.h"

namespace gridlens {
namespace {

using rules::WatchRecord;

/// Bounds the search where a hot element fills the watch log.
constexpr std::size_t most_writers_tried = 2048;

rules::ConflictSide side_of(const WatchRecord& record) {
    return {(record.info.access() & rules::Store) != 0, record.info.access_class(), record.info.is_volatile()};
}

bool overlap(const WatchRecord& one, const WatchRecord& other) {
    const auto used = [](const WatchRecord& record) {
        return ((std::uint64_t{1} << record.info.bytes()) - 1) & ~std::uint64_t{record.info.unused()};
    };
    const std::int64_t distance = other.offset - one.offset;
    if (distance < 0) return overlap(other, one);
    return distance < 64 && (used(one) >> distance & used(other)) != 0;
}

RaceIdiom idiom_of(const WatchRecord& writer, const WatchRecord& other) {
    if (rules::is_atomic(writer.info.access_class())) return RaceIdiom::ReadsAtomic;
    const bool same_constant =
        writer.info.access_class() != rules::Plain && writer.info.access_class() == other.info.access_class();
    return same_constant ? RaceIdiom::SameConstant : RaceIdiom::VolatileInWarp;
}

RacingAccess racing_access_of(const WatchRecord& record, const std::vector<WatchRecord>& accesses,
                              const Kernel& kernel) {
    const bool writes = side_of(record).writes;
    const bool updates =
        writes && std::ranges::any_of(accesses, [&](const WatchRecord& other) {
            return other.thread == record.thread && other.site == record.site && !side_of(other).writes;
        });
    return {record.thread,   kernel.sites[record.site],
            record.barriers, writes,
            updates,         record.info.access_class() == rules::AtomicallyInBlock};
}

}  // namespace

rules::Conflict conflict_of(const WatchRecord& one, const WatchRecord& other, const Launch& launch, bool in_shared) {
    if (one.thread == other.thread || one.grid_epoch != other.grid_epoch || !overlap(one, other))
        return rules::NoConflict;
    const bool in_one_block = launch.block_around(one.thread).contains(other.thread);
    if (in_one_block && one.barriers != other.barriers) return rules::NoConflict;
    const bool in_one_warp = in_one_block && launch.warp_around(one.thread).contains(other.thread);
    if (in_one_warp && (one.time.follows(launch.lane_of(other.thread), other.time.clock) ||
                        other.time.follows(launch.lane_of(one.thread), one.time.clock)))
        return rules::NoConflict;
    return rules::conflict_between(side_of(one), side_of(other), in_one_warp, in_one_block, in_shared);
}

void find_race_pair(Race& race, std::vector<WatchRecord> accesses, const Kernel& kernel, const Launch& launch) {
    std::ranges::sort(accesses, {}, [](const WatchRecord& record) {
        return std::tuple(record.thread, record.barriers, record.time.clock, record.site, record.offset,
                          record.info.bits);
    });
    const rules::Conflict wanted = race.idiom == RaceIdiom::Unclassified ? rules::Benign : rules::Definite;
    for (const bool both_write : {true, false}) {
        std::size_t tried = 0;
        for (const WatchRecord& writer : accesses) {
            if (!side_of(writer).writes) continue;
            if (++tried > most_writers_tried) break;
            const auto other = std::ranges::find_if(accesses, [&](const WatchRecord& each) {
                return side_of(each).writes == both_write &&
                       conflict_of(writer, each, launch, is_shared(race.memory)) == wanted;
            });
            if (other == accesses.end()) continue;
            race.first = racing_access_of(writer, accesses, kernel);
            race.second = racing_access_of(*other, accesses, kernel);
            if (race.idiom == RaceIdiom::Unclassified) race.idiom = idiom_of(writer, *other);
            return;
        }
    }
}

}  // namespace gridlens
