#pragma once

#include "gpu/analysis/findings.h"
#include "gpu/steps/block_run.h"

// Finds the moments that a debugger goes to.
namespace gridlens::steps {

/// A thread that has just run a line.
struct Moment {
    std::uint32_t line = 0;
    std::uint32_t thread = 0;

    bool operator==(const Moment&) const = default;
};

/// By source line, its condition. An empty one always holds.
using Breakpoints = std::map<int, std::string>;

/// The next line after `from`, or before it, that one of `followed` runs. `preferred` is chosen if it is among them.
std::optional<Moment> next_line(const BlockRun& run, std::uint32_t from, bool forwards, ThreadRange followed,
                                std::uint32_t preferred);

/// As `next_line`, but only breakpoints count, and `from` may be `Line::none` to search the whole run. A condition is
/// tried in every thread of the block, with the variables as the line leaves them. It may also use the built-in
/// variables and the source's constants. Throws `ErrorKind::BadCondition` if it can be evaluated nowhere.
std::optional<Moment> next_breakpoint(const BlockRun& run, const Source& source, const Breakpoints& breakpoints,
                                      std::uint32_t from, bool forwards, ThreadRange followed, std::uint32_t preferred);

/// Where a finding's example happens in this run, and the cell that it is about.
struct FindingMoment {
    Moment moment;
    std::optional<Cell> cell;
};
std::optional<FindingMoment> moment_of(const BlockRun& run, const Finding& finding);

}  // namespace gridlens::steps
