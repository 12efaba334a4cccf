#include "gpu/run/value_check.h"

#include <algorithm>

#include "gpu/analysis/value_findings.h"
#include "gpu/lower/compiled_kernel.h"
#include "gpu/run/scattered_buffers.h"

namespace gridlens {

void check_values(Outcome& outcome, const TraceOptions& options, const std::stop_token& stop) {
    constexpr std::uint64_t most_instructions = 1 << 20;
    // A launch that was cut short would be cut elsewhere in a replay, and one with a race could go another way.
    const auto spoils_replay = [](const Finding& each) {
        return has_trait(each.kind(), CutsLaunchShort) || each.kind() == FindingKind::Race;
    };
    if (!outcome.kernel->job || outcome.debug_build_skipped || std::ranges::any_of(outcome.findings, spoils_replay))
        return;
    const std::optional<replay::ExecutionLog> log = replay::log_blocks(
        outcome, replay::blocks_worth_logging(outcome.scenario.launch), most_instructions, options, stop);
    if (!log) return drop_gaps_by_first_block(outcome, options, stop);
    outcome.logged_blocks = static_cast<std::uint32_t>(log->blocks.size());
    outcome.scattered_buffers = scattered_buffers(*log, outcome);
    drop_gaps_left_by_data(outcome);
    std::vector<Finding>& findings = outcome.findings;
    for (Finding& finding : list_value_findings(*log, outcome, *outcome.trace, has_any(findings, Severity::Error))) {
        const auto* unused = std::get_if<UnusedInput>(&finding.detail);
        if (unused != nullptr && unused->kind == UnusedInput::UnreadEnd && outcome.scenario.is_divided(unused->buffer))
            continue;
        // The trace knows a call's local memory only as a whole, and the log can name the array.
        if (const auto* bad = std::get_if<replay::BadSubscript>(&finding.detail); bad != nullptr && bad->is_local)
            std::erase_if(findings, [&](const Finding& known) {
                const auto* fault = std::get_if<Fault>(&known.detail);
                return fault != nullptr && fault->memory == MemoryKind::Local &&
                       known.kind() == FindingKind::OutOfBounds && known.direction() == finding.direction();
            });
        if (finding.severity() == Severity::Error) outcome.untimed = UntimedReason::HasErrors;
        if (has_trait(finding.kind(), LeavesResultToChance) && !outcome.untimed)
            outcome.untimed = UntimedReason::Unpredictable;
        findings.push_back(std::move(finding));
    }
    std::ranges::stable_sort(findings, {}, &Finding::severity);
}

}  // namespace gridlens
