#include "gpu/run/block_shapes.h"

namespace gridlens {

int work_rank(const Scenario& scenario) {
    int rank = scenario.work_size.rank();
    for (int axis = rank; axis < 3; ++axis)
        if (!scenario.grid_covers[axis].empty()) rank = axis + 1;
    return rank;
}

std::vector<Dim3> preset_shapes(int rank) {
    if (rank == 1) return {{4}, {10}, {32}, {100}, {128}, {256}, {512}, {1025}};
    if (rank == 2)
        return {{4, 4}, {8, 8},   {16, 16}, {32, 32}, {128},    {256},
                {512},  {1, 256}, {32, 8},  {64, 4},  {20, 20}, {32, 33}};
    return {{4, 4, 4}, {8, 8, 4}, {8, 8, 8}, {128}, {256}, {512}, {16, 16}, {7, 7, 7}, {16, 16, 8}};
}

std::vector<Dim3> sensible_shapes(int rank) {
    if (rank == 1) return {{8}, {16}, {32}, {64}, {96}, {128}, {192}, {256}, {384}, {512}, {768}, {1024}};
    // Powers of two from half a warp up. A volume's blocks are kept to usual sides, or there would be hundreds.
    const Dim3 first = rank == 2 ? Dim3{1, 1, 1} : Dim3{4, 1, 1};
    const Dim3 last = rank == 2 ? Dim3{1024, 1024, 1} : Dim3{32, 16, 8};
    std::vector<Dim3> shapes;
    for (std::uint32_t z = first.z; z <= last.z; z *= 2)
        for (std::uint32_t y = first.y; y <= last.y; y *= 2)
            for (std::uint32_t x = first.x; x <= last.x; x *= 2)
                if (x * y * z >= warp_size / 2 && !find_broken_limit({{}, {x, y, z}})) shapes.push_back({x, y, z});
    return shapes;
}

bool is_same_work(const Scenario& one, const Scenario& other) {
    Scenario reshaped = other;
    reshaped.launch = one.launch;
    reshaped.fix_grid(one.launch.grid);
    reshaped.settle();
    return one.source == reshaped.source && one.kernel == reshaped.kernel && one.scalars == reshaped.scalars &&
           one.buffers == reshaped.buffers;
}

Scenario with_block(Scenario scenario, Dim3 block) {
    scenario.launch.block = block;
    scenario.guesses.block = false;
    scenario.settle();
    return scenario;
}

}  // namespace gridlens
