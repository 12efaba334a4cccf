#include "gpu/trace/bound_launch.h"

#include <algorithm>

namespace gridlens {

TraceOptions BoundLaunch::with_limits(TraceOptions options) const {
    if (!scenario.recorded || options.stall_limit != TraceOptions().stall_limit) return options;
    options.stall_limit = std::chrono::minutes(10);
    // A beginner's first kernel often has one thread loop over a whole array.
    for (const Buffer& buffer : arguments.buffers)
        options.max_steps = std::max(options.max_steps, static_cast<std::uint32_t>(4 * buffer.shape.count()));
    return options;
}

std::vector<KernelVariable> BoundLaunch::regions(const Kernel& build) const {
    std::vector<KernelVariable> all{{"", MemoryKind::Nowhere}, {"", MemoryKind::Local}};
    all.insert(all.end(), build.globals.begin(), build.globals.end());
    for (const Buffer& buffer : arguments.buffers)
        all.push_back(
            {.name = buffer.name, .memory = MemoryKind::Buffer, .bytes = buffer.data->size(), .type = buffer.type});
    for (const KernelVariable& array : build.shared) {
        all.push_back(array);
        if (array.memory == MemoryKind::DynamicShared) all.back().bytes = scenario.launch.shared_bytes;
    }
    return all;
}

}  // namespace gridlens
