#pragma once

#include "gpu/diagnosis/cause.h"

namespace gridlens {

/// An outcome under examination.
struct Case {
    Runner& runner;
    const Outcome& outcome;
    RunOptions options;
    std::stop_token stop;

    /// Runs `changed`. If that removes `finding`, returns the cause with all that went away; with `must_clear`, only if
    /// no finding is left at all.
    [[nodiscard]] std::optional<Cause> attempt(Cause cause, Scenario changed, const Finding& finding,
                                               bool must_clear = false) const;
};

/// Causes that a different launch mends.
std::optional<Cause> cause_in_launch(const Case& examined, const Finding& finding);
/// Causes in the kernel's own text.
std::optional<Cause> cause_in_code(const Case& examined, const Finding& finding);

}  // namespace gridlens
