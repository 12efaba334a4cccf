#pragma once

#include "ui/files/measurement_sheet.h"

namespace gridlens {
class Runner;
}

namespace gridlens::files {

/// Whose blocks are recorded too. A record takes some bytes for each block.
enum class Recorded { OwnShape, Presets };

/// With the card's name and today's date. Throws `Problem::NoCardInUse`.
MeasurementSheet start_sheet(Runner& runner);

/// Measures the scenario's own shape, the presets and a sweep's, as far as they can be timed. Returns how many could.
std::size_t add_to_sheet(MeasurementSheet& sheet, Runner& runner, const Scenario& scenario, Recorded recorded);

}  // namespace gridlens::files
