#pragma once

#include <string_view>
#include <variant>
#include <vector>

#include "gpu/trace/trace.h"

namespace gridlens {

enum class Severity { Error, Warning, Hint };
/// The errors, and from `Gap` on the warnings.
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
    PossibleRace
};

/// Elements that the kernel neither wrote nor read.
struct Gap {
    std::string buffer;
    ElementSpan untouched;
    std::uint64_t elements = 0;
    bool never_touched = false;
};

struct Instance {
    std::optional<ThreadNumber> thread;
    std::optional<std::int64_t> index;
};

/// A kind with typed values. `ui/wording` adds the words.
struct Finding {
    std::variant<BrokenLimit, Fault, Stop, Trapped, Gap, Race, SplitBarrier> detail;
    bool only_as_written = false;  ///< The optimiser hid it; the `-G` build shows it.

    [[nodiscard]] FindingKind kind() const;
    [[nodiscard]] Severity severity() const;
    /// The buffer or variable that it is about, or empty.
    [[nodiscard]] std::string buffer() const;
    [[nodiscard]] SourceLine where() const;
    /// Threads, or for a gap or a race elements.
    [[nodiscard]] std::optional<std::uint64_t> count() const;
    [[nodiscard]] Instance example() const;
};

Severity severity_of(FindingKind kind);

// The names that reports use.
std::string_view name_of(FindingKind kind);
std::string_view name_of(Severity severity);

/// Errors first.
std::vector<Finding> find_all(const Trace& trace);

bool has_any(const std::vector<Finding>& findings, Severity severity);

}  // namespace gridlens
