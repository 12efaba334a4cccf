#pragma once

#include <QString>

#include "gpu/device/experiment.h"

namespace gridlens::wording {

/// Rounds to two significant digits, because a break-even size is not known more exactly.
std::int64_t to_two_digits(double size);

QString name(TimelinePhase phase);
QString name(ExperimentVariant variant);
QString name(Experiment experiment);
/// What the experiment does.
QString describe(Experiment experiment);
/// What the experiment showed, using the measured numbers.
QString conclude(Experiment experiment, const ExperimentResults& results);
/// Says when the launch call returned, and what share of the total time the kernel takes.
QString describe(const Timeline& timeline);

}  // namespace gridlens::wording
