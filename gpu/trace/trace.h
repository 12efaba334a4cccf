#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "gpu/lower/library/misuse.h"
#include "gpu/model/buffer.h"
#include "gpu/model/launch.h"
#include "gpu/model/live_objects.h"
#include "gpu/model/places.h"
#include "gpu/model/storage.h"
#include "gpu/rules/state.h"

namespace gridlens {

enum class EngineKind { Cpu, Gpu };
enum class Direction { Reads = rules::reads, Writes = rules::writes };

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

/// Which threads read, or wrote, each element of one buffer. `rules::OwnerCell` says what is kept, and why.
struct OwnerMap {
    /// A `rules::OwnerCell` for each element, with `margin` more at each end. Null if nothing was entered.
    StoragePtr cells;
    /// How many cells lie beyond each end of the buffer, to show accesses that just miss it.
    std::int64_t margin = 0;
    ElementSpan touched;
    ElementSpan shared;  ///< Touched by more than one thread.
    ElementSpan stray;   ///< Touched in the margins.
    std::uint32_t max_accesses = 0;
    std::uint32_t out_of_bounds_threads = 0;
    /// The grid axis that runs along each buffer axis, which lets idle threads be drawn beside the data. Set only if
    /// the launch has idle threads, and each touched element has a single owner whose position in the grid is the
    /// element's position in the buffer.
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
    ElementSpan untouched;                ///< Neither read nor written. Padding is not counted.
    bool is_written_and_shared = false;   ///< Whether some written element was touched by a second thread.
    bool has_atomic_or_volatile = false;  ///< Whether some access was atomic or volatile.
    /// Whether a run with guards stored to it. The maps do not show where.
    bool is_written_under_guards = false;

    [[nodiscard]] const OwnerMap& map(Direction direction) const {
        return direction == Direction::Reads ? reads : writes;
    }
};

/// The faults of one kind in one region: out-of-bounds or misaligned accesses, which are skipped, or reads of unwritten
/// memory. The example is the first fault of the lowest thread.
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
    bool is_freed = false;            ///< For a block of the heap.
};

/// Why a race may be intended. `Fence` marks a race that a fence and a flag may order, until a replay has checked that.
/// `Unclassified` marks a benign race until `find_race_pair` has found out which idiom it is.
enum class RaceIdiom { None, Fence, VolatileInWarp, ReadsAtomic, SameConstant, Unclassified };

struct RacingAccess {
    ThreadNumber thread = 0;
    SourceLine where;
    std::uint32_t barriers = 0;
    bool writes = true;
    bool updates = false;  ///< Whether it reads the element and writes it back, in one line and not atomically.
    bool is_atomic_in_block = false;
    bool is_async_copy = false;  ///< A write by `cp.async` that the other side does not wait for.
};

/// The races in one buffer or variable, with a pair on its lowest raced element as the example.
struct Race {
    MemoryKind memory{};
    std::string name;
    std::uint32_t elements = 0;
    std::int64_t element = 0;
    RaceIdiom idiom{};
    RacingAccess first;  ///< A writer.
    /// Empty if the other side was not looked for, or not found in the repeated run.
    std::optional<RacingAccess> second;
    Dim3 shape{0};  ///< Of a variable, as declared.
    std::uint32_t region = 0;

    /// Whether a replay can show both outcomes by holding a thread back. It cannot hold back an asynchronous copy.
    [[nodiscard]] bool has_two_orders() const { return second && !first.is_async_copy; }
};

/// A barrier that only part of a block reaches.
struct DivergentBarrier {
    std::uint32_t threads = 0;  ///< How many threads wait at it.
    ThreadNumber thread = 0;
    SourceLine where;
    std::optional<ThreadNumber> absent;  ///< A thread that ended without reaching it.
    SourceLine other_barrier;            ///< If `absent` is empty: the barrier at which other threads wait.
};

struct Trapped {
    std::uint32_t threads = 0;
    ThreadNumber thread = 0;
    SourceLine where;
    std::string condition;  ///< Of the `assert`; empty for a bare `trap`.
    rules::Misuse misuse = rules::NoMisuse;
};

/// What shows that a stopped launch would never have ended.
enum class EndlessEvidence {
    Unknown,
    Repeats,          ///< A loop came back to the same state, in all that decides whether it ends.
    WaitsInVain,      ///< A thread spent its whole budget polling memory that did not change.
    PastGivenBudget,  ///< The user has said how many steps are too many.
};

struct EarlyStop {
    rules::StopReason reason{};
    ThreadNumber thread = 0;
    SourceLine where;
    std::uint32_t limit = 0;  ///< Steps, seconds, call depth or bytes of stack, by the reason.
    EndlessEvidence evidence{};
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
    StoragePtr active_threads;  ///< A bit per thread, set if it printed or accessed global or shared memory.
    std::uint32_t idle_threads = 0;
    std::uint64_t work = 0;  ///< Counted only under `TraceOptions::max_work`.
    std::vector<Fault> faults;
    std::vector<Race> races;
    /// Set if some accesses are ordered by counted barriers, and that was checked in only so many of the blocks.
    std::optional<std::uint32_t> blocks_with_order_checked;
    /// Set if only so many blocks were traced, half at each end of the grid. The data is that of the whole launch.
    std::optional<std::uint32_t> sampled_blocks;
    std::optional<DivergentBarrier> divergent_barrier;
    std::optional<Trapped> trapped;
    std::optional<EarlyStop> stop;
    std::vector<PrintedText> printed;
    bool printed_too_much = false;
    std::vector<ElementAccess> watched;  ///< Everyone who touched `TraceOptions::watch`, in thread order.
    bool watched_too_many = false;
    std::map<std::string, StoragePtr> written_variables;  ///< The `__device__` ones, by `KernelVariable::full_name`.
    std::shared_ptr<const Traffic> traffic;  ///< Set only if this run counted it. Otherwise use `count_traffic`.
    Counted<LiveKind::Trace> counted{};

    [[nodiscard]] std::vector<bool> are_active(ThreadRange threads) const;
    [[nodiscard]] bool is_active(ThreadNumber thread) const { return are_active({thread, 1}).front(); }
    [[nodiscard]] std::string printed_text() const;
    /// Whether that buffer's threads take turns by atomics, so that several writers of an element are no fault.
    [[nodiscard]] bool is_updated_atomically(const BufferTrace& traced) const;
    /// The buffer that shows the result best: the first written one, or else the first.
    [[nodiscard]] std::size_t main_buffer() const;
};

}  // namespace gridlens
