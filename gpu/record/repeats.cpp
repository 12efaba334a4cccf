#include "gpu/record/repeats.h"

#include <algorithm>

#include "gpu/lower/compiled_kernel.h"
#include "gpu/lower/data_dependence.h"

namespace gridlens::record {
namespace {

bool can_stand_for_repeats(const Outcome& outcome) {
    // The heap and the pool are no allocations, so their changes are not tracked.
    const auto uses_pieces = [](const BufferTrace& each) {
        return (each.buffer.name == heap_buffer || each.buffer.name == pool_buffer) &&
               each.reads.touched.count + each.writes.touched.count != 0;
    };
    return !outcome.kernel->optimised->prints && std::ranges::none_of(outcome.trace->buffers, uses_pieces);
}

}  // namespace

RepeatFinder::Outline RepeatFinder::outline_of(const Scenario& scenario, const Signature& signature) {
    const RecordedLaunch& recorded = *scenario.recorded;
    Outline outline{scenario.launch, recorded.parameters, recorded.pointers, recorded.shared_limit,
                    recorded.stack_limit};
    for (const Parameter& parameter : signature)
        if (recorded.pointers.contains(parameter.name))
            std::fill_n(outline.parameters[parameter.place].begin() + parameter.offset, sizeof(Word), std::byte{});
    std::map<Address, std::string> names;
    for (const auto& [name, spec] : scenario.buffers) names[spec.snapshot.address] = name;
    for (const auto& [address, name] : names) {
        const Snapshot& snapshot = scenario.buffers.at(name).snapshot;
        outline.buffers.emplace_back(name, snapshot.data->size(), snapshot.pitch);
        if (recorded.holds_addresses) outline.addresses.push_back(address);
    }
    return outline;
}

void RepeatFinder::remember(const Outcome& outcome, CheckedLaunch checked) {
    // This is enough for a loop that goes round many buffers or streams.
    constexpr std::size_t most_per_line = 128;
    if (!can_stand_for_repeats(outcome)) return;
    const Scenario& scenario = outcome.scenario;
    const std::pair key(runtime_.where, scenario.kernel);
    if (!is_steered_.contains(key)) is_steered_[key] = can_data_steer(*outcome.kernel->optimised);
    const auto may_come_of_unset_bytes = [](const Finding& finding) {
        // Unset reads are not reported in memory that has a race.
        return has_trait(finding.kind(), LeavesResultToChance) || finding.kind() == FindingKind::PossibleRace ||
               finding.severity() == Severity::Error;
    };
    Known known{.checked = std::move(checked),
                .outline = outline_of(scenario, outcome.signature),
                .writes_variables = !outcome.trace->written_variables.empty(),
                .is_steered = is_steered_[key],
                .reads_unset = std::ranges::any_of(outcome.findings, may_come_of_unset_bytes)};
    for (const auto& [name, data] : scenario.recorded->variables) known.variables.emplace(name, data);
    for (const BufferTrace& traced : outcome.trace->buffers) {
        const bool is_read = traced.reads.cells != nullptr || outcome.trace->sampled_blocks;
        const bool is_written = traced.writes.cells != nullptr || traced.is_written_under_guards;
        if (!is_read && !is_written) continue;
        const Snapshot& before = scenario.buffers.at(traced.buffer.argument()).snapshot;
        const Allocation* allocation = runtime_.memory.find(before.address);
        if (allocation == nullptr) return;
        const Snapshot after = allocation->latest_snapshot();
        known.used.push_back({traced.buffer.argument(), before.address, is_read, is_written, Version(before.data),
                              Version(after.data), Version(before.written), Version(after.written),
                              allocation->times_unset()});
        if (before.written && before.written->is_zeros()) known.used.back().bits_of_new_allocation = after.written;
    }
    std::deque<Known>& all = known_[key];
    all.push_front(std::move(known));
    if (all.size() > most_per_line) all.pop_back();
}

std::optional<RepeatFinder::Repeat> RepeatFinder::find(const Scenario& scenario) const {
    const auto all = known_.find({runtime_.where, scenario.kernel});
    if (all == known_.end()) return std::nullopt;
    const Outline outline = outline_of(scenario, all->second.front().checked.report->outcome.signature);
    std::optional<Repeat> found;
    for (const Known& known : all->second) {
        std::optional<Repeat> repeat = known.outline == outline ? as_repeat_of(known, scenario) : std::nullopt;
        if (repeat && !repeat->must_run) return repeat;
        if (!found) found = std::move(repeat);
    }
    return found;
}

std::optional<RepeatFinder::Repeat> RepeatFinder::as_repeat_of(const Known& known, const Scenario& scenario) const {
    const auto is_unchanged = [](const auto& before, const auto& now) {
        return before.first == now.first && before.second.is(now.second);
    };
    Repeat repeat;
    bool has_same_data =
        !known.writes_variables && std::ranges::equal(known.variables, scenario.recorded->variables, is_unchanged);
    std::map<Address, Address> moved;
    for (const UsedBuffer& used : known.used) {
        const Snapshot& now = scenario.buffers.at(used.name).snapshot;
        const bool is_as_before = used.written_bits_before.is(now.written);
        const Allocation& allocation = *runtime_.memory.find(now.address);
        // Other launches may have initialised more of it since.
        const bool is_as_after = !now.written || used.written_bits_after.is(now.written) ||
                                 (now.address == used.address && allocation.times_unset() == used.times_unset);
        // A doubtful `cudaMemset` is judged by the next trace that reads it.
        if ((!is_as_before && (known.reads_unset || !is_as_after)) || allocation.doubtful_fill) return std::nullopt;
        if (used.is_written && !is_as_after) {
            if (!used.bits_of_new_allocation) return std::nullopt;
            repeat.written_bits[now.address] = *used.bits_of_new_allocation;
        }
        has_same_data &= (!used.is_read || used.before.is(now.data)) && (!used.is_written || used.after.is(now.data));
        moved[used.address] = now.address;
    }
    if (!has_same_data && known.is_steered) return std::nullopt;
    repeat.must_run = !has_same_data;
    repeat.earlier = known.checked;
    for (Footprint& footprint : repeat.earlier.footprints)
        if (moved.contains(footprint.allocation)) footprint.allocation = moved[footprint.allocation];
    return repeat;
}

}  // namespace gridlens::record
