#pragma once

#include "gpu/run/outcome.h"
#include "gpu/source/expression.h"

// What one thread did, from running its whole block again in the `-G` build on the CPU engine.
namespace gridlens::replay {

struct Assignment;
/// The variables in sight, the outermost first.
using Variables = std::vector<std::shared_ptr<const Assignment>>;

/// A variable's value, and where it got it.
struct Assignment {
    std::string name;
    source::Number value;
    bool is_unsigned = false;  ///< Tells a 64-bit value past 2⁶³ from a negative one.
    SourceLine where;
    int column = 0;
    bool is_parameter = false;
    std::vector<std::pair<std::string, source::Number>> inputs{};  ///< What was in sight just before.

    [[nodiscard]] std::string text() const;
};

/// The innermost of that name, or null.
const Assignment* find(const Variables& variables, std::string_view name);

/// One access to a buffer, a shared array or a module's variable.
struct Step {
    std::string memory;
    MemoryKind kind{};
    Dim3 shape;  ///< As declared, for a variable.
    std::int64_t element = 0;
    rules::Access access{};
    bool is_skipped = false;  ///< Out of bounds.
    SourceLine where;
    std::uint32_t barriers = 0;
    Variables variables;
    std::vector<std::size_t> sources{};  ///< For a write: the earlier steps whose values went into it.
};

/// A branch that depended on a condition.
struct Decision {
    SourceLine where;
    int column = 0;
    Variables variables;
};

struct Story {
    static constexpr std::size_t most_steps = 1024;

    ThreadNumber thread = 0;
    /// The first `most_steps` in order. Past those, only each line's first read and write of the wanted element.
    std::vector<Step> steps;
    std::uint64_t all_steps = 0;
    std::vector<Decision> decisions;  ///< The last on each line, the latest last.

    /// The first such access after that many barriers, or null if the replay did not reach one.
    /// The line is only a preference, since the optimiser moves code.
    [[nodiscard]] const Step* find(const std::string& memory, std::int64_t element, Direction direction, int line = 0,
                                   std::uint32_t barriers = 0) const;
};

/// A story for each of `threads`, or none if the `-G` build cannot run.
std::vector<Story> tell_stories(const Outcome& outcome, const std::vector<ThreadNumber>& threads,
                                const std::optional<std::pair<std::string, std::int64_t>>& wanted,
                                const TraceOptions& options, const std::stop_token& stop = {});

/// The `-G` build, or null if it cannot run this launch.
std::shared_ptr<const Kernel> replayable(const Outcome& outcome);

source::Number number_from(const Field& field, std::uint64_t bits);

}  // namespace gridlens::replay
