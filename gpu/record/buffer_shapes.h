#pragma once

#include "gpu/run/outcome.h"

// An allocation is only so many bytes. These find its rows, which change how it is shown and nothing that is checked.
namespace gridlens::record {

/// Takes the rows from a pitch or from the size arguments. Where the grid and the buffers fit those arguments now, it
/// also makes them follow the arguments when the user changes them.
void shape_by_arguments(Scenario& scenario, const CompiledKernel& kernel);

/// Takes the rows from the elements that neighbouring threads have accessed.
void shape_by_accesses(Outcome& outcome);

}  // namespace gridlens::record
