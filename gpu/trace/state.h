#pragma once

// What a traced launch reads and writes, laid out alike on the host and on the card.
// NVRTC compiles this file too, so it includes nothing and holds no arrays but plain ones.
// NOLINTBEGIN(modernize-avoid-c-arrays)

#ifdef __CUDACC__
#define GRIDLENS_RULE __device__ inline
// For rules that are long or seldom run: one copy keeps the probes small.
#define GRIDLENS_RULE_APART __device__ __noinline__ inline
#else
#define GRIDLENS_RULE inline
#define GRIDLENS_RULE_APART inline
#endif

namespace gridlens::rules {

using u8 = unsigned char;
using u32 = unsigned;
using u64 = unsigned long long;
using i64 = long long;

// The address map. A kernel sees each region in the middle of a window of its own, so a stray access still names the
// region that its pointer came from. Shared arrays and stack frames each get a slot in one window's low 32 bits.

constexpr u32 max_regions = 256;
constexpr u32 max_slots = 128;
constexpr u32 max_call_depth = 100;
constexpr int window_bits = 38;
constexpr int slot_bits = 25;
constexpr u32 shared_window = max_regions;
constexpr u32 local_window = max_regions + 1;
/// A recorded program's allocations keep their own addresses, which lie above all windows. A stray access is blamed on
/// the nearest within this distance.
constexpr u64 program_reach = u64{1} << 35;

/// Gets the blame for null pointers, and for others that came from no region.
constexpr u32 wild_region = 0;
constexpr u32 local_region = 1;

GRIDLENS_RULE u64 window_address(u32 window) { return u64{window} << window_bits | u64{1} << (window_bits - 1); }
GRIDLENS_RULE u32 slot_address(u32 slot) { return slot << slot_bits | 1U << (slot_bits - 1); }
GRIDLENS_RULE u32 slot_of(u64 address) { return static_cast<u32>(address) >> slot_bits; }

constexpr u32 reads = 0, writes = 1;

/// One bit per direction.
enum Access : u32 { Load = 1U << reads, Store = 1U << writes, Atomic = Load | Store };

/// What a store does, as far as it decides whether a clash is a known idiom. Stores of different constants have
/// different styles, as far as those go; `manners.h` says how more constants are told apart.
enum Style : u32 { Plain, Atomically, AtomicallyInBlock, FirstConstant, LastConstant = 7 };

/// What the accesses to a region have had in common with any one of them. The two lowest bits are an `Access`.
enum Trait : u32 { OneByte = 4, TwoBytes = 8, NotAtomic = 16, Signals = 32 };

/// All that is known of an access before it runs, in one word.
struct Manner {
    u32 bits;

    [[nodiscard]] GRIDLENS_RULE u32 style() const { return bits & 7; }
    [[nodiscard]] GRIDLENS_RULE bool is_volatile() const { return (bits & 8) != 0; }
    [[nodiscard]] GRIDLENS_RULE u32 traits() const { return bits >> 4 & 63; }
    [[nodiscard]] GRIDLENS_RULE u32 access() const { return traits() & Atomic; }
    [[nodiscard]] GRIDLENS_RULE u32 bytes() const { return bits >> 10 & 63; }
    /// A bit per byte that a widened load fetches and nothing uses.
    [[nodiscard]] GRIDLENS_RULE u32 unused() const { return bits >> 16; }
};

/// Who has touched a word or a byte, by direction: a packed `Company` of `order_rules.h` each.
struct Shadow {
    u64 companies[2];
};

/// What a running block's threads share. The shadows of its shared arrays follow it.
/// Every word says which block wrote it, so the next block can take it over without clearing it.
struct BlockState {
    u64 earliest_exit;
    u64 barrier_sites[2];
    u64 padding;
};

enum Clash : u32 { Definite, Idiomatic, NoClash };

/// Who touched one element in one direction. Every field only grows from zero, so the order of threads cannot matter.
struct Cell {
    u32 lowest_inverted;  ///< Zero while untouched.
    u32 highest;
    u32 count;
};

struct Region {
    u64 base, bytes;
    u8* data;        ///< Null for a shared array, whose bytes are the block's.
    Cell* cells[2];  ///< By direction, at element 0; null except for buffers.
    i64 elements;
    i64 margin;  ///< Cells before and after the buffer, for near misses.
    u32 element_bytes;
    int element_shift;  ///< Negative unless `element_bytes` is a power of two.
    u32 shared_offset;
    u32 is_work;  ///< Whether touching it keeps a thread from being idle.
    /// Null where races are not looked for: a bit per element and `Clash`.
    u32* clashed;
    Shadow* shadows;  ///< Null for a shared array, whose shadows start at `first_shadow` after the `BlockState`.
    u32 first_shadow;
    u32 granule_shift;  ///< A shadow stands for 1, 2 or 4 bytes.
    /// The bytes that have shadows in this run. A shared array's all have.
    u64 shadowed_from, shadowed_bytes;
    /// By direction, for buffers: per sector, its requests in the low half and the bytes that they used in the high.
    u64* sector_use[2];
    u32* written;  ///< A bit per byte, for a program's allocation that has unset ones.
};

constexpr u32 sector_bytes = 32;
constexpr u32 bank_count = 32, bank_bytes = 4;

enum Space : u32 { GlobalSpace, SharedSpace, ConstantSpace, LocalSpace, Spaces };

/// What warps' requests add up to.
struct Counters {
    u64 requests, lanes;
    u64 transfers;         ///< Sectors, wavefronts, or for constant memory distinct addresses.
    u64 fewest_transfers;  ///< What the same bytes would take at best.
    u64 used_bytes;        ///< In global and constant memory, a byte that several lanes of a request want counts once.
};

/// How often a basic block was entered.
struct Visits {
    u64 warps, lanes;
};

enum FaultKind : u32 { BadRead, BadWrite, Misaligned, Trap, UnsetRead, SplitBarrier, FaultKinds };

/// Each word starts with a thread's inverted number, so the maxima all come from the lowest thread's first fault.
struct Fault {
    u64 site_and_bytes, offset_low, offset_high;
    u32 threads;
};

/// Both words start with an inverted element, so the maxima come from the lowest one.
struct Clashes {
    u64 thread, site;
    u32 elements;
};

struct RegionTally {
    Fault faults[FaultKinds];
    Clashes clashes[NoClash];
    u32 traits;
};

enum StopReason : u32 { Running, StepBudget, WorkBudget, NoProgress, Deadlock, TooDeep, StackOverflow, Cancel };

struct Tally {
    u32 stop;  ///< The one flag that ends the launch: a `StopReason`.
    u32 stop_thread, stop_site;
    u32 watched;  ///< Counts past the capacity, as `log_bytes` does.
    u32 print_tickets;
    u32 active_threads;  ///< Counted once the launch has ended.
    u64 log_bytes;
    u64 work;  ///< See `TraceOptions::max_work`.
    u64 last_progress_ns, last_host_poll_ns;
};

/// Where a thread stands in its warp since the last barrier.
struct WarpTime {
    u32 clock;             ///< Every `__syncwarp` raises it.
    u32 whole_warp_clock;  ///< Its value when the whole warp last met.
    u32 partners;          ///< The lanes that it has met since, or heard of.

