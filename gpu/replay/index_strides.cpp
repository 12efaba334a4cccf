#include "gpu/replay/index_strides.h"

#include <set>

#include "gpu/replay/timeline.h"

namespace gridlens::replay {

IndexStrides measure_index_strides(const BoundLaunch& bound, std::size_t buffer, Direction direction, int line,
                                   ThreadNumber example, const TraceOptions& options, const std::stop_token& stop) {
    const std::shared_ptr<const Kernel> kernel = replayable(bound);
    if (!kernel) return {};
    const Launch& launch = bound.scenario.launch;
    std::set<std::uint32_t> blocks{0, static_cast<std::uint32_t>(example / launch.block.count())};
    for (int axis = 0; axis < 3; ++axis) {
        Index3 block;
        for (block[axis] = 1; block[axis] < std::min(launch.grid[axis], 3U); ++block[axis])
            blocks.insert(static_cast<std::uint32_t>(launch.grid.flatten(block)));
    }
    std::map<ThreadNumber, std::int64_t> offsets;  // Of each thread's first such access.
    read_timeline(bound, {{blocks.begin(), blocks.end()}, Moment::Access}, options, stop,
                  [&](const Timeline& timeline) {
                      for (const Moment& moment : timeline.moments) {
                          if (!moment.goes(direction) || (line != 0 && kernel->sites[moment.site].line != line))
                              continue;
                          emulator::for_each_lane(moment.lanes, [&](std::uint32_t lane) {
                              const LoggedPlace place = timeline.places[moment.detail_of(lane)];
                              if (place.region == kernel->buffer_region(buffer))
                                  offsets.emplace(moment.first_thread + lane, std::int64_t{place.offset});
                          });
                      }
                  });

    const auto step_along = [&](Index3 ThreadId::*level, int axis) -> std::optional<std::int64_t> {
        std::set<std::int64_t> steps;
        for (const auto& [thread, offset] : offsets) {
            ThreadId next = launch.id_of(thread);
            ++(next.*level)[axis];
            const auto neighbour = launch.contains(next) ? offsets.find(launch.number_of(next)) : offsets.end();
            if (neighbour != offsets.end()) steps.insert(neighbour->second - offset);
        }
        const std::int64_t size = bound.arguments.buffers[buffer].type.bytes;
        return steps.size() == 1 && *steps.begin() % size == 0 ? std::optional(*steps.begin() / size) : std::nullopt;
    };
    IndexStrides steps;
    for (int axis = 0; axis < 3; ++axis) {
        steps.thread[axis] = step_along(&ThreadId::thread, axis);
        steps.block[axis] = step_along(&ThreadId::block, axis);
    }
    return steps;
}

}  // namespace gridlens::replay
