#pragma once

#include "gpu/trace/trace.h"

// A buffer that holds one struct of arrays would be a single element, and its picture a single cell. So a run traces
// each member as a buffer of its own, named as in `points->x`. The members keep their places next to each other, by
// having addresses as a recorded program's allocations do. The scenario still has the struct as one buffer.
namespace gridlens {

struct CompiledKernel;

/// Replaces each buffer that is exactly one such struct by its members, unless one access could span two of them.
void split_structs_of_arrays(Arguments& arguments, const CompiledKernel& kernel);

/// The result in the pointer's buffer, which is put together again if it was split. It then has no owner maps.
std::optional<BufferTrace> whole_result(const Trace& trace, const Parameter& pointer);

}  // namespace gridlens
