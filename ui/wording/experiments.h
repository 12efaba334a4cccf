#pragma once

#include <QString>

#include "gpu/device/experiment.h"

namespace gridlens::wording {

/// A break-even size is known no better than that.
std::int64_t to_two_digits(double size);

QString name(Phase phase);
QString name(Way way);
QString name(Experiment experiment);
/// What is done.
QString describe(Experiment experiment);
/// What came of it, in the trials' own numbers.
QString conclude(Experiment experiment, const Trials& trials);
/// When the launch returned, and how little of the whole the kernel is.
QString describe(const Timeline& timeline);

}  // namespace gridlens::wording
