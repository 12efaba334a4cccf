#pragma once

#include "gpu/run/outcome.h"

namespace gridlens::replay {

/// How far an access moves, in elements, for one step along each axis of `threadIdx` and of `blockIdx`.
/// An axis has none unless every pair of neighbours that was seen along it gave the same.
struct IndexSteps {
    std::array<std::optional<std::int64_t>, 3> thread, block;
};

/// Measured on each thread's first such access, in the first blocks and in the one around `example`.
/// A `line` of 0 stands for any.
IndexSteps measure_index_steps(const Outcome& outcome, std::size_t buffer, Direction direction, int line,
                               ThreadNumber example, const TraceOptions& options, const std::stop_token& stop);

}  // namespace gridlens::replay
