#pragma once

#include "gpu/trace/bound_launch.h"

namespace gridlens::replay {

/// How many elements an access's index moves when `threadIdx` or `blockIdx` grows by one along each axis. An axis has a
/// value only if all neighbouring pairs that were sampled along it agree.
struct IndexStrides {
    std::array<std::optional<std::int64_t>, 3> thread, block;
};

/// Replays the first few blocks and the block of the thread `example`, and compares each thread's first access to
/// `buffer` in that direction on `line`. A `line` of 0 matches every line.
IndexStrides measure_index_strides(const BoundLaunch& bound, std::size_t buffer, Direction direction, int line,
                                   ThreadNumber example, const TraceOptions& options, const std::stop_token& stop);

}  // namespace gridlens::replay
