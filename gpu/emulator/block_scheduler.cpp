#include "gpu/emulator/block_scheduler.h"

#include <algorithm>
#include <memory>

#include "gpu/rules/atomics.h"

namespace gridlens::emulator {

std::size_t most_resident_blocks(const Launch& launch) {
    constexpr std::size_t warps_on_each = 64;
    constexpr std::size_t blocks_on_each = 32;
    return modelled_multiprocessors * std::min(blocks_on_each, warps_on_each / launch.warps_per_block());
}

void run_blocks(const DecodedKernel& kernel_code, const Execution& execution, Progress& progress,
                std::size_t most_resident, const std::function<std::optional<std::uint32_t>()>& next_block,
                const std::function<void(const BlockRunner&)>& on_end) {
    // The first `running` runners hold unfinished blocks. The others are kept for reuse.
    std::vector<std::unique_ptr<BlockRunner>> runners;
    std::size_t running = 0;
    std::size_t resident_limit = 1;
    const auto is_stopped = [&] { return rules::atomic_load(execution.setup.tally->stop) != rules::Running; };
    const auto advance = [&](std::size_t index) {
        if (!runners[index]->advance()) return;
        on_end(*runners[index]);
        progress.note_finished_block();
        std::swap(runners[index], runners[--running]);
    };
    for (;;) {
        while (running < resident_limit && !is_stopped()) {
            const std::optional<std::uint32_t> block = next_block();
            if (!block) break;
            if (running == runners.size())
                runners.push_back(std::make_unique<BlockRunner>(kernel_code, execution, progress));
            runners[running]->start(*block);
            advance(running++);
        }
        if (running == 0 || is_stopped()) break;
        const std::size_t before = running;
        for (std::size_t index = running; index-- > 0 && !is_stopped();) advance(index);
        if (running == before) resident_limit = std::min(2 * resident_limit, most_resident);
    }
    for (const std::unique_ptr<BlockRunner>& runner : runners) runner->finish();
}

}  // namespace gridlens::emulator
