#pragma once

#include "gpu/run/outcome.h"

// An allocation is only so many bytes. These find its rows, which change how it is shown and nothing that is checked.
namespace gridlens::record {

/// From a pitch or the size arguments. Also lets the grid and the buffers follow those, where they fit them now.
void shape_by_arguments(Scenario& scenario, const CompiledKernel& kernel);

/// From where the threads of neighbouring rows went.
void shape_by_accesses(Outcome& outcome);

}  // namespace gridlens::record
