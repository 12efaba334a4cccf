#pragma once

#include "ui/files/measurement_sheet.h"

namespace gridlens {
class Runner;
}

namespace gridlens::files {

/// Which block shapes also get their block schedule recorded. A schedule takes some bytes per block, so not all do.
enum class ScheduleChoice { OwnShape, Presets };

/// Starts a sheet with the GPU's name and today's date. Throws `ErrorKind::NoCardInUse`.
MeasurementSheet start_sheet(Runner& runner);

/// Measures the scenario's own block shape, the presets and the shapes of a sweep. Returns how many could be timed.
std::size_t add_to_sheet(MeasurementSheet& sheet, Runner& runner, const Scenario& scenario, ScheduleChoice recorded);

}  // namespace gridlens::files
