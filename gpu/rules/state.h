#pragma once

#include "gpu/lower/access_info.h"
#include "gpu/lower/address_map.h"

// The data that a traced launch reads and writes, with the same layout on the host and on the card.
//
// Terms used throughout the engines:
//   region      A piece of memory with bounds of its own: a buffer, a module variable, a shared array, or local memory.
//   site        A line of the user's source, as an index into `Kernel::sites`.
//   direction   `reads` or `writes`. An atomic counts as both.
//   owner map   For one buffer and direction, an `OwnerCell` for each element, which says who touched the element.
//   margin      Extra cells before and after an owner map. They show near misses: accesses just outside the buffer.
//   shadow      The race detector's record for one granule, which is 1, 2 or 4 bytes of a region. See `races.h`.
//   focus       The range of threads that a run enters in the owner maps.
//   watch       One element, for which a run logs who touches it.
//   tally       Counts and examples that the threads gather for the host to read afterwards.
//
// A thread's number is unique in the launch: its flat block index times the block size, plus its flat index in the
// block.
// NOLINTBEGIN(modernize-avoid-c-arrays)

namespace gridlens::rules {

/// The readers and the writers of one granule, indexed by direction. Each word is a packed `AccessorSet` (`races.h`).
struct Shadow {
    u64 accessors[2];
};

/// What a running block's threads share to check barriers; `barriers.h` has the words' layouts. The shadows of the
/// block's shared arrays follow it in memory. Every word says which block wrote it, so a later block can reuse the
/// state without clearing it.
struct BlockState {
    u64 earliest_exit;
    u64 barrier_sites[2];
    u64 padding;
};

enum Conflict : u32 { Definite, Benign, NoConflict };

/// Who touched one element in one direction. A list of threads would have no bound, so a cell keeps the lowest thread,
/// the highest and the number of accesses. Maxima and sums do not depend on the order of threads, so every run and both
/// engines give the same map. The lowest thread is stored inverted: a maximum then finds it too, and zeroed memory is
/// an empty map.
struct OwnerCell {
    u32 lowest_inverted;  ///< Zero while untouched.
    u32 highest;
    u32 count;
};

struct Region {
    u64 base, bytes;
    u8* data;             ///< The real memory. Null for a shared array, of which each block has its own.
    OwnerCell* cells[2];  ///< The owner maps by direction, pointing at element 0. Only buffers have them.
    i64 elements;
    i64 margin;  ///< How many cells each owner map has before and after the buffer, for near misses.
    u32 element_bytes;
    int element_shift;  ///< The base-2 logarithm of `element_bytes`, or negative if that is no power of two.
    u32 shared_offset;
    /// Whether a thread that touches the region counts as active. Zero for constant and local memory.
    u32 counts_as_activity;
    /// A bit for each element and kind of `Conflict`, so that a raced element is counted once. Null if the region is
    /// not checked for races.
    u32* raced;
    Shadow* shadows;  ///< Null for a shared array, whose shadows start at `first_shadow` after the `BlockState`.
    u32 first_shadow;
    u32 granule_shift;  ///< The base-2 logarithm of the granule's size.
    /// The range of bytes that has shadows in this run. Only buffers are ever checked in parts.
    u64 shadowed_from, shadowed_bytes;
    /// For buffers, by direction, a word for each sector: bits 31-0 count its requests, and bits 63-32 the bytes that
    /// they used.
    u64* sector_use[2];
    /// A bit for each byte that has been written. Only for a recorded program's partly uninitialised allocation.
    u32* written;
};

constexpr u32 sector_bytes = 32;
constexpr u32 bank_count = 32, bank_bytes = 4;

enum MemorySpace : u32 { GlobalSpace, SharedSpace, ConstantSpace, LocalSpace, Spaces };

/// The summed cost of some memory requests. `traffic.h` explains the terms.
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

enum FaultKind : u32 { BadRead, BadWrite, Misaligned, Trap, UninitialisedRead, DivergentBarrier, FaultKinds };

/// The faults of one kind in one region. Bits 63-32 of each `u64` hold the inverted thread number, so three separate
/// atomic maxima all keep the lowest thread's fault. Bits 31-0 hold `site << 8 | bytes`, and the two halves of the
/// offset.
struct FaultTally {
    u64 site_and_bytes, offset_low, offset_high;
    u32 threads;
};

/// The races of one kind in one region. Bits 63-32 of both `u64` hold the inverted element index, so atomic maxima keep
/// the lowest raced element. Bits 31-0 hold the inverted number of a thread that noticed the race, and a site.
struct RaceTally {
    u64 thread, site;
    u32 elements;
};

struct RegionTally {
    FaultTally faults[FaultKinds];
    RaceTally races[NoConflict];
    /// The union of `AccessInfo::flags` over the region's accesses.
    u32 flags;
};

enum StopReason : u32 { Running, StepBudget, WorkBudget, NoProgress, Deadlock, TooDeep, StackOverflow, Cancel };

struct LaunchTally {
    u32 stop;  ///< The one flag that ends the launch: a `StopReason`.
    u32 stop_thread, stop_site;
    /// The number of watch records. Like `print_bytes`, it goes on past the capacity, which shows an overflow.
    u32 watched;
    u32 print_tickets;
    u32 active_threads;  ///< Counted once the launch has ended.
    u64 print_bytes;
    u64 work;  ///< See `TraceOptions::max_work`.
    u64 last_progress_ns, last_host_poll_ns;
};

/// Tracks which lanes a thread has synchronised with since the last block barrier. It stands in for a vector clock,
/// which would take 32 counters for each thread.
struct WarpClock {
    u32 clock;             ///< Every `__syncwarp` raises it.
    u32 whole_warp_clock;  ///< The value of `clock` when the whole warp last synchronised.
    u32 partners;  ///< The lanes that the thread has synchronised with since then, directly or through other lanes.

