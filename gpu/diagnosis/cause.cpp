#include <algorithm>

#include "gpu/diagnosis/trials.h"
#include "gpu/run/runner.h"

namespace gridlens {
namespace {

/// Each may cost several runs.
constexpr std::size_t most_examined = 6;

bool is_among(const Finding& finding, const std::vector<Finding>& findings) {
    return std::ranges::any_of(findings, [&](const Finding& other) {
        return other.kind() == finding.kind() && other.buffer() == finding.buffer();
    });
}

}  // namespace

std::optional<Cause> Case::attempt(Cause cause, Scenario changed, const Finding& finding, bool must_clear) const {
    changed.settle();
    if (changed == outcome.scenario || find_broken_limit(changed.launch)) return std::nullopt;
    std::vector<Finding> left;
    try {
        left = runner.run(changed, options, stop).findings;
    } catch (const Error&) {
        return std::nullopt;
    }
    // A launch that was cut short reports less, which is no cure.
    const auto is_cut_short = [](const Finding& each) {
        return std::holds_alternative<Stop>(each.detail) || each.kind() == FindingKind::IllegalLaunch ||
               each.kind() == FindingKind::Trap;
    };
    if (is_among(finding, left) || std::ranges::any_of(left, is_cut_short) || (must_clear && !left.empty()))
        return std::nullopt;
    for (std::size_t index = 0; index < outcome.findings.size(); ++index)
        if (!is_among(outcome.findings[index], left)) cause.findings.push_back(index);
    if (std::ranges::none_of(left, [&](const Finding& each) {
            return each.severity() == Severity::Error && !is_among(each, outcome.findings);
        }))
        cause.remedy = std::move(changed);
    return cause;
}

std::vector<Cause> find_causes(Runner& runner, const Outcome& outcome, const RunOptions& options,
                               const std::stop_token& stop) {
    std::vector<Cause> causes;
    if (outcome.trace && (outcome.trace->stop || outcome.trace->trapped)) return causes;
    Case examined{runner, outcome, options, stop};
    examined.options.trace.watch.reset();
    std::vector<bool> is_explained(outcome.findings.size());
    for (std::size_t index = 0, tried = 0; index < outcome.findings.size() && tried < most_examined; ++index) {
        const Finding& finding = outcome.findings[index];
        if (is_explained[index] || finding.kind() == FindingKind::PossibleRace) continue;
        ++tried;
        examined.options.build = finding.only_as_written || options.build == BuildChoice::AsWritten
                                     ? BuildChoice::AsWritten
                                     : BuildChoice::Optimised;
        std::optional<Cause> cause = cause_in_launch(examined, finding);
        if (!cause && outcome.trace) cause = cause_in_code(examined, finding);
        if (!cause) continue;
        if (cause->findings.empty()) cause->findings = {index};
        std::erase_if(cause->findings, [&](std::size_t other) { return is_explained[other]; });
        for (const std::size_t explained : cause->findings) is_explained[explained] = true;
        const auto same = std::ranges::find_if(causes, [&](const Cause& other) {
            // One barrier mends all the arrays that it is missing for.
            if (other.kind == CauseKind::MissingBarrier && cause->kind == other.kind)
                return other.numbers[0] == cause->numbers[0] || other.numbers[1] == cause->numbers[1];
            return std::tie(other.kind, other.numbers, other.axis) ==
                   std::tie(cause->kind, cause->numbers, cause->axis);
        });
        if (same == causes.end())
            causes.push_back(std::move(*cause));
        else
            same->findings.insert(same->findings.end(), cause->findings.begin(), cause->findings.end());
    }
    return causes;
}

}  // namespace gridlens
