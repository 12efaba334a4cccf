#include "gpu/record/runtime.h"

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

bool Runtime::wait(protocol::Handle kind, Word handle) {
    const std::vector<Streams::Launch> over = streams.wait(kind, handle);
    for (const Streams::Launch& launch : over) {
        if (lasting_status != 0) break;
        process.print(launch.printed, false);
        process.print(launch.complaint, true);
        lasting_status = launch.status;
    }
    return !over.empty();
}

}  // namespace gridlens::record
