#pragma once

#include "gpu/rules/atomics.h"
#include "gpu/rules/pieces.h"

// Translates the addresses that a kernel sees (`gpu/lower/address_map.h`) to regions and real memory, and records
// faults.
namespace gridlens::rules {

GRIDLENS_RULE void begin_thread(ThreadState& thread, u32 block_first, u32 in_block, u32 lane, u8* shared,
                                BlockState* block) {
    thread.shared = shared;
    thread.block = block;
    thread.number = block_first + in_block;
    thread.block_first = block_first;
    thread.lane = lane;
    thread.barriers = thread.grid_epoch = thread.active = thread.has_faulted = 0;
    thread.time = {};
    thread.last_watched[reads] = thread.last_watched[writes] = 0;
}

/// The site to report. Code outside the user's files has site 0, and is reported at the user's line that called it.
GRIDLENS_RULE u32 site_in(const StackFrame& frame, u32 site) { return site != 0 ? site : frame.call_site; }

/// Asks all threads to end the launch. Only the first reason is kept.
GRIDLENS_RULE void stop(const TraceSetup& setup, StopReason reason, u32 thread, u32 site) {
    if (!claim(setup.tally->stop, reason)) return;
    setup.tally->stop_thread = thread;
    setup.tally->stop_site = site;
}

/// Adds the stack that `function` needs to its new frame's total. Returns false if the card's stack would overflow.
GRIDLENS_RULE bool take_stack(const TraceSetup& setup, StackFrame& frame, u32 function) {
    if (setup.stack_frames == nullptr) return true;
    frame.stack_bytes = frame.caller->stack_bytes + setup.stack_frames[function];
    return frame.stack_bytes <= setup.stack_limit;
}

/// Notes that the thread has done some work, and so is not idle.
GRIDLENS_RULE void mark_active(const TraceSetup& setup, ThreadState& thread) {
    if (thread.active != 0) return;
    thread.active = 1;
    set_bit_of_thread(setup.active, thread.number);
}

/// The region that an address belongs to, and the byte offset in it, which may be out of bounds.
struct ResolvedAddress {
    u32 region;
    i64 offset;
    u64 region_bytes;  ///< In a region of pieces, the end of the piece, or zero before its start.
    u8* region_data;

