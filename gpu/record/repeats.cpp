#include "gpu/record/repeats.h"

#include <algorithm>

#include "gpu/lower/compiled_kernel.h"
#include "gpu/lower/data_dependence.h"

namespace gridlens::record {
namespace {

std::map<std::string, Word> buffer_addresses(const Scenario& scenario) {
    std::map<std::string, Word> addresses;
    for (const auto& [name, spec] : scenario.buffers) addresses[name] = spec.snapshot.address;
    return addresses;
}

bool can_stand_for_repeats(const Outcome& outcome) {
    const auto could_differ = [](const Finding& finding) {
        return finding.severity() == Severity::Error || has_trait(finding.kind(), LeavesResultToChance) ||
               finding.kind() == FindingKind::PossibleRace;
    };
    // The heap and the pool are no allocations, so their changes are not tracked.
    const auto uses_pieces = [](const BufferTrace& each) {
        return (each.buffer.name == heap_buffer || each.buffer.name == pool_buffer) &&
               each.reads.touched.count + each.writes.touched.count != 0;
    };
    return !outcome.kernel->optimised->prints && std::ranges::none_of(outcome.trace->buffers, uses_pieces) &&
           std::ranges::none_of(outcome.findings, could_differ);
}

}  // namespace

void RepeatFinder::remember(const Outcome& outcome, CheckedLaunch checked) {
    // This is enough for a loop that goes round several buffers or streams.
    constexpr std::size_t most_per_line = 16;
    if (!can_stand_for_repeats(outcome)) return;
    const Scenario& scenario = outcome.scenario;
    const RecordedLaunch& recorded = *scenario.recorded;
    const std::pair key(runtime_.where, scenario.kernel);
    if (!is_steered_.contains(key)) is_steered_[key] = can_data_steer(*outcome.kernel->optimised);
    Known known{std::move(checked),
                scenario.launch,
                recorded.parameters,
                recorded.shared_limit,
                recorded.stack_limit,
                buffer_addresses(scenario),
                {},
                {recorded.variables.begin(), recorded.variables.end()},
                !outcome.trace->written_variables.empty(),
                is_steered_[key]};
    for (const BufferTrace& traced : outcome.trace->buffers) {
        const bool is_read = traced.reads.touched.count != 0;
        const bool is_written = traced.writes.touched.count != 0;
        if (!is_read && !is_written) continue;
        const Snapshot& before = scenario.buffers.at(traced.buffer.argument()).snapshot;
        const Snapshot after = runtime_.memory.find(before.address)->latest_snapshot();
        known.used.push_back({traced.buffer.argument(), is_read, is_written, before.data, after.data, after.written});
    }
    std::deque<Known>& all = known_[key];
    all.push_front(std::move(known));
    if (all.size() > most_per_line) all.pop_back();
}

std::optional<RepeatFinder::Repeat> RepeatFinder::find(const Scenario& scenario) const {
    const auto all = known_.find({runtime_.where, scenario.kernel});
    if (all == known_.end()) return std::nullopt;
    for (const Known& known : all->second)
        if (const std::optional<Repeat> repeat = as_repeat_of(known, scenario)) return repeat;
    return std::nullopt;
}

std::optional<RepeatFinder::Repeat> RepeatFinder::as_repeat_of(const Known& known, const Scenario& scenario) const {
    const RecordedLaunch& recorded = *scenario.recorded;
    if (known.launch != scenario.launch || known.parameters != recorded.parameters ||
        known.shared_limit != recorded.shared_limit || known.stack_limit != recorded.stack_limit ||
        known.addresses != buffer_addresses(scenario))
        return std::nullopt;
    const auto is_unchanged = [](const auto& before, const auto& now) {
        return before.first == now.first && before.second.lock() == now.second;
    };
    bool has_same_data =
        !known.writes_variables && std::ranges::equal(known.variables, recorded.variables, is_unchanged);
    for (const UsedBuffer& used : known.used) {
        const Snapshot& now = scenario.buffers.at(used.name).snapshot;
        // A doubtful `cudaMemset` is judged by the next trace that reads it.
        if ((now.written && now.written != used.written_bits_after.lock()) ||
            runtime_.memory.find(now.address)->doubtful_fill)
            return std::nullopt;
        has_same_data &=
            (!used.is_read || now.data == used.before.lock()) && (!used.is_written || now.data == used.after.lock());
    }
    if (!has_same_data && known.is_steered) return std::nullopt;
    return Repeat{known.checked, !has_same_data};
}

}  // namespace gridlens::record
