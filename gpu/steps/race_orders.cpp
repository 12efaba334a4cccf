#include "gpu/steps/race_orders.h"

namespace gridlens::steps {
namespace {

/// Notes what that side of the race reads and leaves, in a recording of its block.
void note_side(const BlockRun& run, const Race& race, const RacingAccess& side, std::size_t place, RaceOrder& order) {
    const Cell cell{run.find_array(race.name).value_or(0), race.element};
    for (const Access& access : run.accesses) {
        if (access.cell != cell || run.lines[access.line].barriers > side.barriers) continue;
        order.field = run.field_of(access);
        if (access.writes) order.result = access.bits;
        if (access.writes || access.thread != side.thread % run.threads() || order.reads[place] ||
            run.lines[access.line].barriers != side.barriers || (side.writes && !side.updates))
            continue;
        order.reads[place] = access.bits;
        order.reads_unset[place] = access.is_unset;
    }
}

RaceOrder try_order(const BoundLaunch& bound, const Race& race, const RacingAccess& first, const RacingAccess& second,
                    const TraceOptions& options, const std::stop_token& stop) {
    const auto threads = static_cast<std::uint32_t>(bound.scenario.launch.block.count());
    RaceOrder order{first.thread, second.thread, {second.thread / threads}, {}};
    if (first.thread / threads == order.choice.block) {
        order.choice.order = {second.thread, second.barriers};
    } else {
        order.choice.earlier_block = first.thread / threads;
        note_side(record_block(bound, {first.thread / threads}, options, stop), race, first, 0, order);
    }
    const BlockRun run = record_block(bound, order.choice, options, stop);
    if (!order.choice.earlier_block) note_side(run, race, first, 0, order);
    note_side(run, race, second, 1, order);
    return order;
}

}  // namespace

std::array<RaceOrder, 2> try_both_orders(const BoundLaunch& bound, const Race& race, const TraceOptions& options,
                                         const std::stop_token& stop) {
    const RacingAccess& second = race.second.value();
    return {try_order(bound, race, race.first, second, options, stop),
            try_order(bound, race, second, race.first, options, stop)};
}

}  // namespace gridlens::steps
