#pragma once

#include "gpu/lower/portable.h"

// The heap of `malloc` and `new` in device code. It is one buffer, which holds a `HeapHeader` and then the blocks, each
// behind a `BlockHeader`.
//
// A pointer into the heap says which block it came from, so that an access past the block's end is caught, and one to a
// block that was freed. It is `heap_addresses` plus:
//   bits 57-32 the block's offset in the buffer, in units of 16 bytes; 31-0 the position in the block, from 2^31
// With the offset 0, a pointer reaches the whole buffer. Only the device library makes those.
//
// Freed space is not used again within a launch, because its two owners would seem to race. The buffer grows instead
// (`gpu/trace/heap.h`). Scenario files store the buffer, so a change to this layout is a new format.
// NOLINTBEGIN(modernize-avoid-c-arrays)
namespace gridlens::rules {

constexpr u64 heap_addresses = u64{1} << 58;
constexpr u64 heap_unit = 16, max_heap_bytes = u64{1} << 30;

struct HeapHeader {
    u64 top;  ///< Where the next block goes. It goes on past `capacity`, which shows that the buffer was too small.
    u64 capacity;
    u64 live_bytes;
    u64 limit;  ///< `cudaLimitMallocHeapSize`, which `live_bytes` must not pass.
    u64 created_streams;
    u64 padding;
};

/// The values are unlikely ones, because a stale pointer can lead to other data than a header.
enum BlockUse : u32 { Allocated = 0x9e37a110, Freed, HoldsArguments };

struct alignas(heap_unit) BlockHeader {
    u32 bytes;
    u32 use;   ///< A `BlockUse`.
    u64 span;  ///< The distance to the next header.
};

/// A launch that a kernel has made. It ends the span of the block that holds its arguments.
struct alignas(heap_unit) ChildLaunch {
    u64 kernel;  ///< A `ptx::function_address`.
    u64 stream;
    u32 grid[3], block[3], shared_bytes;
    u32 site, parent_block, parent_thread;
    u32 is_launched;
};

/// The handles below this one have the meanings that CUDA gives them, such as `cudaStreamTailLaunch`.
constexpr u64 first_created_stream = 16;

GRIDLENS_RULE bool is_heap_address(u64 address) { return address >> 58 == 1; }
GRIDLENS_RULE u64 address_of_block(u64 offset) { return heap_addresses | offset / heap_unit << 32 | 1U << 31; }
GRIDLENS_RULE u64 block_offset_of(u64 address) { return ((address - heap_addresses) >> 32) * heap_unit; }
GRIDLENS_RULE i64 position_in_block(u64 address) { return i64{static_cast<u32>(address)} - (i64{1} << 31); }

}  // namespace gridlens::rules
// NOLINTEND(modernize-avoid-c-arrays)
