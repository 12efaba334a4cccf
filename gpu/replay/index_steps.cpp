#include "gpu/replay/index_steps.h"

#include <set>

#include "gpu/emulator/observer.h"
#include "gpu/replay/story.h"

namespace gridlens::replay {
namespace {

struct FirstAccesses : emulator::Observer {
    void before(const emulator::Moment& moment) override {
        if ((moment.manner().access() >> static_cast<int>(direction) & 1) == 0) return;
        if (line != 0 && kernel->sites[moment.site()].line != line) return;
        emulator::for_each_lane(moment.lanes, [&](std::uint32_t lane) {
            const auto [target, offset] = moment.target(lane);
            if (target == region && moment.passes_guard(lane)) offsets.emplace(moment.thread(lane).number, offset);
        });
    }

    const Kernel* kernel = nullptr;
    std::uint32_t region = 0;
    Direction direction{};
    int line = 0;
    std::map<ThreadNumber, std::int64_t> offsets;
};

}  // namespace

IndexSteps measure_index_steps(const Outcome& outcome, std::size_t buffer, Direction direction, int line,
                               ThreadNumber example, const TraceOptions& options, const std::stop_token& stop) {
    const std::shared_ptr<const Kernel> kernel = replayable(outcome);
    if (!kernel) return {};
    const Launch& launch = outcome.scenario.launch;
    std::set<std::uint32_t> blocks{0, static_cast<std::uint32_t>(example / launch.block.count())};
    for (int axis = 0; axis < 3; ++axis) {
        Index3 block;
        for (block[axis] = 1; block[axis] < std::min(launch.grid[axis], 3U); ++block[axis])
            blocks.insert(static_cast<std::uint32_t>(launch.grid.flatten(block)));
    }
    FirstAccesses seen;
    seen.kernel = kernel.get();
    seen.region = kernel->buffer_region(buffer);
    seen.direction = direction;
    seen.line = line;
    emulator::replay(kernel, launch, outcome.arguments, {blocks.begin(), blocks.end()}, seen, options, stop);

    const auto step_along = [&](Index3 ThreadId::*level, int axis) -> std::optional<std::int64_t> {
        std::set<std::int64_t> steps;
        for (const auto& [thread, offset] : seen.offsets) {
            ThreadId next = launch.id_of(thread);
            ++(next.*level)[axis];
            const auto neighbour =
                launch.contains(next) ? seen.offsets.find(launch.number_of(next)) : seen.offsets.end();
            if (neighbour != seen.offsets.end()) steps.insert(neighbour->second - offset);
        }
        const std::int64_t size = outcome.arguments.buffers[buffer].type.bytes;
        return steps.size() == 1 && *steps.begin() % size == 0 ? std::optional(*steps.begin() / size) : std::nullopt;
    };
    IndexSteps steps;
    for (int axis = 0; axis < 3; ++axis) {
        steps.thread[axis] = step_along(&ThreadId::thread, axis);
        steps.block[axis] = step_along(&ThreadId::block, axis);
    }
    return steps;
}

}  // namespace gridlens::replay
