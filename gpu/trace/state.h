#pragma once

// What a traced launch reads and writes, laid out alike on the host and on the card.
// NVRTC compiles this file too, so it includes nothing and holds no arrays but plain ones.
// NOLINTBEGIN(modernize-avoid-c-arrays)

#ifdef __CUDACC__
#define GRIDLENS_RULE __device__ inline
#else
#define GRIDLENS_RULE inline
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

/// Gets the blame for null pointers, and for others that came from no region.
constexpr u32 wild_region = 0;
constexpr u32 local_region = 1;

GRIDLENS_RULE u64 window_address(u32 window) { return u64{window} << window_bits | u64{1} << (window_bits - 1); }
GRIDLENS_RULE u32 slot_address(u32 slot) { return slot << slot_bits | 1U << (slot_bits - 1); }
GRIDLENS_RULE u32 slot_of(u64 address) { return static_cast<u32>(address) >> slot_bits; }

constexpr u32 reads = 0, writes = 1;

/// One bit per direction.
enum Access : u32 { Load = 1U << reads, Store = 1U << writes, Atomic = Load | Store };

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
};

enum FaultKind : u32 { BadRead, BadWrite, Misaligned, Trap, FaultKinds };

/// Each word starts with a thread's inverted number, so the maxima all come from the lowest thread's first fault.
struct Fault {
    u64 site_and_bytes, offset_low, offset_high;
    u32 threads;
};

struct RegionTally {
    Fault faults[FaultKinds];
    u32 touched[2];  ///< By direction.
};

enum StopReason : u32 { Running, StepBudget, NoProgress, Deadlock, TooDeep, Cancel };

struct Tally {
    u32 stop;  ///< The one flag that ends the launch: a `StopReason`.
    u32 stop_thread, stop_site;
    u32 watched;  ///< Counts past the capacity, as `log_bytes` does.
    u32 print_tickets;
    u64 log_bytes;
    u64 last_progress_ns, last_host_poll_ns;
};

struct WatchRecord {
    u32 thread, site, direction;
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
    u64 patience_ns;  ///< Stop once no block has finished for so long; zero for never.
    u32 max_steps;
    u32 first_shared_region, region_count;
    u32 focus_first, focus_count;  ///< Only these threads are entered in the maps.
    u32 watch_region;
    i64 watch_element;
};

struct Thread {
    u8* shared;
    u32 number, lane;
    u32 barriers;
    u32 active;
    u32 last_watch_site[2];  ///< Plus one. Keeps a loop from filling the watch log.
    u32 has_faulted;         ///< `faulted` is cleared on first use, because few threads ever need it.
    u32 faulted[max_regions * FaultKinds / 32];
};

/// One call's local memory.
struct Frame {
    const Frame* caller;
    u8* data;
    u32 bytes;
    u32 lane_stride;  ///< Zero on the card, where every thread has frames of its own.
    u32 depth;
    u32 call_site;  ///< Stands in for site 0, which is code outside the user's files.
};

}  // namespace gridlens::rules

// NOLINTEND(modernize-avoid-c-arrays)
