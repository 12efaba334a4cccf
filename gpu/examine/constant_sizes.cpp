#include "gpu/examine/constant_sizes.h"

#include <algorithm>
#include <cmath>
#include <ranges>

#include <utility>
#include "gpu/examine/guess_score.h"
#include "gpu/lower/compiled_kernel.h"
#include "gpu/model/buffer.h"
#include "gpu/source/host_lines.h"

namespace gridlens {
namespace {

/// The whole numbers that the source and its headers give names to.
std::set<std::uint64_t> named_sizes(const Source& source) {
    std::set<std::uint64_t> sizes;
    Source joined{source.name, {}, {}, source.macros};
    for (const auto& [name, text] : source.headers) joined.text += text + '\n';
    for (const Source& each : {source, joined})
        for (const auto& [name, value] : source::read_constants(each))
            if (const auto* whole = std::get_if<std::int64_t>(&value);
                whole != nullptr && *whole > 1 && *whole <= std::int64_t{max_buffer_elements})
                sizes.insert(*whole);
    return sizes;
}

std::optional<std::uint64_t> size_for(std::uint64_t reach, const std::set<std::uint64_t>& named, const Launch& launch) {
    std::set<std::uint64_t> sizes = named;
    for (const std::uint64_t one : named)
        for (const std::uint64_t other : named) sizes.insert(one * other);
    if (sizes.contains(reach)) return reach;
    if (reach > 16 && sizes.contains(reach - 1)) return reach - 1;
    // The last turn of a loop over the grid may end in a block that is no corner.
    const auto next = sizes.lower_bound(reach);
    if (reach > launch.threads() && next != sizes.end() && *next - reach < launch.threads() &&
        launch.grid.count() > 2 && launch.grid.rank() == 1)
        return *next;
    const bool is_rows = std::ranges::any_of(named, [&](std::uint64_t row) { return row >= 32 && reach % row == 0; });
    return reach <= 16 || reach % 16 == 0 || is_rows ? std::optional(reach) : std::nullopt;
}

/// For a grid with two axes, rows make a better picture than one long vector.
Dim3 shape_for(std::uint32_t elements, const std::set<std::uint64_t>& named, const Launch& launch) {
    if (launch.block.rank() == 1 && launch.grid.rank() == 1) return {elements};
    const auto side = static_cast<std::uint32_t>(std::lround(std::sqrt(elements)));
    for (const std::uint64_t row : {std::uint64_t{launch.grid.x} * launch.block.x, std::uint64_t{side}})
        if (elements % row == 0 && (named.contains(row) || row * row == elements))
            return {static_cast<std::uint32_t>(row), static_cast<std::uint32_t>(elements / row)};
    return {elements};
}

}  // namespace

std::vector<Dim3> grids_from_constants(const Scenario& scenario, const CompiledKernel& kernel) {
    constexpr std::size_t most_constants = 3;
    const ptx::AxisUse& axes = kernel.axes;
    if (!scenario.guesses.grid || !axes.reads_block_index) return {scenario.launch.grid};
    const Dim3 block = scenario.launch.block;
    std::vector<Dim3> grids;
    const auto add = [&](Dim3 grid) {
        if (std::ranges::count(grids, grid) == 0) grids.push_back(grid);
    };
    add(axes.rank == 1 ? scenario.launch.grid : axes.rank == 2 ? Dim3{4, 4} : Dim3{2, 2, 2});
    const std::set<std::uint64_t> named = named_sizes(scenario.source);
    const auto largest = named | std::views::reverse | std::views::take(most_constants);
    const auto blocks_for = [&](std::uint64_t size, int axis) {
        return divide_rounding_up(static_cast<std::uint32_t>(size),
                                  axes.scales_block_index || axes.tile[axis] == 0 ? block[axis] : axes.tile[axis]);
    };
    for (const std::uint64_t size : largest) {
        const auto blocks_along = [&](int axis) { return blocks_for(size, axis); };
        if (blocks_along(0) == 1) continue;
        // With several sizes it is not known which is the height, and one row of blocks is right for any.
        const bool is_only_size = std::ranges::count_if(named, [](std::uint64_t each) { return each > 32; }) <= 1;
        add({blocks_along(0), axes.rank > 1 && is_only_size ? blocks_along(1) : 1,
             axes.rank > 2 && is_only_size ? blocks_along(2) : 1});
    }
    if (axes.rank > 1) add({4});
    // The data may be wider than it is high, and a block may have a whole row or plane to itself.
    for (const std::uint64_t width : largest)
        for (const std::uint64_t height : largest)
            for (const Dim3 grid : {Dim3{blocks_for(width, 0), blocks_for(height, 1)},
                                    Dim3{blocks_for(width, 0), static_cast<std::uint32_t>(height)}})
                if (axes.rank == 2 && std::min(width, height) > 32 &&
                    grid.count() * block.count() <= most_trial_threads)
                    add(grid);
    return grids;
}

bool fit_buffers_to_reach(Runner& runner, Scenario& scenario, const std::stop_token& stop) {
    const std::optional<std::map<std::string, std::int64_t>> reaches = find_reach(runner, scenario, stop);
    if (!reaches) return false;
    const std::set<std::uint64_t> named = named_sizes(scenario.source);
    for (const auto& [name, reach] : *reaches) {
        BufferSpec& spec = scenario.buffers.at(name);
        // A shape from the trial run may be that of a histogram, whose reach depends on data.
        const bool is_settled = !spec.follows[0].empty() && std::cmp_less_equal(reach, spec.shape.count());
        if (reach == 0 || is_settled || !scenario.guesses.arguments.contains(name)) continue;
        const std::optional<std::uint64_t> size = size_for(reach, named, scenario.launch);
        if (!size || *size > max_buffer_elements) return false;
        spec = {shape_for(static_cast<std::uint32_t>(*size), named, scenario.launch),
                spec.fill == Fill::Picture ? Fill::Random : spec.fill};
    }
    return true;
}

}  // namespace gridlens
