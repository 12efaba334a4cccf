#pragma once

#include "gpu/trace/bound_launch.h"

namespace gridlens::replay {

constexpr std::uint64_t most_mapped_threads = 1U << 24;

/// One integer variable in every thread: a float per thread, or NaN where the thread never set it.
struct VariableMap {
    std::string name;
    std::array<StoragePtr, 2> values;  ///< Each thread's first value, and its last.
    std::array<ValueRange, 2> ranges;
    std::array<std::vector<std::int64_t>, 2> exact;
};

/// The kernel's own integer variables, in the order of the source.
std::vector<std::string> integer_variables(const BoundLaunch& bound);

/// Replays the whole launch in the `-G` build. Returns nothing if that build cannot run, or if the launch has more than
/// `most_mapped_threads` threads.
std::optional<VariableMap> map_variable(const BoundLaunch& bound, const std::string& name, const TraceOptions& options,
                                        const std::stop_token& stop = {});

}  // namespace gridlens::replay
