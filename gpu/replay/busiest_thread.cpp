#include "gpu/replay/busiest_thread.h"

#include <algorithm>
#include <numeric>

#include "gpu/emulator/observer.h"
#include "gpu/lower/compiled_kernel.h"

namespace gridlens::replay {
namespace {

struct AccessCounter : emulator::Observer {
    explicit AccessCounter(std::size_t threads) : accesses(threads) {}

    [[nodiscard]] bool allows_interleaved_blocks() const override { return true; }

    void before(const emulator::ExecutionPoint& point) override {
        // Spinning on a lock does not count as work on the data.
        if (point.access_info().bits == 0 ||
            (point.function.in_waiting_loops.contains(point.at) && point.instruction().has("cas")))
            return;
        emulator::for_each_lane(point.lanes, [&](std::uint32_t lane) {
            if (point.passes_guard(lane) && point.region(point.target(lane).first).counts_as_activity != 0)
                ++accesses[point.thread(lane).number];
        });
    }

    std::vector<std::uint32_t> accesses;
};

}  // namespace

std::uint64_t most_accesses_of_a_thread(const BoundLaunch& bound, const TraceOptions& options,
                                        const std::stop_token& stop) {
    const Launch& launch = bound.scenario.launch;
    std::vector<std::uint32_t> blocks(launch.grid.count());
    std::iota(blocks.begin(), blocks.end(), 0);
    AccessCounter counter(launch.threads());
    emulator::replay(bound.kernel->optimised, launch, bound.arguments, blocks, counter, options, stop);
    return std::ranges::max(counter.accesses);
}

}  // namespace gridlens::replay
