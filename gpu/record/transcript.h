#pragma once

#include "gpu/diagnosis/cause.h"
#include "gpu/record/stand_in/protocol.h"
#include "gpu/run/profile.h"

// What came of running a whole program.
namespace gridlens::record {

using protocol::Memory;

/// All that a launch's report needs. It holds no buffer's data or maps, and of the source only the name.
struct LaunchReport {
    Outcome outcome;
    Profile profile;
    std::vector<Cause> causes;  ///< Only for the first of those that are alike.
};

/// Launches count as alike if their line, their kernel and the kinds of their findings are.
using Likeness = std::tuple<SourceLine, std::string, std::vector<FindingKind>>;
Likeness likeness(const SourceLine& where, const Outcome& outcome);

/// A stretch of memory, as the user knows it.
struct Operand {
    Memory memory = Memory::Host;
    std::string name{};  ///< Of the pointer that it was allocated into, if the line tells.
    int line = 0;        ///< Where that was.
};

struct Step {
    enum Kind { Allocate, Free, Copy, Set, Launch, Wait, Reset };
    Kind kind{};
    SourceLine where{};
    Operand to{}, from{};
    std::uint64_t bytes = 0;
    bool is_refused = false;
    std::shared_ptr<const LaunchReport> report{};
    /// The launch with its data. Null where that did not fit the budget.
    std::shared_ptr<const Scenario> scenario{};
};

/// The comments say what `HostFinding::amount` and `limit` are. The errors come first.
enum class Mistake {
    CopyTooLong,  // bytes wanted, bytes there
    CopyPitch,    // bytes of a row, pitch
    CopyWantsDevice,
    CopyWantsHost,
    CopyOfFreed,
    CopyBadAddress,  // the address
    NotAVariable,
    HostPointer,
    FreedTwice,
    FreeInside,       // bytes from the start
    FreeOfOtherKind,  // the `protocol::Release` that was used
    UsedAfterFree,
    StreamsRace,         // the first byte that both use
    HostTouchesPending,  // the byte
    HostChangedPending,  // the byte
    HostTouchesDevice,
    Crash,  // signal
    Stopped,
    Leak,         // bytes
    MissingSync,  // bytes that were never printed
    UnsetCopy,
};

/// The earlier side of a `stream-race`.
struct RacingWork {
    Step::Kind kind{};
    SourceLine where{};
    bool writes = false;
};

struct HostFinding {
    Mistake mistake{};
    Operand operand{};
    std::uint64_t amount = 0, limit = 0;
    std::string kernel{}, parameter{};
    int other_line = 0;  ///< Where it was freed.
    SourceLine where{};
    std::optional<std::size_t> step{};
    std::uint64_t count = 1;  ///< How often that line made it.
    bool writes = false;
    std::optional<RacingWork> other{};

    [[nodiscard]] Severity severity() const { return mistake >= Mistake::Leak ? Severity::Warning : Severity::Error; }
    /// As in reports.
    [[nodiscard]] std::string_view kind() const;
};

struct Transcript {
    static constexpr std::size_t most_steps = 250'000;
    /// For each of the program's two streams, and again for the `printed` of all reports together.
    static constexpr std::size_t most_output_bytes = std::size_t{16} << 20;

    Source source;
    EngineKind engine{};
    std::vector<Step> steps;
    std::vector<HostFinding> findings;
    std::string output, error_output;
    bool output_is_cut = false, asks_event_times = false;
    std::optional<int> exit_code;    ///< As a shell gives it. Nothing while it runs, or if it was stopped.
    std::optional<Error> why_ended;  ///< What gridlens could not do.

    /// Adds it, or counts it with its like.
    void add(HostFinding finding);
    [[nodiscard]] bool has_any(Severity severity) const;
};

}  // namespace gridlens::record
