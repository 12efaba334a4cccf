#include "ui/reports/report.h"

#include <QCoreApplication>
#include <QStringList>
#include <algorithm>

#include "gpu/lower/compiled_kernel.h"
#include "gpu/replay/arithmetic.h"
#include "gpu/source/formula.h"
#include "ui/reports/steps_report.h"
#include "ui/wording/causes.h"
#include "ui/wording/costs.h"
#include "ui/wording/errors.h"
#include "ui/wording/findings.h"
#include "ui/wording/program.h"
#include "ui/wording/quantities.h"
#include "ui/wording/steps.h"
#include "ui/wording/timing.h"
#include "ui/wording/whole_file.h"

namespace gridlens::reports {
namespace {

using namespace wording;

struct TextReport {
    Q_DECLARE_TR_FUNCTIONS(TextReport)
};

QStringList describe_trace(const Trace& trace) {
    QStringList lines{TextReport::tr("%1, %2 idle").arg(threads(trace.launch.threads()), number(trace.idle_threads))};
    // The heap's counts would include its own bookkeeping.
    std::vector<BufferTrace> buffers = trace.buffers;
    std::erase_if(buffers, [](const BufferTrace& each) { return each.buffer.name == heap_buffer; });
    for (const BufferTrace& traced : buffers)
        lines << TextReport::tr("  %1: %2, %3 read, %4 written")
                     .arg(as_written(text(traced.buffer.name)), elements(traced.buffer.shape.count()),
                          number(traced.reads.touched.count), number(traced.writes.touched.count));
    for (const BufferTrace& traced : buffers)
        if (traced.writes.shared.count != 0) lines << describe_writes(traced);
    return lines;
}

QStringList describe_element(const Report& report) {
    const Trace& trace = *report.outcome.trace;
    const QString name = element_name(trace.buffers[report.element->buffer].buffer.name, report.element->index);
    if (trace.watched.empty()) return {TextReport::tr("No thread read or wrote %1.").arg(name)};
    QStringList lines;
    for (const ElementAccess& access : trace.watched) {
        const QString pattern = access.direction == Direction::Reads ? TextReport::tr("%1 read by %2, at line %3")
                                                                     : TextReport::tr("%1 written by %2, at line %3");
        lines << pattern.arg(name, thread_name(trace.launch, access.thread), QString::number(access.where.line));
        if (const replay::AccessStep* step = report.step_of(access))
            for (const replay::WorkedExpression& working :
                 replay::Arithmetic(report.outcome.scenario, access.thread).of(*step))
                lines << text("  " + working.text());
    }
    return lines << describe_flow(report.inputs, report.uses, *report.element, trace);
}

QStringList describe_timing(const Timing& timing) {
    const auto time = [](const Measurement& measured) { return duration(measured.median) + ' ' + spread(measured); };
    return {TextReport::tr("Upload %1, kernel %2, download %3")
                .arg(time(timing.upload.time), time(timing.kernel), time(timing.download.time)),
            describe(timing)};
}

QStringList describe_profile(const Profile& profile) {
    QStringList lines = profile.traffic ? describe(*profile.traffic) : QStringList();
    if (profile.occupancy)
        lines << TextReport::tr("Occupancy %1 on compute capability %2, with %3 registers per thread")
                     .arg(percent(profile.occupancy->share()), text(format_architecture(profile.target.architecture)),
                          number(profile.resources->registers));
    return lines;
}

QString describe_finding(const Outcome& outcome, const Finding& finding, const SourceLine& launched_at) {
    QString message = describe(finding, outcome.scenario.launch);
    if (outcome.rests_on_guess(finding))
        message += ' ' + TextReport::tr("This finding depends on a size that gridlens guessed.");
    return as_diagnostic(outcome.scenario.source.name, finding.where().line != 0 ? finding.where() : launched_at,
                         finding.severity(), message, name_of(finding.kind()));
}

QStringList describe_findings(const Outcome& outcome, const std::vector<Cause>& causes,
                              const SourceLine& launched_at = {}) {
    const std::optional<std::size_t> first = first_to_fix(outcome.findings, causes);
    if (!first) return {};
    const auto describe_one = [&](std::size_t index) {
        return describe_finding(outcome, outcome.findings[index], launched_at);
    };
    const auto describe_causes = [&](bool of_first) {
        QStringList lines;
        for (const Cause& cause : causes) {
            if ((std::ranges::count(cause.findings, *first) != 0) != of_first) continue;
            lines << TextReport::tr("Cause: %1").arg(describe(cause, outcome.scenario));
            if (cause.remedy) lines << TextReport::tr("Checked fix: %1").arg(describe_remedy(cause, outcome.scenario));
        }
        return lines;
    };
    QStringList lines = QStringList{describe_one(*first)} + describe_causes(true);
    const std::vector<std::size_t> consequences = consequences_of(*first, causes);
    if (!consequences.empty()) lines << TextReport::tr("With the same cause:");
    for (const std::size_t index : consequences) lines << describe_one(index);
    if (!consequences.empty() && consequences.size() + 1 < outcome.findings.size())
        lines << TextReport::tr("Other findings:");
    for (std::size_t index = 0; index < outcome.findings.size(); ++index)
        if (index != first && std::ranges::count(consequences, index) == 0) lines << describe_one(index);
    return lines << describe_causes(false);
}

}  // namespace

QString as_diagnostic(const std::string& file, const SourceLine& where, Severity severity, const QString& message,
                      std::string_view kind) {
    const std::string place = where.line != 0 ? where.file + ':' + std::to_string(where.line) : file;
    const QString weight = severity == Severity::Error     ? TextReport::tr("error")
                           : severity == Severity::Warning ? TextReport::tr("warning")
                                                           : TextReport::tr("hint");
    return QStringLiteral("%1: %2: %3 [%4]").arg(text(place), weight, message, text(std::string(kind)));
}

QStringList Report::notes() const {
    QStringList notes = describe_pointers(outcome.scenario, outcome.signature);
    if (const QString host = describe_host_lines(outcome.scenario, outcome.signature); !host.isEmpty()) notes << host;
    if (const std::optional<Error> error = host_error(outcome))
        notes << describe_host_error(*error, outcome.scenario.source);
    notes << describe_narrowed_data(outcome.scenario, outcome.signature);
    if (const QString undecoded = describe_undecoded(outcome.scenario.source); !undecoded.isEmpty())
        notes << undecoded + ' ' +
                     TextReport::tr("To read it correctly, name its encoding, for example with --encoding GB18030.");
    if (const QString missing = describe_missing_includes(outcome.scenario.source); !missing.isEmpty())
        notes << missing;
    if (const std::optional<source::Formula> formula = source::read_formula(outcome.scenario.source)) {
        notes << TextReport::tr("The formula is wrapped in a kernel that ends with: %1")
                     .arg(text(formula->tail).section('\n', 0, 0).trimmed());
        if (formula->forms.size() > 1)
            notes << TextReport::tr("This is form %1 of %2; choose another with --form.")
                         .arg(outcome.scenario.source.formula.form + 1)
                         .arg(formula->forms.size());
    }
    if (element && outcome.trace && std::ranges::any_of(outcome.trace->watched, [&](const ElementAccess& access) {
            return step_of(access) == nullptr;
        }))
        notes << (histories.size() == most_replayed_threads
                      ? TextReport::tr("The values of variables are shown for only %1 threads.")
                            .arg(most_replayed_threads)
                      : TextReport::tr("Some accesses are shown without variables, because the replay of the debug "
                                       "build (-G) did not reach them."));
    if (outcome.untimed == UntimedReason::TooManyRegisters || outcome.untimed == UntimedReason::OtherArchitecture)
        notes << describe(*outcome.untimed);
    if (outcome.corners)
        notes << TextReport::tr("Only bounds were checked, in the corner blocks (%1 of %2), and every load gave 0.")
                     .arg(number(outcome.corners->blocks), unsigned_number(outcome.scenario.launch.grid.count()));
    if (outcome.corners && !outcome.corners->is_complete)
        notes << TextReport::tr("A corner block ran too long and was stopped, so its later accesses were not checked.");
    if (assumption) notes << describe(*assumption);
    if (steps && steps->ending != steps::BlockRun::Complete) notes << describe_ending(*steps);
    if (steps && std::ranges::count(outcome.findings, FindingKind::Race, &Finding::kind) != 0)
        notes << TextReport::tr("This launch has a race, so the steps show only one of the orders that it can take.");
    if (outcome.debug_build_skipped)
        notes << TextReport::tr("Only the optimised build was traced. %1").arg(describe(*outcome.debug_build_skipped));
    if (outcome.trace && outcome.kernel->optimised->launches_kernels && !outcome.scenario.recorded)
        notes << TextReport::tr(
            "The kernels that this one launches were not run. “gridlens record” runs them, with the whole program.");
    if (outcome.trace && outcome.trace->blocks_with_order_checked)
        notes << TextReport::tr(
                     "This kernel has a cuda::barrier, or a barrier for part of a block. Races were therefore checked "
                     "in full in only %1 of its %2 blocks.")
                     .arg(number(*outcome.trace->blocks_with_order_checked),
                          unsigned_number(outcome.scenario.launch.grid.count()));
    if (outcome.trace && outcome.trace->sampled_blocks)
        notes << TextReport::tr(
                     "This launch is very long. Bounds were checked in all %2 blocks, but the other checks and the "
                     "counts "
                     "cover only %1 of them, at the two ends of the grid.")
                     .arg(number(*outcome.trace->sampled_blocks),
                          unsigned_number(outcome.scenario.launch.grid.count()));
    if (outcome.trace && outcome.trace->printed_too_much)
        notes << TextReport::tr("The kernel printed more than %1, so some lines are missing.")
                     .arg(bytes(rules::max_print_bytes));
    if (outcome.trace && outcome.trace->watched_too_many)
        notes << TextReport::tr("Only %1 accesses of the element are listed.").arg(number(rules::max_watch_records));
    return notes;
}

QString to_text(const Report& report) {
    const Outcome& outcome = report.outcome;
    const Launch& launch = outcome.scenario.launch;
    const QString pattern = outcome.engine == EngineKind::Gpu
                                ? TextReport::tr("%1, grid %2, block %3, on the GPU engine")
                                : TextReport::tr("%1, grid %2, block %3, on the CPU engine");
    QStringList lines{
        pattern.arg(text(outcome.kernel_name), text(to_string(launch.grid)), text(to_string(launch.block)))};
    if (outcome.scenario.guesses.any()) lines << describe_guesses(outcome.scenario);
    if (outcome.trace) {
        lines << describe_trace(*outcome.trace) << describe_profile(report.profile);
        if (report.element) lines << describe_element(report);
        if (report.steps) lines << describe_steps(*report.steps);
        const QString printed = text(outcome.trace->printed_text());
        // For a recorded program, the kernel's output is already part of the program's own output.
        if (!printed.isEmpty() && report.launched_at.line == 0)
            lines << TextReport::tr("Printed:") << (printed.endsWith('\n') ? printed.chopped(1) : printed);
    }
    if (outcome.trace) lines << describe_logged_blocks(outcome.logged_blocks, launch);
    if (report.timing) lines << describe_timing(*report.timing);
    lines << report.notes();
    lines << describe_findings(outcome, report.causes, report.launched_at);
    if (outcome.findings.empty()) lines << TextReport::tr("No findings.");
    for (const Hint& hint : report.profile.hints)
        lines << as_diagnostic(outcome.scenario.source.name, hint.access.where, Severity::Hint, describe(hint, launch),
                               name_of(hint.kind));
    for (const Difference& difference : report.differences) lines << describe(difference, outcome);
    if (report.awkward) lines << describe(*report.awkward, outcome);
    if (report.awkward && report.awkward->smallest_failure)
        lines << describe_findings(*report.awkward->smallest_failure, report.awkward_causes);
    return lines.join('\n') + '\n';
}

}  // namespace gridlens::reports
