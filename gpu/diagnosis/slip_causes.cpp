// Looks for a change of one token that removes all findings. The other rules say what kind of mistake was made; this
// one finds the line, which is often far from the faulty access.
#include <algorithm>
#include <condition_variable>
#include <numeric>
#include <thread>

#include "gpu/diagnosis/investigation.h"
#include "gpu/diagnosis/source_clues.h"
#include "gpu/run/runner.h"
#include "gpu/run/value_check.h"
#include "gpu/source/host_lines.h"

namespace gridlens {
namespace {

using source::TokenEdit;

/// Whether a cause says only how the index moves, which stays true whichever token is wrong.
bool describes_strides(CauseKind kind) {
    constexpr std::array kinds{CauseKind::RowIsHeight,     CauseKind::RowIsGridWidth, CauseKind::WrongRowLength,
                               CauseKind::IgnoresThread,   CauseKind::IgnoresBlock,   CauseKind::BlocksOverlap,
                               CauseKind::BlocksLeaveGaps, CauseKind::LoopStride,     CauseKind::IgnoresChannels};
    return std::ranges::count(kinds, kind) != 0;
}

/// An index with a shorter row stays in bounds and is no longer seen to wrap, but it is no better for that.
bool scrambles_rows(const TokenEdit& edit, const Outcome& outcome) {
    const std::optional<std::uint32_t> size = outcome.scenario.size_argument(edit.right);
    if (edit.kind != TokenEdit::InIndex || !size) return false;
    bool has_rows = false;
    for (const Buffer& buffer : outcome.arguments.buffers) {
        has_rows |= buffer.shape.rank() > 1;
        for (int axis = 0; axis + 1 < buffer.shape.rank(); ++axis)
            if (buffer.shape[axis] % *size == 0 && buffer.shape[axis] / *size <= 4) return false;
    }
    return has_rows;
}

/// Where a barrier or a guard is missing, an edit of the index might only remove the access that needed it.
bool is_worth_trying(const TokenEdit& edit, const Outcome& outcome, const std::vector<Cause>& causes) {
    const Finding& first = outcome.findings.front();
    if (std::holds_alternative<UnsetVariable>(first.detail) || scrambles_rows(edit, outcome)) return false;
    // A row of the wrong length stays wrong, whichever threads a guard lets through.
    constexpr std::array about_rows{CauseKind::RowIsHeight, CauseKind::RowIsGridWidth, CauseKind::WrongRowLength};
    if (edit.kind == TokenEdit::InCondition && !causes.empty() &&
        std::ranges::count(about_rows, causes.front().kind) != 0)
        return false;
    // A narrower window reads nothing that is out of bounds, but is another filter.
    if (edit.wrong == "<=" && ends_window(outcome.scenario.source.text, edit.offset)) return false;
    // The log knows a row or a subscript by its form, which another name or a product would hide.
    if (first.is_from_log && first.kind() != FindingKind::UnusedInput && edit.kind == TokenEdit::InIndex &&
        edit.right != "+" && edit.right != "-")
        return false;
    const auto* unused = std::get_if<UnusedInput>(&first.detail);
    if (edit.kind == TokenEdit::InConstant)
        return unused != nullptr && (unused->kind == UnusedInput::Dropped || unused->kind == UnusedInput::UnreadStart);
    return edit.kind == TokenEdit::MendsGlobalIndex || std::ranges::all_of(causes, [&](const Cause& cause) {
               const bool is_about_guard = cause.kind == CauseKind::MissingGuard ||
                                           cause.kind == CauseKind::GuardsSwapped ||
                                           cause.kind == CauseKind::FlatGuard || cause.kind == CauseKind::Neighbour;
               return describes_strides(cause.kind) || (is_about_guard && edit.kind == TokenEdit::InCondition);
           });
}

/// Doing less is no correction, so every buffer must be read and written at least as widely as before.
bool mends_all(const Investigation& investigation, const Scenario& changed) {
    RunOptions options;
    // An edit can make a loop endless.
    options.on_cpu = true;
    options.trace = {.max_steps = 1 << 16, .stall_limit = std::chrono::milliseconds(500)};
    try {
        Outcome outcome = investigation.runner.run(changed, options, investigation.stop);
        if (!outcome.findings.empty()) return false;
        const auto does_as_much = [](const BufferTrace& now, const BufferTrace& before) {
            return now.reads.touched.count >= before.reads.touched.count &&
                   now.writes.touched.count >= before.writes.touched.count;
        };
        if (!std::ranges::equal(outcome.trace->buffers, investigation.outcome.trace->buffers, does_as_much))
            return false;
        check_values(outcome, options.trace, investigation.stop);
        return outcome.findings.empty();
    } catch (const Error&) {
        return false;
    }
}

source::SlipContext context_of(const Outcome& outcome) {
    const Scenario& scenario = outcome.scenario;
    source::SlipContext context{scenario.kernel, scenario.launch.block, {}, source::read_constants(scenario.source)};
    for (const Parameter& parameter : outcome.signature) {
        if (!parameter.is_integer()) continue;
        context.sizes.push_back(parameter.name);
        context.constants[parameter.name] = scenario.size_argument(parameter.name).value_or(0);
    }
    return context;
}

Scenario with_edit(Scenario scenario, const TokenEdit& edit) {
    scenario.source.text = edit.applied_to(scenario.source.text);
    return scenario;
}

/// Gives up at `deadline`. A launch that took a moment on the card can take minutes on the CPU engine.
bool mends_all_by(std::chrono::steady_clock::time_point deadline, Investigation investigation,
                  const Scenario& changed) {
    const std::stop_token outer = investigation.stop;
    std::stop_source own;
    investigation.stop = own.get_token();
    const std::stop_callback on_outer_stop(outer, [&] { own.request_stop(); });
    const std::jthread alarm([&](const std::stop_token& is_done) {
        std::mutex mutex;
        std::unique_lock lock(mutex);
        std::condition_variable_any().wait_until(lock, is_done, deadline, [] { return false; });
        own.request_stop();
    });
    try {
        return mends_all(investigation, changed);
    } catch (const Cancelled&) {
        throw_if_stopped(outer);
        return false;
    }
}

/// Nothing if edits of two different lines would each do, since one of them is then not what was meant.
std::optional<TokenEdit> find_mending_edit(const Investigation& investigation, const std::vector<Cause>& causes) {
    // Each attempt is a compile and a run. None starts after this time, and the last may take as long again.
    constexpr std::chrono::seconds time_limit(3);
    const auto deadline = std::chrono::steady_clock::now() + time_limit;
    const Outcome& outcome = investigation.outcome;
    std::optional<TokenEdit> found;
    for (const TokenEdit& edit : source::list_token_edits(outcome.scenario.source.text, context_of(outcome))) {
        if (std::chrono::steady_clock::now() > deadline) break;
        if ((found && found->line == edit.line) || !is_worth_trying(edit, outcome, causes) ||
            !mends_all_by(deadline + time_limit, investigation, with_edit(outcome.scenario, edit)))
            continue;
        if (found) return std::nullopt;
        found = edit;
        // These two have a second piece of evidence: the form of the index, or the step from row to row.
        if (edit.kind == TokenEdit::MendsGlobalIndex ||
            (!causes.empty() && causes.front().kind == CauseKind::RowIsHeight))
            break;
    }
    return found;
}

}  // namespace

void find_slip(const Investigation& investigation, std::vector<Cause>& causes) {
    const Outcome& outcome = investigation.outcome;
    const auto can_be_checked = [](const Finding& each) {
        return has_trait(each.kind(), FailsAwkwardSize) && !each.only_in_debug_build;
    };
    if (outcome.findings.empty() || !outcome.trace || !can_be_checked(outcome.findings.front()) ||
        std::ranges::any_of(causes, [](const Cause& cause) { return cause.remedy.has_value(); }))
        return;
    const std::optional<TokenEdit> edit = find_mending_edit(investigation, causes);
    if (!edit) return;
    Cause cause =
        !causes.empty() && describes_strides(causes.front().kind) ? causes.front() : Cause{CauseKind::OneWrongToken};
    cause.line = edit->line;
    cause.edit = edit;
    cause.remedy = with_edit(outcome.scenario, *edit);
    cause.findings.resize(outcome.findings.size());
    std::iota(cause.findings.begin(), cause.findings.end(), 0);
    causes = {std::move(cause)};
}

}  // namespace gridlens
