#include <algorithm>
#include <bit>

#include "gpu/diagnosis/investigation.h"
#include "gpu/lower/compiled_kernel.h"
#include "gpu/run/block_shapes.h"

namespace gridlens {
namespace {

Scenario fitted(Scenario scenario) {
    scenario.fit_grid();
    return scenario;
}

std::optional<Cause> oversized_block(const Investigation& investigation, const Finding& finding) {
    const auto* broken = std::get_if<BrokenLimit>(&finding.detail);
    if (broken == nullptr || (broken->limit != LaunchLimit::BlockThreads && broken->limit != LaunchLimit::BlockAxis &&
                              broken->limit != LaunchLimit::Registers))
        return std::nullopt;
    const int rank = investigation.outcome.kernel->axes.rank;
    const Dim3 usual = usual_block(rank);
    return investigation.attempt({CauseKind::BlockTooLarge}, fitted(with_block(investigation.outcome.scenario, usual)),
                                 finding);
}

std::optional<Cause> swapped_grid_and_block(const Investigation& investigation, const Finding& finding) {
    const Scenario& scenario = investigation.outcome.scenario;
    // A divergent barrier goes away with any block that divides the data evenly, so a swap that removes it proves
    // nothing.
    if (scenario.grid_fits || finding.kind() == FindingKind::DivergentBarrier) return std::nullopt;
    // A grid that is not a whole number of warps was probably not meant as the block, so try a smaller block first.
    if (scenario.launch.grid.count() % warp_size != 0)
        if (std::optional<Cause> other = oversized_block(investigation, finding); other && other->remedy) return other;
    Scenario changed = with_block(scenario, scenario.launch.grid);
    changed.fix_grid(scenario.launch.block);
    return investigation.attempt({CauseKind::GridAndBlockSwapped}, changed, finding, true);
}

std::optional<Cause> short_grid(const Investigation& investigation, const Finding& finding) {
    const Scenario& scenario = investigation.outcome.scenario;
    const Dim3 grid = scenario.launch.grid;
    const Dim3 needed = scenario.fitted_grid();
    const auto* broken = std::get_if<BrokenLimit>(&finding.detail);
    if (finding.kind() != FindingKind::Gap && (broken == nullptr || broken->limit != LaunchLimit::EmptyGrid))
        return std::nullopt;
    if (grid != needed && grid == Dim3{needed.y, needed.x, needed.z})
        return investigation.attempt({CauseKind::GridAxesSwapped}, fitted(scenario), finding);
    for (int axis = 0; axis < 3; ++axis) {
        if (grid[axis] >= needed[axis]) continue;
        const std::int64_t threads = std::int64_t{grid[axis]} * scenario.launch.block[axis];
        return investigation.attempt(
            {CauseKind::GridTooSmall, {threads, scenario.covered_size()[axis], needed[axis]}, axis}, fitted(scenario),
            finding);
    }
    return std::nullopt;
}

std::optional<Cause> swapped_arguments(const Investigation& investigation, const Finding& finding) {
    const Scenario& scenario = investigation.outcome.scenario;
    const auto width = scenario.size_argument(scenario.sizes[0]);
    const auto height = scenario.size_argument(scenario.sizes[1]);
    if (!width || !height || width == height || scenario.grid_fits) return std::nullopt;
    // Suspect a swap only if the buffer has the shape that the swapped sizes would give.
    Scenario changed = scenario;
    changed.set_scalar(scenario.sizes[0], std::to_string(*height));
    changed.set_scalar(scenario.sizes[1], std::to_string(*width));
    const auto buffer = scenario.buffers.find(finding.buffer());
    if (buffer == scenario.buffers.end() || buffer->second.shape != Dim3{*height, *width}) return std::nullopt;
    return investigation.attempt({CauseKind::ArgumentsSwapped, {*width, *height}}, changed, finding, true);
}

std::optional<Cause> short_shared_memory(const Investigation& investigation, const Finding& finding) {
    const auto* fault = std::get_if<Fault>(&finding.detail);
    if (finding.kind() != FindingKind::OutOfBounds || fault->memory != MemoryKind::DynamicShared) return std::nullopt;
    const Launch& launch = investigation.outcome.scenario.launch;
    const std::int64_t given = launch.shared_bytes;
    const std::int64_t size = fault->element_bytes;
    const auto threads = static_cast<std::int64_t>(launch.block.count());
    for (const auto& [kind, needed] :
         {std::pair(CauseKind::SharedCountForBytes, given >= threads && given < threads * size ? given * size : 0),
          std::pair(CauseKind::SharedTooSmall, threads * size),
          std::pair(CauseKind::SharedTooSmall, 2 * threads * size)}) {
        Scenario changed = investigation.outcome.scenario;
        changed.set_shared_bytes(static_cast<std::uint32_t>(needed));
        if (needed <= given) continue;
        if (auto cause = investigation.attempt({kind, {given, size, needed}}, changed, finding)) return cause;
    }
    return std::nullopt;
}

std::optional<Cause> block_unlike_tile(const Investigation& investigation, const Finding& finding) {
    const Scenario& scenario = investigation.outcome.scenario;
    const std::vector<KernelVariable>& arrays = investigation.outcome.kernel->optimised->shared;
    if (arrays.empty() || arrays[0].shape.count() <= 1 || finding.kind() == FindingKind::DivergentBarrier)
        return std::nullopt;
    // Padding and halos make a tile a little larger than its block.
    const Dim3 shape = arrays[0].shape;
    const Dim3 block{std::bit_floor(shape.x), std::bit_floor(shape.y)};
    if (block == scenario.launch.block) return std::nullopt;
    return investigation.attempt({CauseKind::BlockIsNotTile, {shape.x, shape.y}, 0, arrays[0].name},
                                 fitted(with_block(scenario, block)), finding, finding.kind() == FindingKind::Race);
}

}  // namespace

std::optional<Cause> cause_in_launch(const Investigation& investigation, const Finding& finding) {
    for (const auto find : {swapped_arguments, short_grid, short_shared_memory, swapped_grid_and_block, oversized_block,
                            block_unlike_tile})
        if (std::optional<Cause> cause = find(investigation, finding)) return cause;
    return std::nullopt;
}

}  // namespace gridlens
