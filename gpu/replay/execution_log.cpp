#include "gpu/replay/execution_log.h"

#include <algorithm>

#include "gpu/lower/compiled_kernel.h"
#include "gpu/model/error.h"
#include "gpu/replay/log_recorder.h"

namespace gridlens::replay {

std::size_t ExecutionLog::bytes() const {
    return events.size() * sizeof(Event) + edges.size() * sizeof(Edge) + nodes.size() * sizeof(Node) +
           places.size() * sizeof(LoggedPlace) + unset_reads.size() * 2 * sizeof(UnsetVariableRead) +
           index_checks.bytes();
}

bool ExecutionLog::has_block(std::uint32_t block) const { return std::ranges::binary_search(blocks, block); }

LoggedPlace ExecutionLog::place_of(const Event& access, std::uint32_t lane) const {
    return places[access.detail + std::popcount(access.lanes & ((Mask{1} << lane) - 1))];
}

std::shared_ptr<const Kernel> replayable(const BoundLaunch& bound) {
    std::shared_ptr<const Kernel> kernel = bound.kernel->debug_build_if_any();
    return kernel && !find_broken_limit(bound.scenario.launch, kernel->limits()) ? kernel : nullptr;
}

std::optional<ExecutionLog> log_blocks(const BoundLaunch& bound, const std::vector<std::uint32_t>& blocks,
                                       std::uint64_t most_instructions, const TraceOptions& options,
                                       const std::stop_token& stop) {
    if (bound.kernel->optimised->can_wait) return std::nullopt;
    return log_blocks_alone(bound, blocks, most_instructions, options, stop);
}

std::optional<ExecutionLog> log_blocks_alone(const BoundLaunch& bound, const std::vector<std::uint32_t>& blocks,
                                             std::uint64_t most_instructions, const TraceOptions& options,
                                             const std::stop_token& stop) {
    ExecutionLog log;
    log.kernel = replayable(bound);
    if (!log.kernel) return std::nullopt;
    LogRecorder recorder(bound, log, most_instructions);
    try {
        emulator::replay(log.kernel, bound.scenario.launch, bound.arguments, blocks, recorder,
                         bound.with_limits({.max_steps = options.max_steps, .stall_limit = options.stall_limit}), stop);
    } catch (const LogRecorder::BudgetSpent&) {
        // What has been logged so far is still true.
    } catch (const Error& error) {
        if (error.kind() != ErrorKind::UnsupportedInstruction && error.kind() != ErrorKind::NotEnoughMemory) throw;
        return std::nullopt;
    }
    log.blocks.assign(blocks.begin(), blocks.begin() + recorder.ended_blocks());
    std::ranges::sort(log.blocks);
    return log;
}

std::vector<std::uint32_t> blocks_worth_logging(const Launch& launch) {
    constexpr std::uint64_t most_threads_logged_whole = 1 << 14;
    const Dim3 grid = launch.grid;
    const Index3 last{grid.x - 1, grid.y - 1, grid.z - 1};
    std::vector<std::uint32_t> blocks;
    const auto add = [&](Index3 index) {
        const auto block = static_cast<std::uint32_t>(grid.flatten(index));
        if (std::ranges::count(blocks, block) == 0) blocks.push_back(block);
    };
    // An edge block lies in the middle of its edge, where a guard for the other axis does not hide it.
    const Index3 middle{grid.x / 2, grid.y / 2, grid.z / 2};
    for (const Index3 index : {Index3{}, Index3{last.x, middle.y, middle.z}, Index3{middle.x, last.y, middle.z},
                               Index3{middle.x, middle.y, last.z}, middle})
        add(index);
    const std::vector<std::uint32_t> sample = blocks;
    for (std::uint32_t block = 0; launch.threads() <= most_threads_logged_whole && block < grid.count(); ++block)
        if (std::ranges::count(sample, block) == 0) blocks.push_back(block);
    return blocks;
}

}  // namespace gridlens::replay
