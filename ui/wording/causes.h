#pragma once

#include <QStringList>

#include "gpu/diagnosis/awkward_sizes.h"
#include "gpu/diagnosis/cause.h"
#include "gpu/diagnosis/comparison.h"
#include "gpu/examine/guess_trial.h"

namespace gridlens::wording {

/// The name that reports use, such as `grid-too-small`.
std::string name_of(CauseKind kind);
QString describe(const Cause& cause, const Scenario& scenario);
/// What the remedy changes, worded as a button's text. Empty if there is no remedy.
QString describe_remedy(const Cause& cause, const Scenario& scenario);

/// `n = 17`, or `width = 9, height = 1`.
QString describe_sizes(const Scenario& scenario);
QString describe(const SizeAssumption& assumption);
/// `outcome` is the one at the user's own size.
QString describe(const AwkwardSizes& awkward, const Outcome& outcome);
/// What went into the element if it was written, and what it went into if it was read: a sentence for each buffer.
QStringList describe_flow(const std::optional<replay::ElementSet>& inputs,
                          const std::optional<replay::ElementSet>& uses, ElementRef element, const Trace& trace);
std::string name_of(DifferencePattern pattern);
/// Empty for `DifferencePattern::Irregular`.
QString describe_pattern(const Difference& difference);
QString describe(const Difference& difference, const Outcome& outcome);

}  // namespace gridlens::wording
