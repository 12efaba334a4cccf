#pragma once

#include "gpu/trace/atomics.h"

// Where an address leads, and how a thread's faults are entered.
namespace gridlens::rules {

GRIDLENS_RULE void begin_thread(Thread& thread, u32 block_first, u32 in_block, u32 lane, u8* shared,
                                BlockState* block) {
    thread.shared = shared;
    thread.block = block;
    thread.number = block_first + in_block;
    thread.block_first = block_first;
    thread.lane = lane;
    thread.barriers = thread.active = thread.has_faulted = 0;
    thread.time = {};
    thread.last_watched[reads] = thread.last_watched[writes] = 0;
}

GRIDLENS_RULE u32 site_in(const Frame& frame, u32 site) { return site != 0 ? site : frame.call_site; }

GRIDLENS_RULE void stop(const Setup& setup, StopReason reason, u32 thread, u32 site) {
    if (!claim(setup.tally->stop, reason)) return;
    setup.tally->stop_thread = thread;
    setup.tally->stop_site = site;
}

/// Enters a call of that function in its frame. False if the card's stack has no room for it.
GRIDLENS_RULE bool take_stack(const Setup& setup, Frame& frame, u32 function) {
    if (setup.stack_frames == nullptr) return true;
    frame.stack_bytes = frame.caller->stack_bytes + setup.stack_frames[function];
    return frame.stack_bytes <= setup.stack_limit;
}

GRIDLENS_RULE void mark_active(const Setup& setup, Thread& thread) {
    if (thread.active != 0) return;
    thread.active = 1;
    set_bit_of_thread(setup.active, thread.number);
}

/// Where an address leads.
struct Place {
    u32 region;
    i64 offset;
    u64 region_bytes;
    u8* region_data;

    [[nodiscard]] GRIDLENS_RULE bool holds(u32 bytes) const {
        return offset >= 0 && static_cast<u64>(offset) + bytes <= region_bytes;
    }
    /// Whether `touch` would let the access through.
    [[nodiscard]] GRIDLENS_RULE bool serves(u64 address, Manner manner) const {
        return holds(manner.bytes()) && (address & (manner.bytes() - 1)) == 0 &&
               (region != local_region || manner.access() != Atomic);
    }
};

GRIDLENS_RULE Place locate_local(const Thread& thread, const Frame& innermost, u64 address) {
    const u32 depth = slot_of(address);
    const auto offset = static_cast<i64>(address - window_address(local_window) - slot_address(depth));
    const Frame* frame = &innermost;
    while (frame->depth > depth) frame = frame->caller;
    // A deeper frame has returned, so a pointer into it dangles.
    if (frame->depth != depth) return {local_region, offset, 0, nullptr};
    return {local_region, offset, frame->bytes, frame->data + u64{thread.lane} * frame->lane_stride};
}

/// For an address above the windows.
GRIDLENS_RULE u32 nearest_region(const Setup& setup, u64 address) {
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
    return nearest;
}

GRIDLENS_RULE Place locate(const Setup& setup, const Thread& thread, const Frame& frame, u64 address) {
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
    if (window > local_window) window = nearest_region(setup, address);
    if (window > local_region && window < setup.first_shared_region) {
        const Region& region = setup.regions[window];
        return {static_cast<u32>(window), static_cast<i64>(address - region.base), region.bytes, region.data};
    }
    return {wild_region, static_cast<i64>(address), 0, nullptr};
}

/// Counts each thread once per region and kind.
GRIDLENS_RULE_APART void record_fault(const Setup& setup, Thread& thread, u32 region, FaultKind kind, i64 offset,
                                      u32 bytes, u32 site) {
    if (thread.has_faulted == 0) {
        thread.has_faulted = 1;
        for (u32& word : thread.faulted) word = 0;
    }
    const u32 bit = region * FaultKinds + kind;
    if ((thread.faulted[bit / 32] >> bit % 32 & 1) != 0) return;
    thread.faulted[bit / 32] |= 1U << bit % 32;

    Fault& fault = setup.region_tallies[region].faults[kind];
    const u64 key = u64{~thread.number} << 32;
    add(fault.threads, 1U);
    raise(fault.site_and_bytes, key | site << 8 | bytes);
    raise(fault.offset_low, key | static_cast<u32>(offset));
    raise(fault.offset_high, key | static_cast<u64>(offset) >> 32);
}

/// Rounds down, also below zero.
GRIDLENS_RULE i64 element_at(const Region& region, i64 offset) {
    if (region.element_shift >= 0) return offset >> region.element_shift;
    const i64 size = region.element_bytes;
    return (offset >= 0 ? offset : offset - (size - 1)) / size;
}

}  // namespace gridlens::rules
