#pragma once

#include <variant>
#include <vector>

#include "gpu/analysis/finding_kinds.h"
#include "gpu/replay/corner_blocks.h"
#include "gpu/replay/index_checks.h"
#include "gpu/trace/trace.h"

namespace gridlens {

/// Elements that the kernel neither wrote nor read.
struct Gap {
    std::string buffer;
    ElementSpan untouched;
    std::uint64_t elements = 0;
    bool never_touched = false;
};

/// A variable or a local array that was never set, and whose value reaches a result.
struct UnsetVariable {
    std::string name;
    std::optional<std::int64_t> element;
    ThreadNumber thread = 0;
    SourceLine where;  ///< Its declaration.
};

/// A shuffle reads a lane that takes no part in it, and the value reaches a result.
struct AbsentLane {
    ThreadNumber thread = 0;
    std::uint32_t lane = 0;
    SourceLine where;
};

/// Input that cannot affect the result.
struct UnusedInput {
    enum Kind {
        Dropped,      ///< The elements are loaded, but reach no result.
        UnreadStart,  ///< The first element, row or column is never read.
        UnreadEnd,
        ReadOverAndOver,  ///< Most is never read, and the rest goes into one result many times.
    };
    std::string buffer;
    Kind kind{};
    std::uint64_t count = 0, of = 0;
    std::int64_t first = 0;
    SourceLine where{};                    ///< Where dropped values were last held.
    std::vector<std::int64_t> elements{};  ///< The first few thousand, ascending. Empty for `UnreadEnd`.
};

/// What the window selects when the user asks to be shown the finding. With neither, it only shows the line.
struct FindingExample {
    std::optional<ThreadNumber> thread;
    std::optional<std::int64_t> index;
};

/// One thing that is wrong or suspicious in a launch. It holds only values; `ui/wording` makes the message.
struct Finding {
    std::variant<BrokenLimit, Fault, EarlyStop, Trapped, Gap, Race, DivergentBarrier, replay::BadSubscript,
                 replay::RowWrap, UnsetVariable, AbsentLane, UnusedInput, replay::CornerFault>
        detail;
    bool only_in_debug_build = false;  ///< The optimiser hid it; the `-G` build shows it.
    /// It comes from the execution log. A plain run never has it, so its absence from one proves nothing.
    bool is_from_log = false;

    [[nodiscard]] FindingKind kind() const;
    [[nodiscard]] Severity severity() const;
    /// The buffer or variable that it is about, or empty.
    [[nodiscard]] std::string buffer() const;
    [[nodiscard]] SourceLine where() const;
    /// How many threads are affected, or for a gap or a race, how many elements.
    [[nodiscard]] std::optional<std::uint64_t> count() const;
    [[nodiscard]] FindingExample example() const;
    /// Whether the example is about reading or about writing.
    [[nodiscard]] Direction direction() const;
};

/// Lists the trace's findings, errors first.
std::vector<Finding> list_findings(const Trace& trace);

bool has_any(const std::vector<Finding>& findings, Severity severity);

}  // namespace gridlens
