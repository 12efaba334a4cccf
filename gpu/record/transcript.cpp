#include "gpu/record/transcript.h"

#include <algorithm>

namespace gridlens::record {

SimilarityKey similarity_key(const SourceLine& where, const Outcome& outcome) {
    std::vector<FindingKind> kinds(outcome.findings.size());
    std::ranges::transform(outcome.findings, kinds.begin(), &Finding::kind);
    return {where, outcome.kernel_name, kinds};
}

bool RuntimeCall::is_library_launch() const { return report && report->outcome.is_in_library(); }

std::string_view HostFinding::kind() const {
    if (mistake <= HostFindingKind::NotAVariable) return "bad-copy";
    switch (mistake) {
    case HostFindingKind::HostPointer: return "host-pointer";
    case HostFindingKind::StreamsRace:
    case HostFindingKind::HostTouchesPending:
    case HostFindingKind::HostChangedPending: return "stream-race";
    case HostFindingKind::HostTouchesDevice:
    case HostFindingKind::Crash: return "crash";
    case HostFindingKind::Stopped: return name_of(FindingKind::Stopped);
    case HostFindingKind::Leak: return "leak";
    case HostFindingKind::MissingSync: return "missing-sync";
    case HostFindingKind::OperandTooSmall: return name_of(FindingKind::OutOfBounds);
    case HostFindingKind::UnsetOperand:
    case HostFindingKind::UnsetCopy: return name_of(FindingKind::Uninitialized);
    case HostFindingKind::FillIsNoByte:
    case HostFindingKind::FillReadAsNumber: return "bad-fill";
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
    if (finding.mistake == HostFindingKind::Leak || finding.mistake == HostFindingKind::MissingSync)
        like->amount += finding.amount;
}

bool Transcript::has_any(Severity severity) const {
    return std::ranges::count(findings, severity, &HostFinding::severity) != 0 ||
           std::ranges::any_of(steps, [&](const RuntimeCall& call) {
               return call.report && gridlens::has_any(call.report->outcome.findings, severity);
           });
}

std::variant<std::monostate, const HostFinding*, const RuntimeCall*> Transcript::first_to_fix() const {
    std::variant<std::monostate, const HostFinding*, const RuntimeCall*> first;
    std::pair<Severity, std::size_t> earliest{Severity::Hint, 0};
    const auto offer = [&](Severity severity, std::size_t step, const auto* candidate) {
        if (std::pair(severity, step) >= earliest) return;
        earliest = {severity, step};
        first = candidate;
    };
    // The host's findings go first, because one about a launch, such as a host pointer, explains the launch's own.
    for (const HostFinding& finding : findings) {
        // A leak is listed at its allocation, but happens at the end.
        const bool is_last = finding.mistake == HostFindingKind::Leak;
        offer(finding.severity(), is_last ? steps.size() : finding.step.value_or(steps.size()), &finding);
    }
    for (std::size_t step = 0; step < steps.size(); ++step)
        if (const auto& report = steps[step].report; report && !report->outcome.findings.empty())
            offer(report->outcome.findings.front().severity(), step, &steps[step]);
    return first;
}

}  // namespace gridlens::record
