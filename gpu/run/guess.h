#pragma once

#include "gpu/model/scenario.h"

namespace gridlens {

struct CompiledKernel;

struct GivenShape {
    std::optional<Dim3> grid, block;
    std::optional<std::uint32_t> shared_bytes{};
};

/// Completes, from names and guards alone, a scenario that holds only the arguments that the user gave.
void guess_the_rest(Scenario& scenario, const GivenShape& given, const CompiledKernel& kernel);

}  // namespace gridlens
