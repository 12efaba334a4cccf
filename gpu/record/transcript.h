#pragma once

#include "gpu/diagnosis/cause.h"
#include "gpu/record/program_module.h"
#include "gpu/record/project.h"
#include "gpu/record/stand_in/protocol.h"
#include "gpu/run/profile.h"

// What came of running a whole program.
namespace gridlens::record {

using protocol::MemoryType;

/// All that a launch's report needs. It holds no buffer's data or maps, and of the source only the name.
struct LaunchReport {
    Outcome outcome;
    Profile profile;
    std::vector<Cause> causes;  ///< Only the first of the launches that are alike has these.
};

/// Launches count as alike if their line, their kernel and the kinds of their findings are.
using SimilarityKey = std::tuple<SourceLine, std::string, std::vector<FindingKind>>;
SimilarityKey similarity_key(const SourceLine& where, const Outcome& outcome);

/// A stretch of memory, as the user knows it.
struct NamedMemory {
    MemoryType memory = MemoryType::Host;
    std::string name{};  ///< The pointer that it was allocated into, if its line shows that.
    int line = 0;        ///< Where it was allocated.
};

struct RuntimeCall {
    enum Kind { Allocate, Free, Copy, Set, Launch, Wait, Reset, Library };
    Kind kind{};
    SourceLine where{};
    NamedMemory to{}, from{};
    std::uint64_t bytes = 0;
    bool is_refused = false;
    std::shared_ptr<const LaunchReport> report{};
    /// The launch with its data. Null where that did not fit the budget, and for a library's launch.
    std::shared_ptr<const Scenario> scenario{};
    /// For a launch, the module that its kernel is in.
    std::shared_ptr<const ProgramModule> module{};
    /// For a launch that was not traced because its check could not differ: the step whose report it shares.
    std::optional<std::size_t> repeats{};
    std::string function{};               ///< For a call of a library.
    std::optional<std::size_t> parent{};  ///< For a launch by a kernel, the step of that kernel's launch.

    /// Whether it launches a kernel of Thrust or CUB.
    [[nodiscard]] bool is_library_launch() const;
};

/// The comments say what `HostFinding::amount` and `limit` are. The errors come first.
enum class HostFindingKind {
    CopyTooLong,  // bytes wanted, bytes there
    CopyPitch,    // bytes of a row, pitch
    CopyWantsDevice,
    CopyWantsHost,
    CopyOfFreed,
    CopyBadAddress,  // the address
    NotAVariable,
    HostPointer,
    OperandTooSmall,  // bytes wanted, bytes there

    FreedTwice,
    FreeInside,       // bytes from the start
    FreeOfOtherKind,  // the `protocol::FreeFunction` that was used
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
    UnsetOperand,

    FillIsNoByte,      // the value, as 32 bits
    FillReadAsNumber,  // the byte, the bytes of each number
};

/// The earlier side of a `stream-race`.
struct RacingWork {
    RuntimeCall::Kind kind{};
    SourceLine where{};
    bool writes = false;
};

struct HostFinding {
    HostFindingKind mistake{};
    NamedMemory operand{};
    std::uint64_t amount = 0, limit = 0;
    std::string kernel{}, parameter{};  ///< Or a library's function and its operand.
    int other_line = 0;                 ///< Where it was freed.
    SourceLine where{};
    std::optional<std::size_t> step{};
    std::uint64_t count = 1;  ///< How often that line has made this mistake.
    bool writes = false;
    std::optional<RacingWork> other{};
    std::optional<Cause> cause{};

    [[nodiscard]] Severity severity() const {
        return mistake >= HostFindingKind::Leak ? Severity::Warning : Severity::Error;
    }
    /// The name of its kind in reports.
    [[nodiscard]] std::string_view kind() const;
};

struct Transcript {
    static constexpr std::size_t most_steps = 250'000;
    /// For each of the program's two streams, and again for the `printed` of all reports together.
    static constexpr std::size_t most_output_bytes = std::size_t{16} << 20;

    Project project;
    EngineKind engine{};
    std::vector<RuntimeCall> steps;
    std::vector<HostFinding> findings;
    std::string output, error_output;
    bool output_is_cut = false, asks_event_times = false;
    bool has_other_random_numbers = false;  ///< Whether it has drawn numbers that differ from those of cuRAND.

    std::optional<int> exit_code;    ///< As a shell gives it. Nothing while it runs, or if it was stopped.
    std::optional<Error> why_ended;  ///< Set if gridlens itself could not go on.

    /// Adds the finding, or only counts it if its line has made the same mistake before.
    void add(HostFinding finding);
    [[nodiscard]] bool has_any(Severity severity) const;
    /// The finding to fix first: the earliest error, or else the earliest warning. Later ones often follow from it. It
    /// is either a finding of the host's, or a launch's `first_to_fix`.
    [[nodiscard]] std::variant<std::monostate, const HostFinding*, const RuntimeCall*> first_to_fix() const;
};

}  // namespace gridlens::record
