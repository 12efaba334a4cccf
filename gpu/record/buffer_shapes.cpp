#include "gpu/record/buffer_shapes.h"

#include <algorithm>

#include "gpu/lower/compiled_kernel.h"
#include "gpu/run/guess.h"

namespace gridlens::record {
namespace {

constexpr std::size_t longest_row = 1 << 16;

void shape_buffer(BufferSpec& spec, const Scenario& scenario) {
    if (spec.shape.rank() > 1) return;
    const std::uint64_t count = spec.shape.count();
    const std::size_t element_bytes = spec.snapshot.data->size() / count;
    if (const std::uint32_t pitch = spec.snapshot.pitch; pitch != 0) {
        if (pitch % element_bytes == 0 && count % (pitch / element_bytes) == 0)
            spec.shape = {static_cast<std::uint32_t>(pitch / element_bytes),
                          static_cast<std::uint32_t>(count / (pitch / element_bytes))};
        return;
    }
    if (scenario.sizes[0].empty()) return;
    Dim3 size;
    for (int axis = 0; axis < 3; ++axis)
        size[axis] = scenario.sizes[axis].empty() ? 1 : scenario.size_argument(scenario.sizes[axis]).value_or(0);
    const bool may_be_picture = element_bytes == 1 && size.rank() == 2;
    for (const std::uint32_t channels : {1U, 3U, 4U}) {
        if (count != size.count() * channels || (channels != 1 && !may_be_picture)) continue;
        spec.shape = {size.x * channels, size.y, size.z};
        spec.follows = scenario.sizes;
        if (channels != 1) spec.follows[0] += '*' + std::to_string(channels);
        spec.channels = may_be_picture ? channels : 0;
    }
}

/// How far from the first touched element lies that of the thread in the next row or column. Zero if that is unclear.
std::uint32_t row_length(const OwnerMap& map, const Launch& launch) {
    if (!map.cells || map.touched.count == 0) return 0;
    std::vector<std::array<std::int64_t, 2>> places;
    for (const auto& owners :
         map.owners(map.touched.first, std::min<std::size_t>(map.touched.last - map.touched.first, longest_row) + 1)) {
        const ThreadId id = launch.id_of(owners ? owners->lowest : 0);
        places.push_back({owners ? std::int64_t{id.block.x} * launch.block.x + id.thread.x : -1,
                          std::int64_t{id.block.y} * launch.block.y + id.thread.y});
    }
    const auto first = places.front();
    const auto distance_to = [&](std::array<std::int64_t, 2> place, auto from) {
        const auto found = std::find(from, places.end(), place);
        return found == places.end() ? 0U : static_cast<std::uint32_t>(found - places.begin());
    };
    const std::uint32_t right = distance_to({first[0] + 1, first[1]}, places.begin());
    const std::uint32_t below = distance_to({first[0], first[1] + 1}, places.begin());
    if (below != 0 && (right != 0 || places[1] == first)) return std::max(right, below);
    // Whole columns belong to one thread, as in the second factor of a product.
    return distance_to(first, std::ranges::find_if(places, [&](const auto& place) { return place != first; }));
}

}  // namespace

void shape_by_arguments(Scenario& scenario, const CompiledKernel& kernel) {
    const Launch launch = scenario.launch;
    Scenario guessed = scenario;
    guess_the_rest(guessed, {launch.grid, launch.block, launch.shared_bytes}, kernel);
    scenario.sizes = guessed.sizes;
    scenario.grid_covers = guessed.grid_covers;
    scenario.work_size = guessed.work_size;
    scenario.grid_fits = !find_broken_limit(launch) && scenario.fitted_grid() == launch.grid;
    for (const KernelVariable& array : kernel.optimised->shared)
        if (array.memory == MemoryKind::DynamicShared && launch.shared_bytes == launch.block.count() * array.type.bytes)
            scenario.shared_formula = "blockDim.x*blockDim.y*blockDim.z*" + std::to_string(array.type.bytes);
    for (auto& [name, spec] : scenario.buffers) shape_buffer(spec, scenario);
}

void shape_by_accesses(Outcome& outcome) {
    const Launch& launch = outcome.scenario.launch;
    if (!outcome.trace || outcome.kernel->axes.rank != 2 || launch.grid.y * launch.block.y == 1) return;
    for (std::size_t index = 0; index < outcome.trace->buffers.size(); ++index) {
        BufferTrace& traced = outcome.trace->buffers[index];
        const auto is_texture = [&](const Parameter& each) {
            return each.is_texture && each.name == traced.buffer.name;
        };
        if (traced.buffer.name == heap_buffer || !traced.buffer.member_of.empty() ||
            std::ranges::any_of(outcome.signature, is_texture))
            continue;
        BufferSpec& spec = outcome.scenario.buffers.at(traced.buffer.name);
        const std::uint32_t row = row_length(traced.writes.cells ? traced.writes : traced.reads, launch);
        const std::uint64_t count = spec.shape.count();
        // The arguments are overruled only to swap their sizes, as for the result of a transpose.
        if (row < 2 || count % row != 0 || row == spec.shape.x || spec.snapshot.pitch != 0 ||
            (spec.shape.rank() > 1 && row != spec.shape.y))
            continue;
        spec.follows = spec.shape.rank() == 2 ? AxisSizes{spec.follows[1], spec.follows[0]} : AxisSizes();
        spec.shape = traced.buffer.shape =
            outcome.arguments.buffers[index].shape = {row, static_cast<std::uint32_t>(count / row)};
    }
}

}  // namespace gridlens::record