    [[nodiscard]] GRIDLENS_RULE bool holds(u32 bytes) const {
        return offset >= 0 && static_cast<u64>(offset) + bytes <= region_bytes;
    }
    /// Whether `check_access` would let the access through.
    [[nodiscard]] GRIDLENS_RULE bool allows(u64 address, AccessInfo info) const {
        return holds(info.bytes()) && (address & (info.bytes() - 1)) == 0 &&
               (region != local_region || info.access() != Atomic);
    }
};

GRIDLENS_RULE ResolvedAddress locate_local(const ThreadState& thread, const StackFrame& innermost, u64 address) {
    const u32 depth = slot_of(address);
    const auto offset = static_cast<i64>(address - frame_address(depth));
    const StackFrame* frame = &innermost;
    while (frame->depth > depth) frame = frame->caller;
    // The frame at that depth has already returned, so the pointer dangles. A size of zero makes every access a fault.
    if (frame->depth != depth) return {local_region, offset, 0, nullptr};
    return {local_region, offset, frame->bytes, frame->data + u64{thread.lane} * frame->lane_stride};
}

/// For an address in a recorded program's allocations, which have no windows: the region that holds it, or else the
/// nearest one within `program_reach`, or else `wild_region`.
GRIDLENS_RULE u32 nearest_region(const TraceSetup& setup, u64 address) {
    if (is_heap_address(address)) return setup.heap_region;
    u32 nearest = wild_region;
    u64 least = program_reach;
    for (u32 index = local_region + 1; index < setup.first_shared_region; ++index) {
        const Region& region = setup.regions[index];
        if (address - region.base < region.bytes) return index;
        const u64 distance = address < region.base ? region.base - address : address - region.base - region.bytes;
        if (distance >= least) continue;
        least = distance;
        nearest = index;
    }
    if (setup.pool_region == wild_region) return nearest;
    const Region& pool = setup.regions[setup.pool_region];
    const Piece piece = nearest_in_pool(pool.data, pool.bytes, address);
    return distance_from(piece.address, piece.bytes, address) <= least ? setup.pool_region : nearest;
}

GRIDLENS_RULE ResolvedAddress locate_piece(const TraceSetup& setup, u32 index, u64 address) {
    const Region& region = setup.regions[index];
    const Piece piece = index == setup.heap_region ? block_in_heap(region.data, region.bytes, address)
                                                   : nearest_in_pool(region.data, region.bytes, address);
    const bool is_usable =
        address >= piece.address && piece.offset <= region.bytes && piece.bytes <= region.bytes - piece.offset;
    return {index, static_cast<i64>(piece.offset + (address - piece.address)),
            is_usable ? piece.offset + piece.bytes : 0, region.data};
}

/// Like `locate`, but it takes an address for wild if it is in a piece, or only near a program's allocation. Those are
/// rare, and their code would slow every probe on the card down.
GRIDLENS_RULE ResolvedAddress locate_quickly(const TraceSetup& setup, const ThreadState& thread,
                                             const StackFrame& frame, u64 address) {
    u64 window = address >> window_bits;
    if (window == local_window) return locate_local(thread, frame, address);
    if (window == shared_window) {
        // Slot 0 stays empty, for null pointers.
        const u32 index = setup.first_shared_region + slot_of(address) - 1;
        if (index >= setup.first_shared_region && index < setup.region_count) {
            const Region& region = setup.regions[index];
            return {index, static_cast<i64>(address - region.base), region.bytes, thread.shared + region.shared_offset};
        }
        return {wild_region, static_cast<i64>(address), 0, nullptr};
    }
    if (window > local_window) {
        window = local_region + 1;
        while (window < setup.first_shared_region &&
               address - setup.regions[window].base >= setup.regions[window].bytes)
            ++window;
        if (has_pieces(setup, window)) window = wild_region;
    }
    if (window > local_region && window < setup.first_shared_region) {
        const Region& region = setup.regions[window];
        return {static_cast<u32>(window), static_cast<i64>(address - region.base), region.bytes, region.data};
    }
    return {wild_region, static_cast<i64>(address), 0, nullptr};
}

GRIDLENS_RULE ResolvedAddress locate(const TraceSetup& setup, const ThreadState& thread, const StackFrame& frame,
                                     u64 address) {
    const ResolvedAddress place = locate_quickly(setup, thread, frame, address);
    if (place.region != wild_region || address >> window_bits <= local_window) return place;
    const u32 index = nearest_region(setup, address);
    if (index == wild_region) return place;
    if (has_pieces(setup, index)) return locate_piece(setup, index, address);
    const Region& region = setup.regions[index];
    return {index, static_cast<i64>(address - region.base), region.bytes, region.data};
}

/// Records a fault. A thread counts once for each region and kind, and the lowest thread's first fault is kept as the
/// example; `FaultTally` has the layout.
GRIDLENS_RULE_NOINLINE void record_fault(const TraceSetup& setup, ThreadState& thread, u32 region, FaultKind kind,
                                         i64 offset, u32 bytes, u32 site) {
    if (thread.has_faulted == 0) {
        thread.has_faulted = 1;
        for (u32& word : thread.faulted) word = 0;
    }
    const u32 bit = region * FaultKinds + kind;
    if ((thread.faulted[bit / 32] >> bit % 32 & 1) != 0) return;
    thread.faulted[bit / 32] |= 1U << bit % 32;

    FaultTally& fault = setup.region_tallies[region].faults[kind];
    const u64 key = u64{~thread.number} << 32;
    atomic_add(fault.threads, 1U);
    atomic_max(fault.site_and_bytes, key | site << 8 | bytes);
    atomic_max(fault.offset_low, key | static_cast<u32>(offset));
    atomic_max(fault.offset_high, key | static_cast<u64>(offset) >> 32);
}

/// The index of the element that holds this byte offset. Rounds down for negative offsets too.
GRIDLENS_RULE i64 element_at(const Region& region, i64 offset) {
    if (region.element_shift >= 0) return offset >> region.element_shift;
    return element_holding(offset, region.element_bytes);
}

}  // namespace gridlens::rules
