#include "gpu/replay/busiest_thread.h"

#include <algorithm>
#include <numeric>

#include "gpu/compile/compiled_kernel.h"
#include "gpu/emulator/observer.h"

namespace gridlens::replay {
namespace {

struct AccessCounter : emulator::Observer {
    explicit AccessCounter(std::size_t threads) : accesses(threads) {}

    [[nodiscard]] bool takes_blocks_side_by_side() const override { return true; }

    void before(const emulator::Moment& moment) override {
        // Waiting for a lock is no work on the data.
        if (moment.manner().bits == 0 ||
            (moment.function.in_waiting_loops.contains(moment.at) && moment.instruction().has("cas")))
            return;
        emulator::for_each_lane(moment.lanes, [&](std::uint32_t lane) {
            if (moment.passes_guard(lane) && moment.region(moment.target(lane).first).is_work != 0)
                ++accesses[moment.thread(lane).number];
        });
    }

    std::vector<std::uint32_t> accesses;
};

}  // namespace

std::uint64_t most_accesses_of_a_thread(const Outcome& outcome, const TraceOptions& options,
                                        const std::stop_token& stop) {
    const Launch& launch = outcome.scenario.launch;
    std::vector<std::uint32_t> blocks(launch.grid.count());
    std::iota(blocks.begin(), blocks.end(), 0);
    AccessCounter counter(launch.threads());
    emulator::replay(outcome.kernel->optimised, launch, outcome.arguments, blocks, counter, options, stop);
    return std::ranges::max(counter.accesses);
}

}  // namespace gridlens::replay
