#include "gpu/record/runtime.h"

#include <algorithm>

namespace gridlens::record {

std::size_t Runtime::list(Step step) {
    if (transcript.steps.size() == Transcript::most_steps)
        throw Error(Problem::TooManyCalls, {std::to_string(Transcript::most_steps)});
    step.where = where;
    transcript.steps.push_back(std::move(step));
    return transcript.steps.size() - 1;
}

void Runtime::blame(HostFinding finding) {
    finding.where = where;
    finding.step = transcript.steps.size() - 1;
    transcript.add(std::move(finding));
}

Answer Runtime::refuse(Step step, HostFinding finding, int status) {
    step.is_refused = true;
    list(std::move(step));
    blame(std::move(finding));
    return {status};
}

void Runtime::queue(Streams::Work work, std::vector<Footprint> footprints) {
    const Past& past = streams.next_in(work.stream);
    for (const Footprint& footprint : footprints)
        if (const auto conflict = pending.find_conflict(footprint, past))
            report_race(
                {.mistake = Mistake::StreamsRace, .where = where, .step = work.step, .writes = footprint.writes},
                memory.find(footprint.allocation)->operand, *conflict);
    const Word stream = std::max(work.stream, protocol::legacy_stream);
    for (Footprint& footprint : footprints) pending.add(stream, {std::move(footprint), work.step});
    streams.add(std::move(work));
}

void Runtime::report_race(HostFinding finding, const Operand& operand, const PendingAccesses::Conflict& other) {
    const Step& step = transcript.steps[other.step];
    finding.operand = operand;
    finding.amount = other.offset;
    finding.kernel = step.report ? step.report->outcome.kernel_name : "";
    finding.other = RacingWork{step.kind, step.where, other.writes};
    // A launch that both reads and writes the memory is one mistake.
    const bool is_told = std::ranges::any_of(transcript.findings, [&](const HostFinding& known) {
        return known.mistake == finding.mistake && known.step == finding.step && known.operand.line == operand.line &&
               known.operand.name == operand.name;
    });
    if (!is_told) transcript.add(std::move(finding));
}

bool Runtime::wait(protocol::Handle kind, Word handle) {
    const std::vector<Streams::Work> over = streams.wait(kind, handle);
    Past waited;
    for (const Streams::Work& work : over) waited[work.stream] = work.step + 1;
    pending.retire(waited);
    for (const Streams::Work& launch : over) {
        if (lasting_status != 0) break;
        process.print(launch.printed, false);
        process.print(launch.complaint, true);
        lasting_status = launch.status;
    }
    return !over.empty();
}

}  // namespace gridlens::record
