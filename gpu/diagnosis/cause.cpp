#include <algorithm>

#include "gpu/diagnosis/investigation.h"
#include "gpu/run/runner.h"

namespace gridlens {
namespace {

/// How many findings are investigated at most. Each may cost several runs.
constexpr std::size_t most_investigated = 6;

bool is_among(const Finding& finding, const std::vector<Finding>& findings) {
    return std::ranges::any_of(findings, [&](const Finding& other) {
        return other.kind() == finding.kind() && other.buffer() == finding.buffer();
    });
}

std::uint64_t active_threads(const Trace& trace) { return trace.launch.threads() - trace.idle_threads; }

std::vector<Cause> find_overflows(const Outcome& outcome) {
    std::vector<Cause> causes;
    for (std::size_t index = 0; index < outcome.findings.size(); ++index) {
        const auto& fault = std::get<replay::CornerFault>(outcome.findings[index].detail);
        if (!fault.meant) continue;
        const int line = fault.overflowed_at.line;
        auto same = std::ranges::find(causes, line, &Cause::line);
        if (same == causes.end())
            same = causes.insert(same, {CauseKind::IndexOverflow, {*fault.meant, fault.index}, 0, fault.buffer, line});
        same->findings.push_back(index);
    }
    return causes;
}

}  // namespace

std::optional<Cause> Investigation::attempt(Cause cause, Scenario changed, const Finding& finding,
                                            bool must_clear) const {
    changed.settle();
    if (changed == outcome.scenario || find_broken_limit(changed.launch)) return std::nullopt;
    std::vector<Finding> left;
    try {
        Outcome corrected = runner.run(changed, options, stop);
        // A guard that lets hardly any thread through removes every finding, and corrects nothing.
        if (changed.source != outcome.scenario.source && corrected.trace &&
            4 * active_threads(*corrected.trace) < active_threads(*outcome.trace))
            return std::nullopt;
        left = std::move(corrected.findings);
    } catch (const Error&) {
        return std::nullopt;
    }
    // A launch that ends early reports fewer findings, which does not mean that they were fixed.
    const auto is_cut_short = [](const Finding& each) { return has_trait(each.kind(), CutsLaunchShort); };
    if (is_among(finding, left) || std::ranges::any_of(left, is_cut_short) || (must_clear && !left.empty()))
        return std::nullopt;
    for (std::size_t index = 0; index < outcome.findings.size(); ++index)
        if (!outcome.findings[index].is_from_log && !is_among(outcome.findings[index], left))
            cause.findings.push_back(index);
    if (std::ranges::none_of(left, [&](const Finding& each) {
            return each.severity() == Severity::Error && !is_among(each, outcome.findings);
        }))
        cause.remedy = std::move(changed);
    return cause;
}

std::vector<Cause> find_causes(Runner& runner, const Outcome& outcome, const RunOptions& options,
                               const std::stop_token& stop) {
    if (outcome.corners) return find_overflows(outcome);
    std::vector<Cause> causes;
    if (outcome.trace && (outcome.trace->stop || outcome.trace->trapped)) return causes;
    Investigation investigation{runner, outcome, options, stop};
    investigation.options.trace.watch.reset();
    std::vector<bool> is_explained(outcome.findings.size());
    for (std::size_t index = 0, tried = 0; index < outcome.findings.size() && tried < most_investigated; ++index) {
        const Finding& finding = outcome.findings[index];
        if (is_explained[index] || !has_trait(finding.kind(), HasCauses)) continue;
        // The message of a race with an asynchronous copy already says what is missing.
        if (const Race* race = std::get_if<Race>(&finding.detail); race != nullptr && race->first.is_async_copy)
            continue;
        ++tried;
        investigation.options.build = finding.only_in_debug_build || options.build == BuildChoice::Debug
                                          ? BuildChoice::Debug
                                          : BuildChoice::Optimised;
        std::optional<Cause> cause = finding.is_from_log ? std::nullopt : cause_in_launch(investigation, finding);
        if (!cause && outcome.trace) cause = cause_in_code(investigation, finding);
        if (!cause) continue;
        if (cause->findings.empty()) cause->findings = {index};
        std::erase_if(cause->findings, [&](std::size_t other) { return is_explained[other]; });
        for (const std::size_t explained : cause->findings) is_explained[explained] = true;
        const auto same = std::ranges::find_if(causes, [&](const Cause& other) {
            // One added barrier fixes the races on all arrays, so report it once.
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
    // A guard that is known to be joined wrongly looks like a missing or a swapped one to the rules that only infer.
    if (std::ranges::count(causes, CauseKind::AndForOr, &Cause::kind) != 0)
        std::erase_if(causes, [](const Cause& cause) {
            return cause.kind == CauseKind::MissingGuard || cause.kind == CauseKind::FlatGuard ||
                   cause.kind == CauseKind::GuardsSwapped || cause.kind == CauseKind::Neighbour;
        });
    find_slip(investigation, causes);
    return causes;
}

std::vector<std::size_t> consequences_of(std::size_t finding, const std::vector<Cause>& causes) {
    for (const Cause& cause : causes)
        if (std::vector<std::size_t> others = cause.findings; std::erase(others, finding) != 0) return others;
    return {};
}

std::optional<std::size_t> first_to_fix(const std::vector<Finding>& findings, const std::vector<Cause>& causes) {
    if (findings.empty()) return std::nullopt;
    const auto urgency = [&](std::size_t index) {
        const bool explains_others = !consequences_of(index, causes).empty();
        const int line = findings[index].where().line;
        return std::tuple(findings[index].severity(), !explains_others, line == 0, line);
    };
    std::size_t first = 0;
    for (std::size_t index = 1; index < findings.size(); ++index)
        if (urgency(index) < urgency(first)) first = index;
    return first;
}

}  // namespace gridlens
