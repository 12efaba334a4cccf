#pragma once

#include <QString>

#include "gpu/diagnosis/awkward.h"
#include "gpu/diagnosis/cause.h"
#include "gpu/diagnosis/comparison.h"

namespace gridlens::wording {

/// The name that reports use, such as `grid-too-small`.
std::string name_of(CauseKind kind);
QString describe(const Cause& cause, const Scenario& scenario);
/// What the remedy changes, as a button says it. Empty if there is none.
QString describe_remedy(const Cause& cause, const Scenario& scenario);

/// `n = 17`, or `width = 9, height = 1`.
QString describe_sizes(const Scenario& scenario);
QString describe(const AwkwardSizes& awkward);
QString describe(const Difference& difference, const Outcome& outcome);

}  // namespace gridlens::wording
