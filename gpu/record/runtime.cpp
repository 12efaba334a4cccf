#include "gpu/record/runtime.h"

#include <algorithm>

namespace gridlens::record {

VariableId RuntimeState::variable_id(protocol::ModuleIndex module, const std::string& full_name) const {
    const auto linked = modules[module]->linked_variables.find(full_name);
    return linked != modules[module]->linked_variables.end() ? linked->second : VariableId{module, full_name};
}

std::size_t RuntimeState::list_call(RuntimeCall call) {
    if (transcript.steps.size() == Transcript::most_steps)
        throw Error(ErrorKind::TooManyCalls, {std::to_string(Transcript::most_steps)});
    call.where = where;
    transcript.steps.push_back(std::move(call));
    return transcript.steps.size() - 1;
}

void RuntimeState::blame_last_call(HostFinding finding) {
    finding.where = where;
    finding.step = transcript.steps.size() - 1;
    transcript.add(std::move(finding));
}

int RuntimeState::refuse(RuntimeCall call, HostFinding finding, int status) {
    call.is_refused = true;
    list_call(std::move(call));
    blame_last_call(std::move(finding));
    return status;
}

void RuntimeState::enqueue(Streams::Work work, std::vector<Footprint> footprints) {
    const VectorClock& clock = streams.clock_of(work.stream);
    for (const Footprint& footprint : footprints)
        if (const auto conflict = pending.find_conflict(footprint, clock))
            report_race({.mistake = HostFindingKind::StreamsRace,
                         .where = where,
                         .step = work.call_index,
                         .writes = footprint.writes},
                        memory.find(footprint.allocation)->known_as, *conflict);
    const bool is_launch = transcript.steps[work.call_index].kind == RuntimeCall::Launch;
    for (const Footprint& footprint : footprints)
        if (is_launch ? memory.find(footprint.allocation)->host_address != 0 : !footprint.writes)
            seen_by_host.insert(footprint.allocation);
    const StreamHandle stream = std::max(work.stream, protocol::legacy_stream);
    for (Footprint& footprint : footprints) pending.add(stream, {std::move(footprint), work.call_index});
    streams.add(std::move(work));
}

void RuntimeState::report_race(HostFinding finding, const NamedMemory& named, const PendingAccesses::Conflict& other) {
    const RuntimeCall& call = transcript.steps[other.call_index];
    finding.operand = named;
    finding.amount = other.offset;
    finding.kernel = call.report ? call.report->outcome.kernel_name : call.function;
    finding.other = RacingWork{call.kind, call.where, other.writes};
    // A launch that both reads and writes the memory gets only one finding.
    const bool is_reported = std::ranges::any_of(transcript.findings, [&](const HostFinding& known) {
        return known.mistake == finding.mistake && known.step == finding.step && known.operand.line == named.line &&
               known.operand.name == named.name;
    });
    if (!is_reported) transcript.add(std::move(finding));
}

bool RuntimeState::synchronize(const VectorClock& clock) {
    const std::vector<Streams::Work> finished = streams.take_finished(clock);
    VectorClock waited;
    for (const Streams::Work& work : finished) waited[work.stream] = work.call_index + 1;
    pending.retire(waited);
    for (const Streams::Work& launch : finished) {
        if (sticky_error != 0) break;
        program.print(launch.printed, false);
        program.print(launch.assert_message, true);
        sticky_error = launch.status;
    }
    return !finished.empty();
}

}  // namespace gridlens::record
