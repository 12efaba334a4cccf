#pragma once

#include "gpu/expression/evaluator.h"
#include "gpu/trace/bound_launch.h"

// What single threads did: their accesses, their branches, and their variables at each of these. It is a query on the
// timeline of the execution log (`timeline.h`). A thread is replayed with its whole block, because it may depend on the
// others through barriers and shared memory. It does not see what blocks outside the replay wrote.
namespace gridlens::replay {

struct Assignment;
/// The variables in scope, the outermost first.
using Variables = std::vector<std::shared_ptr<const Assignment>>;

/// A variable's value, and the place in the source that assigned it.
struct Assignment {
    std::string name;
    source::Number value;
    bool is_unsigned = false;  ///< Tells a 64-bit value past 2⁶³ from a negative one.
    SourceLine where;
    int column = 0;
    bool is_parameter = false;
    std::vector<std::pair<std::string, source::Number>> inputs{};  ///< The variables in scope just before.

    [[nodiscard]] std::string text() const;
};

/// Returns the innermost variable of that name, or null.
const Assignment* find(const Variables& variables, std::string_view name);

/// One access to a buffer, a shared array or a module's variable.
struct AccessStep {
    std::string memory;
    MemoryKind kind{};
    Dim3 shape;  ///< As declared, for a variable.
    std::int64_t element = 0;
    rules::Access access{};
    bool is_skipped = false;  ///< The access was out of bounds, and so was not made.
    SourceLine where;
    std::uint32_t barriers = 0;
    Variables variables;
    std::vector<std::size_t> sources{};  ///< For a write: the earlier steps whose values it was computed from.
};

/// A branch that depended on a condition.
struct BranchStep {
    SourceLine where;
    int column = 0;
    Variables variables;
};

struct ThreadHistory {
    static constexpr std::size_t most_steps = 1024;

    ThreadNumber thread = 0;
    /// The first `most_steps` accesses, in order. After those, only each line's first read and first write of the
    /// wanted element are kept.
    std::vector<AccessStep> steps;
    std::uint64_t all_steps = 0;
    std::vector<BranchStep> branches;  ///< The last branch on each line, in the order of execution.

    /// Returns the first access to that element in that direction, after at least `barriers` barriers, or null if the
    /// replay reached none. An access on `line` is preferred but not required, because the line may come from the
    /// optimised build, which moves code.
    [[nodiscard]] const AccessStep* find(const std::string& memory, std::int64_t element, Direction direction,
                                         int line = 0, std::uint32_t barriers = 0) const;
};

/// Returns a history for each of `threads`, or none at all if the `-G` build cannot run. `wanted` is a buffer's name
/// and an element, whose accesses are kept even past `ThreadHistory::most_steps`.
std::vector<ThreadHistory> replay_threads(const BoundLaunch& bound, const std::vector<ThreadNumber>& threads,
                                          const std::optional<std::pair<std::string, std::int64_t>>& wanted,
                                          const TraceOptions& options, const std::stop_token& stop = {});

source::Number number_from(const Field& field, std::uint64_t bits);

}  // namespace gridlens::replay