    /// Whether a `__syncwarp` orders this thread after an access that `lane` made when its clock was `then`.
    [[nodiscard]] GRIDLENS_RULE bool follows(u32 lane, u32 then) const {
        return then < whole_warp_clock || ((partners >> lane & 1) != 0 && then < clock);
    }
};

struct WatchRecord {
    u32 thread, site, direction;
    AccessInfo info;
    u32 barriers;
    WarpClock time;
    i64 offset;
    u32 grid_epoch;
};

enum PrintKind : u32 { Printed, Assertion };

/// The header of one `printf` or failed `assert`. The zero-terminated text follows, and then the arguments: 8 bytes for
/// each number, and a zero-terminated copy of each string.
struct PrintRecord {
    u32 bytes;  ///< The size of the header and what follows, padded to a multiple of 4.
    u32 kind, thread, barriers;
    u32 ticket;  ///< Orders a warp's calls: the lanes of one call share a ticket, and later calls get higher ones.
};

constexpr u32 max_watch_records = 1U << 16;
constexpr u32 max_print_bytes = 1U << 23;
constexpr u32 max_printed_text = 4096;

/// All that the rules need to know about one run. `TraceRun` fills it in, and it stays constant while the kernel runs.
struct TraceSetup {
    const Region* regions;
    LaunchTally* tally;
    RegionTally* region_tallies;
    u32* active;  ///< A bit for each thread, set once the thread has done some work.
    WatchRecord* watch_records;
    u8* print_buffer;
    /// Both are null if traffic is not counted. Otherwise they lie in one array of `traffic_words` words, which starts
    /// at `visits`.
    Visits* visits;
    Counters* counters;  ///< Indexed by `counters_at`.
    u64 traffic_words;
    u64 max_work;
    u64 stall_limit_ns;  ///< Stop once no block has finished for so long; zero for never.
    /// For each function, the bytes of stack that a call takes in the kernel as compiled, without probes. Null if the
    /// stack is not checked.
    const u32* stack_frames;
    u32 stack_limit;
    u32 max_steps;
    u32 first_shared_region, region_count;
    u32 heap_region, pool_region;  ///< See `pieces.h`. `wild_region` if the launch has none.
    u32 focus_first, focus_count;  ///< Only these threads are entered in the maps.
    u32 watch_region, watch_first, watch_count;
    i64 watch_element;
    u32 block_threads;
    u32 block_state_bytes;  ///< The size of a `BlockState` and its shadows. Zero if blocks need no state.
    /// Field widths in a packed `AccessorSet`. The thread number gets the remaining bits.
    u32 grid_epoch_bits, epoch_bits, clock_bits;
    const u32* grid_barrier;  ///< The word that `grid.sync()` counts in. Null if the kernel has none.
};

GRIDLENS_RULE bool has_pieces(const TraceSetup& setup, u32 region) {
    return region != wild_region && (region == setup.heap_region || region == setup.pool_region);
}

struct ThreadState {
    u8* shared;
    BlockState* block;
    u32 number, lane;
    u32 block_first;  ///< The number of its block's first thread.
    /// How many block barriers the thread has reached: its epoch.
    u32 barriers;
    u32 grid_epoch;  ///< How many times it has passed `grid.sync()`.
    WarpClock time;
    u32 active;
    u64 last_watched[2];  ///< By direction, a hash of the last watched access. See `record_watched`.
    /// `faulted`, a bit for each region and kind, is cleared on first use, because few threads ever need it.
    u32 has_faulted;
    u32 faulted[max_regions * FaultKinds / 32];
};

/// One call's local memory.
struct StackFrame {
    const StackFrame* caller;
    u8* data;
    u32 bytes;
    /// The distance between the lanes' copies of `data`. Zero on the card, where each thread has its own frames.
    u32 lane_stride;
    u32 depth;
    u32 call_site;    ///< The user's line that led to this call. It is reported in place of site 0.
    u32 stack_bytes;  ///< The sum of `TraceSetup::stack_frames` over the calls that lead here.
};

}  // namespace gridlens::rules

// NOLINTEND(modernize-avoid-c-arrays)
