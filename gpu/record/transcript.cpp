#include "gpu/record/transcript.h"

#include <algorithm>

namespace gridlens::record {

Likeness likeness(const SourceLine& where, const Outcome& outcome) {
    std::vector<FindingKind> kinds(outcome.findings.size());
    std::ranges::transform(outcome.findings, kinds.begin(), &Finding::kind);
    return {where, outcome.kernel_name, kinds};
}

std::string_view HostFinding::kind() const {
    if (mistake <= Mistake::NotAVariable) return "bad-copy";
    switch (mistake) {
    case Mistake::HostPointer: return "host-pointer";
    case Mistake::StreamsRace:
    case Mistake::HostTouchesPending:
    case Mistake::HostChangedPending: return "stream-race";
    case Mistake::HostTouchesDevice:
    case Mistake::Crash: return "crash";
    case Mistake::Stopped: return name_of(FindingKind::Stopped);
    case Mistake::Leak: return "leak";
    case Mistake::MissingSync: return "missing-sync";
    case Mistake::UnsetCopy: return name_of(FindingKind::Uninitialized);
    default: return "bad-free";
    }
}

void Transcript::add(HostFinding finding) {
    const auto like = std::ranges::find_if(findings, [&](const HostFinding& other) {
        return other.mistake == finding.mistake && other.where == finding.where &&
               other.parameter == finding.parameter && other.operand.name == finding.operand.name;
    });
    if (like == findings.end()) {
        findings.insert(std::ranges::upper_bound(findings, finding.severity(), {}, &HostFinding::severity),
                        std::move(finding));
        return;
    }
    ++like->count;
    if (finding.mistake == Mistake::Leak || finding.mistake == Mistake::MissingSync) like->amount += finding.amount;
}

bool Transcript::has_any(Severity severity) const {
    return std::ranges::count(findings, severity, &HostFinding::severity) != 0 ||
           std::ranges::any_of(steps, [&](const Step& step) {
               return step.report && gridlens::has_any(step.report->outcome.findings, severity);
           });
}

}  // namespace gridlens::record
