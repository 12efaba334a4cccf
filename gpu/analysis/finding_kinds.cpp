#include "gpu/analysis/finding_kinds.h"

namespace gridlens {
namespace {

struct FindingKindInfo {
    std::string_view name;
    Severity severity{};
    unsigned traits = 0;
};

/// The table of kinds. It is a switch, so that the compiler misses no row.
FindingKindInfo info_of(FindingKind kind) {
    constexpr unsigned usual = HasCauses | FailsAwkwardSize;
    switch (kind) {
    case FindingKind::IllegalLaunch: return {"illegal-launch", Severity::Error, usual | CutsLaunchShort};
    case FindingKind::OutOfBounds: return {"out-of-bounds", Severity::Error, usual};
    case FindingKind::Misaligned: return {"misaligned", Severity::Error, usual};
    case FindingKind::Race: return {"race", Severity::Error, usual};
    case FindingKind::NoEnd: return {"no-end", Severity::Error, usual | CutsLaunchShort};
    case FindingKind::Stopped: return {"stopped", Severity::Error, usual | CutsLaunchShort};
    case FindingKind::StackOverflow: return {"stack-overflow", Severity::Error, usual | CutsLaunchShort};
    case FindingKind::Trap: return {"trap", Severity::Error, usual | CutsLaunchShort};
    case FindingKind::Gap: return {"gap", Severity::Warning, usual | LeavesWorkUndone};
    case FindingKind::Uninitialized: return {"uninitialized", Severity::Warning, usual | LeavesResultToChance};
    case FindingKind::DivergentBarrier: return {"divergent-barrier", Severity::Warning, usual | LeavesResultToChance};
    case FindingKind::AbsentLane: return {"absent-lane", Severity::Error, FailsAwkwardSize};
    case FindingKind::RowWrap: return {"row-wrap", Severity::Warning, FailsAwkwardSize};
    case FindingKind::UnusedInput: return {"unused-input", Severity::Warning, usual};
    // The author may well mean it, and it is the same at every size.
    case FindingKind::PossibleRace: return {"possible-race", Severity::Warning};
    }
    return {};
}

}  // namespace

bool has_trait(FindingKind kind, FindingTrait trait) { return (info_of(kind).traits & trait) != 0; }

Severity severity_of(FindingKind kind) { return info_of(kind).severity; }

std::string_view name_of(FindingKind kind) { return info_of(kind).name; }

std::string_view name_of(Severity severity) {
    return severity == Severity::Error ? "error" : severity == Severity::Warning ? "warning" : "hint";
}

}  // namespace gridlens
