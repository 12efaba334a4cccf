#include "ui/files/report.h"

#include <QCoreApplication>
#include <QStringList>
#include <algorithm>

#include "gpu/replay/arithmetic.h"
#include "gpu/run/runner.h"
#include "gpu/source/formula.h"
#include "ui/wording/causes.h"
#include "ui/wording/costs.h"
#include "ui/wording/errors.h"
#include "ui/wording/findings.h"
#include "ui/wording/program.h"
#include "ui/wording/quantities.h"
#include "ui/wording/timing.h"
#include "ui/wording/whole_file.h"

namespace gridlens::files {
namespace {

using namespace wording;

struct TextReport {
    Q_DECLARE_TR_FUNCTIONS(TextReport)
};

QStringList describe_trace(const Trace& trace) {
    QStringList lines{TextReport::tr("%1, %2 idle").arg(threads(trace.launch.threads()), number(trace.idle_threads))};
    for (const BufferTrace& traced : trace.buffers)
        lines << TextReport::tr("  %1: %2, %3 read, %4 written")
                     .arg(text(traced.buffer.name), elements(traced.buffer.shape.count()),
                          number(traced.reads.touched.count), number(traced.writes.touched.count));
    for (const BufferTrace& traced : trace.buffers)
        if (traced.writes.shared.count != 0) lines << describe_writes(traced);
    return lines;
}

QStringList describe_element(const Report& report) {
    const Trace& trace = *report.outcome.trace;
    const QString name = element_name(trace.buffers[report.element->buffer].buffer.name, report.element->index);
    if (trace.watched.empty()) return {TextReport::tr("No thread touched %1.").arg(name)};
    QStringList lines;
    for (const ElementAccess& access : trace.watched) {
        const QString pattern = access.direction == Direction::Reads ? TextReport::tr("%1 read by %2, at line %3")
                                                                     : TextReport::tr("%1 written by %2, at line %3");
        lines << pattern.arg(name, thread_name(trace.launch, access.thread), QString::number(access.where.line));
        if (const replay::Step* step = report.step_of(access))
            for (const replay::Working& working : replay::Arithmetic(report.outcome.scenario, access.thread).of(*step))
                lines << text("  " + working.text());
    }
    return lines;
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
        lines << TextReport::tr("Occupancy %1 on compute capability %2, with %3 registers a thread")
                     .arg(percent(profile.occupancy->share()), text(format_architecture(profile.target.architecture)),
                          number(profile.resources->registers));
    return lines;
}

QString describe_finding(const Outcome& outcome, const Finding& finding, const SourceLine& launched_at) {
    QString message = describe(finding, outcome.scenario.launch);
    if (outcome.rests_on_guess(finding)) message += ' ' + TextReport::tr("This rests on a guessed size.");
    return as_diagnostic(outcome.scenario.source.name, finding.where().line != 0 ? finding.where() : launched_at,
                         finding.severity(), message, name_of(finding.kind()));
}

QStringList describe_findings(const Outcome& outcome, const std::vector<Cause>& causes,
                              const SourceLine& launched_at = {}) {
    QStringList lines;
    for (const Finding& finding : outcome.findings) lines << describe_finding(outcome, finding, launched_at);
    for (const Cause& cause : causes) {
        lines << TextReport::tr("Cause: %1").arg(describe(cause, outcome.scenario));
        if (cause.remedy) lines << TextReport::tr("Checked fix: %1").arg(describe_remedy(cause, outcome.scenario));
    }
    return lines;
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

Report Report::of(Runner& runner, const Outcome& outcome, const RunOptions& options) {
    Report report{outcome, options.trace.watch};
    report.profile = runner.profile(outcome, options.trace);
    report.causes = find_causes(runner, outcome, options);
    if (!report.element || !outcome.trace) return report;
    std::vector<ThreadNumber> threads;
    for (const Direction direction : {Direction::Writes, Direction::Reads})
        for (const ElementAccess& access : outcome.trace->watched)
            if (access.direction == direction && threads.size() < most_replayed_threads &&
                std::ranges::count(threads, access.thread) == 0)
                threads.push_back(access.thread);
    const std::pair wanted(outcome.arguments.buffers[report.element->buffer].name, report.element->index);
    report.stories = replay::tell_stories(outcome, threads, wanted, options.trace);
    return report;
}

const replay::Step* Report::step_of(const ElementAccess& access) const {
    const auto story = std::ranges::find(stories, access.thread, &replay::Story::thread);
    if (story == stories.end()) return nullptr;
    return story->find(outcome.arguments.buffers[element->buffer].name, element->index, access.direction,
                       access.where.line);
}

bool Report::fails(bool strict) const {
    const auto is_faulty = [&](const Outcome& each) {
        return has_any(each.findings, Severity::Error) || (strict && has_any(each.findings, Severity::Warning));
    };
    return is_faulty(outcome) || (awkward && awkward->smallest_failure && is_faulty(*awkward->smallest_failure)) ||
           std::ranges::any_of(differences, [](const Difference& each) { return each.differing.touched.count != 0; });
}

QStringList Report::notes() const {
    QStringList notes = describe_pointers(outcome.scenario, outcome.signature);
    if (const QString host = describe_host_lines(outcome.scenario, outcome.signature); !host.isEmpty()) notes << host;
    if (const std::optional<Error> error = host_error(outcome))
        notes << describe_host_error(*error, outcome.scenario.source);
    notes << describe_narrowed_data(outcome.scenario, outcome.signature);
    if (const QString undecoded = describe_undecoded(outcome.scenario.source); !undecoded.isEmpty())
        notes << undecoded + ' ' + TextReport::tr("To read it, name its encoding, as with --encoding GB18030.");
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
        notes << (stories.size() == most_replayed_threads
                      ? TextReport::tr("Variables are given for %1 threads only.").arg(most_replayed_threads)
                      : TextReport::tr(
                            "A replay of the code as written did not reach every access, so some have no variables."));
    if (outcome.untimed == Untimed::TooManyRegisters || outcome.untimed == Untimed::OtherArchitecture)
        notes << describe(*outcome.untimed);
    if (outcome.as_written_skipped)
        notes << TextReport::tr("Only the optimised build was traced. %1").arg(describe(*outcome.as_written_skipped));
    if (outcome.trace && outcome.trace->printed_too_much)
        notes << TextReport::tr("The kernel printed more than %1, so some lines are missing.")
                     .arg(bytes(rules::max_log_bytes));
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
        const QString printed = text(outcome.trace->printed_text());
        // A program prints it by itself.
        if (!printed.isEmpty() && report.launched_at.line == 0)
            lines << TextReport::tr("Printed:") << (printed.endsWith('\n') ? printed.chopped(1) : printed);
    }
    if (report.timing) lines << describe_timing(*report.timing);
    lines << report.notes();
    lines << describe_findings(outcome, report.causes, report.launched_at);
    if (outcome.findings.empty()) lines << TextReport::tr("No findings.");
    for (const Hint& hint : report.profile.hints)
        lines << as_diagnostic(outcome.scenario.source.name, hint.access.where, Severity::Hint, describe(hint, launch),
                               name_of(hint.kind));
    for (const Difference& difference : report.differences) lines << describe(difference, outcome);
    if (report.awkward) lines << describe(*report.awkward);
    if (report.awkward && report.awkward->smallest_failure)
        lines << describe_findings(*report.awkward->smallest_failure, report.awkward_causes);
    return lines.join('\n') + '\n';
}

}  // namespace gridlens::files
