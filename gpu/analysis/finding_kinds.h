#pragma once

#include <string_view>

namespace gridlens {

enum class Severity { Error, Warning, Hint };
enum class FindingKind {
    IllegalLaunch,
    OutOfBounds,
    Misaligned,
    Race,
    NoEnd,
    Stopped,
    StackOverflow,
    Trap,
    Gap,
    Uninitialized,
    DivergentBarrier,
    PossibleRace,
    AbsentLane,
    RowWrap,
    UnusedInput,
};

/// How the rest of gridlens treats a kind of finding.
enum FindingTrait : unsigned {
    /// `find_causes` looks for its cause.
    HasCauses = 1,
    /// It can come with some sizes and not with others, and one that brings it fails "try awkward sizes".
    FailsAwkwardSize = 2,
    /// The launch did not run to its end, so its lack of other findings proves nothing.
    CutsLaunchShort = 4,
    /// Though only a warning, it leaves the result to chance. The launch is not timed, and fails an exercise.
    LeavesResultToChance = 8,
    /// Doing less is no way to be fast, so a shape with this finding is not ranked.
    LeavesWorkUndone = 16,
};

bool has_trait(FindingKind kind, FindingTrait trait);
Severity severity_of(FindingKind kind);

// The names that reports use.
std::string_view name_of(FindingKind kind);
std::string_view name_of(Severity severity);

}  // namespace gridlens
