#pragma once

#include "gpu/model/scenario.h"

namespace gridlens {

/// How many axes the scenario's work has.
int work_rank(const Scenario& scenario);

/// The block that most kernels with that many axes are launched with.
constexpr Dim3 usual_block(int rank) { return rank == 1 ? Dim3{256} : rank == 2 ? Dim3{16, 16} : Dim3{8, 8, 4}; }

/// The block shapes to offer for work with `rank` axes. Each list includes an awkward shape, and ends with an illegal
/// one.
std::vector<Dim3> preset_shapes(int rank);

/// The block shapes that a sweep tries when it looks for the fastest.
std::vector<Dim3> sensible_shapes(int rank);

/// Whether the two scenarios differ only in the launch's shape, and in sizes that follow from it.
bool is_same_work(const Scenario& one, const Scenario& other);

/// Changes the block's shape. A fitted grid is fitted again, and a fixed grid stays.
Scenario with_block(Scenario scenario, Dim3 block);

}  // namespace gridlens
