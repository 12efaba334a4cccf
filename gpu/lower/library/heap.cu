// `malloc` and `free`. `heap_layout.h` describes the heap.
#pragma once

#include "gpu/lower/library/heap_layout.h"
#include "gpu/lower/library/misuse.h"

template <class T>
__device__ __forceinline__ T& in_heap(u64 offset) {
    return *reinterpret_cast<T*>(address_of_block(0) + offset);
}

__device__ __forceinline__ u64 in_whole_units(u64 bytes) { return (bytes + heap_unit - 1) / heap_unit * heap_unit; }

/// Returns the offset of a new block that has `extra` more bytes behind it, or zero if the buffer is full.
__device__ __forceinline__ u64 add_block(u32 bytes, BlockUse use, u64 extra) {
    HeapHeader& heap = in_heap<HeapHeader>(0);
    const u64 span = sizeof(BlockHeader) + in_whole_units(bytes) + extra;
    const u64 start = atomicAdd(&heap.top, span);
    if (start + span > heap.capacity) return 0;
    in_heap<BlockHeader>(start) = {bytes, use, span};
    return start + sizeof(BlockHeader);
}

extern "C" {

__device__ u64 __gridlens_heap_allocate(u64 bytes) {
    HeapHeader& heap = in_heap<HeapHeader>(0);
    if (bytes == 0 || bytes > min(heap.limit, max_heap_bytes)) return 0;
    const bool fits = atomicAdd(&heap.live_bytes, bytes) + bytes <= heap.limit;
    if (const u64 offset = fits ? add_block(bytes, Allocated, 0) : 0) return address_of_block(offset);
    atomicAdd(&heap.live_bytes, -bytes);
    return 0;
}

/// Every block's address is a multiple of any alignment.
__device__ u64 __gridlens_heap_allocate_aligned(u64 bytes, u64 /*alignment*/) {
    return __gridlens_heap_allocate(bytes);
}

__device__ void __gridlens_heap_free(u64 address) {
    if (address == 0) return;
    HeapHeader& heap = in_heap<HeapHeader>(0);
    const u64 offset = block_offset_of(address);
    require(address == address_of_block(offset) && offset > sizeof heap && offset < heap.capacity, BadFree);
    BlockHeader& block = in_heap<BlockHeader>(offset - sizeof(BlockHeader));
    require(atomicCAS(&block.use, Allocated, Freed) == Allocated, BadFree);
    atomicAdd(&heap.live_bytes, -u64{block.bytes});
}

__device__ int __gridlens_heap_cuda_malloc(u64* address, u64 bytes) {
    constexpr int out_of_memory = 2;
    const u64 made = *address = __gridlens_heap_allocate(bytes);
    return made == 0 && bytes != 0 ? out_of_memory : 0;
}

__device__ int __gridlens_heap_cuda_free(u64 address) {
    __gridlens_heap_free(address);
    return 0;
}
}
