#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "gpu/model/buffer.h"
#include "gpu/model/launch.h"
#include "gpu/trace/state.h"
#include "gpu/trace/storage.h"

namespace gridlens {

enum class EngineKind { Cpu, Gpu };
enum class Direction { Reads = rules::reads, Writes = rules::writes };

struct SourceLine {
    std::string file;
    int line = 0;  ///< Zero where it is not known.

    auto operator<=>(const SourceLine&) const = default;
};

/// Who touched one element.
struct Owners {
    ThreadNumber lowest = 0, highest = 0;
    std::uint32_t accesses = 0;

    bool operator==(const Owners&) const = default;
};

/// How many elements have some property, and the first and last of them.
struct ElementSpan {
    std::uint32_t count = 0;
    std::int64_t first = 0, last = 0;

    bool operator==(const ElementSpan&) const = default;
};

/// One direction of one buffer.
struct OwnerMap {
    StoragePtr cells;  ///< A `rules::Cell` per element, with `margin` more at each end. Null if nothing was entered.
    std::int64_t margin = 0;
    ElementSpan touched;
    ElementSpan shared;  ///< Touched by more than one thread.
    ElementSpan stray;   ///< Touched in the margins.
    std::uint32_t max_accesses = 0;
    std::uint32_t out_of_bounds_threads = 0;
    /// Set when the launch has idle threads, and every touched element lies at its only owner's place in the grid:
    /// the grid axis for each buffer axis. Only then do idle threads have a place beside the data.
    std::optional<std::array<int, 3>> grid_axes;

    [[nodiscard]] std::vector<std::optional<Owners>> owners(Patch patch) const;
    [[nodiscard]] std::vector<std::optional<Owners>> owners(std::int64_t first, std::size_t count) const {
        return owners(Patch{first, static_cast<std::int64_t>(count)});
    }
    [[nodiscard]] std::optional<Owners> owners(std::int64_t element) const { return owners(element, 1).front(); }
};

/// The lowest and highest finite value of each element's first field. Colours have none.
struct ValueRange {
    float lowest = 0, highest = 0;

    bool operator==(const ValueRange&) const = default;
};

struct BufferTrace {
    Buffer buffer;
    StoragePtr before, after;
    StoragePtr written;  ///< `Buffer::written` after the launch.
    ValueRange range_before, range_after;
    OwnerMap reads, writes;
    ElementSpan untouched;         ///< Neither read nor written, and no padding.
    bool changes_hands = false;    ///< Whether some written element was touched by a second thread.
    bool carries_signals = false;  ///< Whether some access was atomic or volatile.

    [[nodiscard]] const OwnerMap& map(Direction direction) const {
        return direction == Direction::Reads ? reads : writes;
    }
};

enum class MemoryKind { Nowhere, Buffer, Global, Constant, Shared, DynamicShared, Local };

/// The skipped accesses or unset reads of one kind in one region, with the lowest thread's first as the example.
struct Fault {
    rules::FaultKind kind{};
    MemoryKind memory{};
    std::string name;
    std::uint64_t region_bytes = 0;
    std::uint32_t threads = 0;
    ThreadNumber thread = 0;
    SourceLine where;
    std::int64_t offset = 0;  ///< In bytes.
    std::uint32_t access_bytes = 0;
    std::uint32_t element_bytes = 1;  ///< For local memory, the size of the access.
    Dim3 shape{0};                    ///< Of a variable, as declared.
};

inline bool is_shared(MemoryKind memory) { return memory == MemoryKind::Shared || memory == MemoryKind::DynamicShared; }

/// Why a race may be meant. `Fence` is for one that a fence and a flag may order, until that has been looked into.
enum class Idiom { None, Fence, VolatileInWarp, ReadsAtomic, SameConstant, Unnamed };

struct Racer {
    ThreadNumber thread = 0;
    SourceLine where;
    std::uint32_t barriers = 0;
    bool writes = true;
    bool updates = false;  ///< Whether it reads the element and writes it back, in one line and not atomically.
    bool is_atomic_in_block = false;
};

/// The races in one buffer or variable, with a pair on its lowest raced element as the example.
struct Race {
    MemoryKind memory{};
    std::string name;
    std::uint32_t elements = 0;
    std::int64_t element = 0;
    Idiom idiom{};
    Racer first;                  ///< A writer.
    std::optional<Racer> second;  ///< Missing if the race did not come again when it was looked for.
    Dim3 shape{0};                ///< Of a variable, as declared.
    std::uint32_t region = 0;
};

/// A barrier that only part of a block reaches.
struct SplitBarrier {
    std::uint32_t threads = 0;  ///< Those that wait at it.
    ThreadNumber thread = 0;
    SourceLine where;
    std::optional<ThreadNumber> absent;  ///< One that had ended before.
    SourceLine other_barrier;            ///< Without `absent`: where the others wait.
};

struct Trapped {
    std::uint32_t threads = 0;
    ThreadNumber thread = 0;
    SourceLine where;
    std::string condition;  ///< Of the `assert`; empty for a bare `trap`.
};

/// What shows that a stopped launch would never have ended.
enum class Endlessness {
    Unknown,
    Repeats,          ///< A loop came back to the same state, in all that decides whether it ends.
    WaitsInVain,      ///< A thread spent its whole budget polling memory that did not change.
    PastGivenBudget,  ///< The user has said how many steps are too many.
};

struct Stop {
    rules::StopReason reason{};
    ThreadNumber thread = 0;
    SourceLine where;
    std::uint32_t limit = 0;  ///< Steps, seconds, call depth or bytes of stack, by the reason.
    Endlessness evidence{};
};

struct PrintedText {
    ThreadNumber thread = 0;
    std::string text;
};

struct ElementAccess {
    ThreadNumber thread = 0;
    Direction direction{};
    SourceLine where;

    auto operator<=>(const ElementAccess&) const = default;
};

struct Traffic;

/// What one launch did. Both engines give the same one.
struct Trace {
    EngineKind engine{};
    Launch launch;
    std::vector<BufferTrace> buffers;
    StoragePtr active_threads;  ///< A bit per thread.
    std::uint32_t idle_threads = 0;
    std::uint64_t work = 0;  ///< Counted only under `TraceOptions::max_work`.
    std::vector<Fault> faults;
    std::vector<Race> races;
    std::optional<SplitBarrier> split_barrier;
    std::optional<Trapped> trapped;
    std::optional<Stop> stop;
    std::vector<PrintedText> printed;
    bool printed_too_much = false;
    std::vector<ElementAccess> watched;  ///< Everyone who touched `TraceOptions::watch`, in thread order.
    bool watched_too_many = false;
    std::map<std::string, StoragePtr> written_variables;  ///< The `__device__` ones, by `KernelVariable::full_name`.
    std::shared_ptr<const Traffic> traffic;  ///< Only where it was counted on the way; see `count_traffic`.

    [[nodiscard]] std::vector<bool> are_active(ThreadRange threads) const;
    [[nodiscard]] bool is_active(ThreadNumber thread) const { return are_active({thread, 1}).front(); }
    [[nodiscard]] std::string printed_text() const;
    /// The buffer that shows the result best: the first written one, or else the first.
    [[nodiscard]] std::size_t main_buffer() const;
};

}  // namespace gridlens
