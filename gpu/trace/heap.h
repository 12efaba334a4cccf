#pragma once

#include "gpu/lower/library/heap_layout.h"
#include "gpu/trace/trace.h"

// The host's side of the heap that `gpu/lower/library/heap_layout.h` describes.
namespace gridlens {

/// The default of `cudaLimitMallocHeapSize`.
constexpr std::uint64_t usual_heap_limit = 8 << 20;

Buffer empty_heap(std::uint64_t limit = usual_heap_limit);

/// Null if the launch has no heap.
const BufferTrace* find_heap(const Trace& trace);

/// If the launch has run out of the heap's buffer, makes that larger in `arguments`, and returns true. The launch must
/// then be run again. Throws if it would pass `rules::max_heap_bytes`.
bool grow_heap_if_full(const Trace& trace, Arguments& arguments);

/// A launch that a kernel has made, with its arguments side by side.
struct NotedLaunch {
    rules::ChildLaunch launch{};
    Bytes arguments;
};

/// What a launch has left in the heap.
struct HeapAfterLaunch {
    Buffer heap;  ///< For the next launch. It ends soon after the last block that is still allocated.
    bool has_had_blocks = false;
    std::vector<NotedLaunch> launches;  ///< In the order in which they were made.
};
HeapAfterLaunch read_heap(const BufferTrace& traced);

/// A fault in the heap or the pool is about one of its pieces. This makes its size and offset those of that piece.
void attribute_to_piece(Fault& fault, const BufferTrace& traced);

}  // namespace gridlens