    /// Whether a `__syncwarp` lies between an access by `lane` at `then` and now.
    [[nodiscard]] GRIDLENS_RULE bool follows(u32 lane, u32 then) const {
        return then < whole_warp_clock || ((partners >> lane & 1) != 0 && then < clock);
    }
};

struct WatchRecord {
    u32 thread, site, direction;
    Manner manner;
    u32 barriers;
    WarpTime time;
    i64 offset;
};

enum LogKind : u32 { Printed, Assertion };

/// Followed by the text with its zero, and then 8 bytes per number or a text per string that a format names.
struct LogRecord {
    u32 bytes;  ///< All of it, padded to a multiple of 4.
    u32 kind, thread, barriers;
    u32 ticket;  ///< The same for the lanes of one call, and growing within a warp.
};

constexpr u32 max_watch_records = 1U << 16;
constexpr u32 max_log_bytes = 1U << 23;
constexpr u32 max_logged_text = 4096;

struct Setup {
    const Region* regions;
    Tally* tally;
    RegionTally* region_tallies;
    u32* active;  ///< A bit per thread.
    WatchRecord* watch_records;
    u8* log;
    /// Both are null where traffic is not counted, and else one run of words that starts at `visits`.
    Visits* visits;
    Counters* counters;  ///< As `counters_at` has them.
    u64 traffic_words;
    u64 max_work;
    u64 patience_ns;  ///< Stop once no block has finished for so long; zero for never.
    /// By function: what a call takes of the stack in the kernel as compiled. Null where that is not checked.
    const u32* stack_frames;
    u32 stack_limit;
    u32 max_steps;
    u32 first_shared_region, region_count;
    u32 focus_first, focus_count;  ///< Only these threads are entered in the maps.
    u32 watch_region, watch_first, watch_count;
    i64 watch_element;
    u32 block_threads;
    u32 block_state_bytes;       ///< With the shadows; zero where no block needs any.
    u32 epoch_bits, clock_bits;  ///< Of a packed `Company`. A thread's number takes what these leave.
};

struct Thread {
    u8* shared;
    BlockState* block;
    u32 number, lane;
    u32 block_first;  ///< The number of its block's first thread.
    u32 barriers;
    WarpTime time;
    u32 active;
    u64 last_watched[2];  ///< Keeps a loop from filling the watch log.
    u32 has_faulted;      ///< `faulted` is cleared on first use, because few threads ever need it.
    u32 faulted[max_regions * FaultKinds / 32];
};

/// One call's local memory.
struct Frame {
    const Frame* caller;
    u8* data;
    u32 bytes;
    u32 lane_stride;  ///< Zero on the card, where every thread has frames of its own.
    u32 depth;
    u32 call_site;    ///< Stands in for site 0, which is code outside the user's files.
    u32 stack_bytes;  ///< The sum of `Setup::stack_frames` over the calls that lead here.
};

}  // namespace gridlens::rules

// NOLINTEND(modernize-avoid-c-arrays)
