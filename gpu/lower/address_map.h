#pragma once

#include "gpu/lower/portable.h"

namespace gridlens::rules {

// The virtual address map on which a traced kernel runs.
//
// With real addresses, an access past the end of one buffer can land in the next, and look valid. So the kernel is
// given virtual addresses, which `locate` in `gpu/rules/addresses.h` translates at each access. Each buffer and module
// variable is a region, and region n starts in the middle of window n, a range of 256 GiB. A pointer that has strayed
// by up to 128 GiB either way therefore still tells which region it came from, and a shift finds that region.
//
// Shared addresses must fit in 32 bits. So all shared arrays lie in `shared_window`, whose low 32 bits are divided into
// slots of 32 MiB, and each array starts near the middle of a slot. `local_window` is divided likewise, with one slot
// for each depth of the call stack.
//   bits 63-38 window, 37-0 position in the window
//   in the shared and local windows: bits 31-25 slot, 24-0 position in the slot

constexpr u32 max_regions = 256;
constexpr u32 max_slots = 128;
constexpr u32 max_call_depth = 100;
constexpr int window_bits = 38;
constexpr int slot_bits = 25;
constexpr u32 shared_window = max_regions;
constexpr u32 local_window = max_regions + 1;
/// A recorded program's allocations keep their own addresses, which lie above all windows. An out-of-bounds access
/// there is attributed to the nearest allocation within this distance.
constexpr u64 program_reach = u64{1} << 35;

/// The region to which null pointers are attributed, and any other address that belongs to no real region.
constexpr u32 wild_region = 0;
constexpr u32 local_region = 1;

GRIDLENS_RULE u64 window_address(u32 window) { return u64{window} << window_bits | u64{1} << (window_bits - 1); }
GRIDLENS_RULE u32 slot_address(u32 slot) { return slot << slot_bits | 1U << (slot_bits - 1); }
GRIDLENS_RULE u32 slot_of(u64 address) { return static_cast<u32>(address) >> slot_bits; }

/// Where a kernel sees the local memory of its call at that depth.
GRIDLENS_RULE u64 frame_address(u32 depth) { return window_address(local_window) + slot_address(depth); }
/// The generic address of a shared one, which has 32 bits and wraps there.
GRIDLENS_RULE u64 shared_to_generic(u32 address) { return window_address(shared_window) + address; }

/// The element that holds that byte. It rounds down, also below zero.
GRIDLENS_RULE i64 element_holding(i64 offset, i64 element_bytes) {
    return (offset >= 0 ? offset : offset - (element_bytes - 1)) / element_bytes;
}

}  // namespace gridlens::rules
