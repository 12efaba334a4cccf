#pragma once

#include "gpu/diagnosis/cause.h"

namespace gridlens {

/// The outcome whose causes are sought, and what is needed to run changed copies of it.
struct Investigation {
    Runner& runner;
    const Outcome& outcome;
    RunOptions options;
    std::stop_token stop;

    /// Tests a suspected cause by running the corrected scenario `changed`. If `finding` goes away, returns `cause`
    /// with all the findings that went away. With `must_clear`, the new run must have no findings at all.
    [[nodiscard]] std::optional<Cause> attempt(Cause cause, Scenario changed, const Finding& finding,
                                               bool must_clear = false) const;
};

/// Looks for a cause that a different launch would fix.
std::optional<Cause> cause_in_launch(const Investigation& investigation, const Finding& finding);
/// Looks for a cause in the kernel's own code.
std::optional<Cause> cause_in_code(const Investigation& investigation, const Finding& finding);

/// If changing one token of the kernel removes all findings, replaces `causes` by one that names that change.
void find_slip(const Investigation& investigation, std::vector<Cause>& causes);

}  // namespace gridlens
