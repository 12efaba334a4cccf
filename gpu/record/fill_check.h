#pragma once

#include "gpu/record/runtime.h"

// `cudaMemset` takes an `int`, but sets bytes. So `cudaMemset(p, 1, bytes)` gives floats of about 2.4e-38, and not 1.
// Such a fill is right for bytes, and for memory that is overwritten before it is read, so it is blamed only when a
// kernel reads it as wider numbers.
namespace gridlens::record {

/// Judges the value of the `cudaMemset` that was listed last.
void check_fill(RuntimeState& runtime, Allocation& allocation, std::int32_t value);

/// Reports the doubtful fills that this launch has read as numbers.
void blame_fills(RuntimeState& runtime, const Outcome& outcome, const TraceOptions& options,
                 const std::stop_token& stop);

}  // namespace gridlens::record
