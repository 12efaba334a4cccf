#pragma once

#include "gpu/lower/library/heap_layout.h"
#include "gpu/rules/atomics.h"
#include "gpu/rules/state.h"

// Two buffers hold many *pieces*, each with an address and bounds of its own: the heap holds the blocks of `malloc`
// (`gpu/lower/library/heap_layout.h`), and the *pool* a program's allocations, if a kernel can reach too many for a
// region each.
//
// The pool starts with the number of its pieces, as a `u64`, and a `Piece` for each, in the order of their addresses.
// Scenario files store it, so a change to that is a new format.
namespace gridlens::rules {

struct Piece {
    u64 address;
    u64 offset;  ///< In its buffer.
    u64 bytes;   ///< Zero for a block that has been freed.
};

/// How far the address lies outside the piece.
GRIDLENS_RULE u64 distance_from(u64 start, u64 bytes, u64 address) {
    return address < start ? start - address : address - start < bytes ? 0 : address - start - bytes + 1;
}

GRIDLENS_RULE Piece nearest_in_pool(const u8* pool, u64 pool_bytes, u64 address) {
    const u64 count = *reinterpret_cast<const u64*>(pool);
    // The pool may come from a damaged file.
    if (count == 0 || count > (pool_bytes - sizeof count) / sizeof(Piece)) return {};
    const auto* pieces = reinterpret_cast<const Piece*>(pool + sizeof count);
    u64 low = 0;
    for (u64 high = count; high - low > 1;)
        (pieces[(low + high) / 2].address <= address ? low : high) = (low + high) / 2;
    const Piece& before = pieces[low];
    const Piece& after = pieces[low + 1 < count ? low + 1 : low];
    return distance_from(before.address, before.bytes, address) <= distance_from(after.address, after.bytes, address)
               ? before
               : after;
}

/// It is not inlined, because its volatile loads would let the caller's lanes drift apart, and miscount their traffic.
GRIDLENS_RULE_NOINLINE Piece block_in_heap(const u8* heap, u64 heap_bytes, u64 address) {
    const u64 offset = block_offset_of(address);
    if (offset == 0) return {address_of_block(0), 0, heap_bytes};
    if (offset > heap_bytes) return {address_of_block(offset), 0, 0};
    const auto& header = reinterpret_cast<const BlockHeader*>(heap + offset)[-1];
    const u32 use = atomic_load(header.use);
    return {address_of_block(offset), offset,
            use == Allocated || use == HoldsArguments ? atomic_load(header.bytes) : 0};
}

}  // namespace gridlens::rules
