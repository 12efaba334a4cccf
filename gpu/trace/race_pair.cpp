#include "gpu/trace/race_pair.h"

#include <algorithm>
#include <tuple>

#include "gpu/trace/order_rules.h"

namespace gridlens {
namespace {

using rules::WatchRecord;

/// Bounds the search where a hot element fills the watch log.
constexpr std::size_t most_writers_tried = 2048;

rules::Side side_of(const WatchRecord& record) {
    return {(record.manner.access() & rules::Store) != 0, record.manner.style(), record.manner.is_volatile()};
}

bool overlap(const WatchRecord& one, const WatchRecord& other) {
    const auto used = [](const WatchRecord& record) {
        return ((std::uint64_t{1} << record.manner.bytes()) - 1) & ~std::uint64_t{record.manner.unused()};
    };
    const std::int64_t distance = other.offset - one.offset;
    if (distance < 0) return overlap(other, one);
    return distance < 64 && (used(one) >> distance & used(other)) != 0;
}

Idiom idiom_of(const WatchRecord& writer, const WatchRecord& other) {
    if (rules::is_atomic(writer.manner.style())) return Idiom::ReadsAtomic;
    const bool same_constant = writer.manner.style() != rules::Plain && writer.manner.style() == other.manner.style();
    return same_constant ? Idiom::SameConstant : Idiom::VolatileInWarp;
}

Racer racer_of(const WatchRecord& record, const std::vector<WatchRecord>& accesses, const Kernel& kernel) {
    const bool writes = side_of(record).writes;
    const bool updates =
        writes && std::ranges::any_of(accesses, [&](const WatchRecord& other) {
            return other.thread == record.thread && other.site == record.site && !side_of(other).writes;
        });
    return {record.thread,   kernel.sites[record.site],
            record.barriers, writes,
            updates,         record.manner.style() == rules::AtomicallyInBlock};
}

}  // namespace

rules::Clash clash_of(const WatchRecord& one, const WatchRecord& other, const Launch& launch, bool in_shared) {
    if (one.thread == other.thread || !overlap(one, other)) return rules::NoClash;
    const bool in_one_block = launch.block_around(one.thread).contains(other.thread);
    if (in_one_block && one.barriers != other.barriers) return rules::NoClash;
    const bool in_one_warp = in_one_block && launch.warp_around(one.thread).contains(other.thread);
    if (in_one_warp && (one.time.follows(launch.lane_of(other.thread), other.time.clock) ||
                        other.time.follows(launch.lane_of(one.thread), one.time.clock)))
        return rules::NoClash;
    return rules::clash_between(side_of(one), side_of(other), in_one_warp, in_one_block, in_shared);
}

void find_race_pair(Race& race, std::vector<WatchRecord> accesses, const Kernel& kernel, const Launch& launch) {
    std::ranges::sort(accesses, {}, [](const WatchRecord& record) {
        return std::tuple(record.thread, record.barriers, record.time.clock, record.site, record.offset,
                          record.manner.bits);
    });
    const rules::Clash wanted = race.idiom == Idiom::Unnamed ? rules::Idiomatic : rules::Definite;
    for (const bool both_write : {true, false}) {
        std::size_t tried = 0;
        for (const WatchRecord& writer : accesses) {
            if (!side_of(writer).writes) continue;
            if (++tried > most_writers_tried) break;
            const auto other = std::ranges::find_if(accesses, [&](const WatchRecord& each) {
                return side_of(each).writes == both_write &&
                       clash_of(writer, each, launch, is_shared(race.memory)) == wanted;
            });
            if (other == accesses.end()) continue;
            race.first = racer_of(writer, accesses, kernel);
            race.second = racer_of(*other, accesses, kernel);
            if (race.idiom == Idiom::Unnamed) race.idiom = idiom_of(writer, *other);
            return;
        }
    }
}

}  // namespace gridlens
