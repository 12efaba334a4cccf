#pragma once

#include "gpu/record/stand_in/protocol.h"

// Hooks on the program's heap.
//
// A `cudaMemcpy` that is longer than its host buffer usually stays within mapped memory, so the system does not refuse
// it, and it silently corrupts the heap. To catch it first, gridlens has to know where the buffer ends. The program is
// therefore linked with `--wrap`, which sends its own calls of `malloc`, `new[]` and their relatives to heap.cpp, and
// that keeps a map of the live blocks. Wrapping leaves the allocator itself alone, so the program's mistakes still do
// what they would do without gridlens. The price is that blocks which a shared library allocates are not known.
//
// The same hooks keep CUDA's memory from reaching `free` or `delete`, which would crash without saying why.
namespace gridlens::stand_in {

/// The bytes from `pointer` to the end of its block, or zero if it is in no known block.
protocol::Word heap_bytes_left(const void* pointer);

}  // namespace gridlens::stand_in
