#pragma once

#include "gpu/model/scenario.h"

namespace gridlens {

/// How many axes the scenario's work has.
int work_rank(const Scenario& scenario);

/// Each set has an awkward shape and ends with an illegal one.
std::vector<Dim3> preset_shapes(int rank);

/// What a sweep tries.
std::vector<Dim3> sensible_shapes(int rank);

/// Whether the two differ in nothing but the launch's shape, and what follows from that.
bool is_same_work(const Scenario& one, const Scenario& other);

/// A fitted grid follows the block, and a fixed one stays.
Scenario with_block(Scenario scenario, Dim3 block);

}  // namespace gridlens
