#include <algorithm>
#include <bit>

#include "gpu/compile/compiled_kernel.h"
#include "gpu/diagnosis/trials.h"

namespace gridlens {
namespace {

Scenario with_block(Scenario scenario, Dim3 block) {
    scenario.launch.block = block;
    scenario.guesses.block = false;
    return scenario;
}

Scenario fitted(Scenario scenario) {
    scenario.fit_grid();
    return scenario;
}

std::optional<Cause> oversized_block(const Case& examined, const Finding& finding) {
    const auto* broken = std::get_if<BrokenLimit>(&finding.detail);
    if (broken == nullptr || (broken->limit != LaunchLimit::BlockThreads && broken->limit != LaunchLimit::BlockAxis &&
                              broken->limit != LaunchLimit::Registers))
        return std::nullopt;
    const int rank = examined.outcome.kernel->axes.rank;
    const Dim3 usual = rank == 1 ? Dim3{256} : rank == 2 ? Dim3{16, 16} : Dim3{8, 8, 4};
    return examined.attempt({CauseKind::BlockTooLarge}, fitted(with_block(examined.outcome.scenario, usual)), finding);
}

std::optional<Cause> swapped_grid_and_block(const Case& examined, const Finding& finding) {
    const Scenario& scenario = examined.outcome.scenario;
    // Any block that divides the data hides a guard before a barrier.
    if (scenario.grid_fits || finding.kind() == FindingKind::DivergentBarrier) return std::nullopt;
    // A grid that would not fill its warps was hardly meant as the block, unless nothing else helps.
    if (scenario.launch.grid.count() % warp_size != 0)
        if (std::optional<Cause> other = oversized_block(examined, finding); other && other->remedy) return other;
    Scenario changed = with_block(scenario, scenario.launch.grid);
    changed.fix_grid(scenario.launch.block);
    return examined.attempt({CauseKind::GridAndBlockSwapped}, changed, finding, true);
}

std::optional<Cause> short_grid(const Case& examined, const Finding& finding) {
    const Scenario& scenario = examined.outcome.scenario;
    const Dim3 grid = scenario.launch.grid;
    const Dim3 needed = scenario.fitted_grid();
    const auto* broken = std::get_if<BrokenLimit>(&finding.detail);
    if (finding.kind() != FindingKind::Gap && (broken == nullptr || broken->limit != LaunchLimit::EmptyGrid))
        return std::nullopt;
    if (grid != needed && grid == Dim3{needed.y, needed.x, needed.z})
        return examined.attempt({CauseKind::GridAxesSwapped}, fitted(scenario), finding);
    for (int axis = 0; axis < 3; ++axis) {
        if (grid[axis] >= needed[axis]) continue;
        const std::int64_t threads = std::int64_t{grid[axis]} * scenario.launch.block[axis];
        return examined.attempt({CauseKind::GridTooSmall, {threads, scenario.covered_size()[axis], needed[axis]}, axis},
                                fitted(scenario), finding);
    }
    return std::nullopt;
}

std::optional<Cause> swapped_arguments(const Case& examined, const Finding& finding) {
    const Scenario& scenario = examined.outcome.scenario;
    const auto width = scenario.size_argument(scenario.sizes[0]);
    const auto height = scenario.size_argument(scenario.sizes[1]);
    if (!width || !height || width == height || scenario.grid_fits) return std::nullopt;
    // Only where the grid or a buffer was made for the other way round.
    Scenario changed = scenario;
    changed.set_scalar(scenario.sizes[0], std::to_string(*height));
    changed.set_scalar(scenario.sizes[1], std::to_string(*width));
    const auto buffer = scenario.buffers.find(finding.buffer());
    if (buffer == scenario.buffers.end() || buffer->second.shape != Dim3{*height, *width}) return std::nullopt;
    return examined.attempt({CauseKind::ArgumentsSwapped, {*width, *height}}, changed, finding, true);
}

std::optional<Cause> short_shared_memory(const Case& examined, const Finding& finding) {
    const auto* fault = std::get_if<Fault>(&finding.detail);
    if (finding.kind() != FindingKind::OutOfBounds || fault->memory != MemoryKind::DynamicShared) return std::nullopt;
    const Launch& launch = examined.outcome.scenario.launch;
    const std::int64_t given = launch.shared_bytes;
    const std::int64_t size = fault->element_bytes;
    const auto threads = static_cast<std::int64_t>(launch.block.count());
    for (const auto& [kind, needed] :
         {std::pair(CauseKind::SharedCountForBytes, given >= threads && given < threads * size ? given * size : 0),
          std::pair(CauseKind::SharedTooSmall, threads * size),
          std::pair(CauseKind::SharedTooSmall, 2 * threads * size)}) {
        Scenario changed = examined.outcome.scenario;
        changed.set_shared_bytes(static_cast<std::uint32_t>(needed));
        if (needed <= given) continue;
        if (auto cause = examined.attempt({kind, {given, size, needed}}, changed, finding)) return cause;
    }
    return std::nullopt;
}

std::optional<Cause> block_unlike_tile(const Case& examined, const Finding& finding) {
    const Scenario& scenario = examined.outcome.scenario;
    const std::vector<KernelVariable>& arrays = examined.outcome.kernel->optimised->shared;
    if (arrays.empty() || arrays[0].shape.count() <= 1 || finding.kind() == FindingKind::DivergentBarrier)
        return std::nullopt;
    // Padding and halos make a tile a little larger than its block.
    const Dim3 shape = arrays[0].shape;
    const Dim3 block{std::bit_floor(shape.x), std::bit_floor(shape.y)};
    if (block == scenario.launch.block) return std::nullopt;
    return examined.attempt({CauseKind::BlockIsNotTile, {shape.x, shape.y}, 0, arrays[0].name},
                            fitted(with_block(scenario, block)), finding, finding.kind() == FindingKind::Race);
}

}  // namespace

std::optional<Cause> cause_in_launch(const Case& examined, const Finding& finding) {
    for (const auto find : {swapped_arguments, short_grid, short_shared_memory, swapped_grid_and_block, oversized_block,
                            block_unlike_tile})
        if (std::optional<Cause> cause = find(examined, finding)) return cause;
    return std::nullopt;
}

}  // namespace gridlens
