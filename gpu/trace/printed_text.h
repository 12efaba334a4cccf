#pragma once

#include <span>

#include "gpu/trace/trace.h"

namespace gridlens {

/// Formats the records of `gpu/rules/printing.h` into `trace.printed`, and fills in the condition of a failed `assert`.
/// The output is sorted by block, barrier, warp, call and lane, so it is the same in each run.
void read_printed_text(std::span<const std::byte> print_buffer, Trace& trace);

}  // namespace gridlens
