#include "gpu/emulator/block_scheduler.h"

#include <algorithm>
#include <memory>

#include "gpu/trace/atomics.h"

namespace gridlens::emulator {

std::size_t most_resident_blocks(const Launch& launch) {
    constexpr std::size_t multiprocessors = 192;
    constexpr std::size_t warps_on_each = 64;
    constexpr std::size_t blocks_on_each = 32;
    return multiprocessors * std::min(blocks_on_each, warps_on_each / launch.warps_per_block());
}

void run_blocks(const Program& program, const Execution& execution, Progress& progress, std::size_t most_resident,
                const std::function<std::optional<std::uint32_t>()>& next_block,
                const std::function<void(const BlockRunner&)>& on_end) {
    // The first `running` hold blocks. The others are kept to be used again.
    std::vector<std::unique_ptr<BlockRunner>> runners;
    std::size_t running = 0;
    std::size_t room = 1;
    const auto is_stopped = [&] { return rules::peek(execution.setup.tally->stop) != rules::Running; };
    const auto advance = [&](std::size_t index) {
        if (!runners[index]->advance()) return;
        on_end(*runners[index]);
        progress.note_finished_block();
        std::swap(runners[index], runners[--running]);
    };
    for (;;) {
        while (running < room && !is_stopped()) {
            const std::optional<std::uint32_t> block = next_block();
            if (!block) break;
            if (running == runners.size())
                runners.push_back(std::make_unique<BlockRunner>(program, execution, progress));
            runners[running]->start(*block);
            advance(running++);
        }
        if (running == 0 || is_stopped()) return;
        const std::size_t before = running;
        for (std::size_t index = running; index-- > 0 && !is_stopped();) advance(index);
        if (running == before) room = std::min(2 * room, most_resident);
    }
}

}  // namespace gridlens::emulator
