#include "ui/files/report.h"

#include <QCoreApplication>
#include <QStringList>

#include "ui/wording/errors.h"
#include "ui/wording/findings.h"
#include "ui/wording/quantities.h"
#include "ui/wording/timing.h"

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

QStringList describe_element(const Trace& trace, ElementRef element) {
    const QString name = element_name(trace.buffers[element.buffer].buffer.name, element.index);
    if (trace.watched.empty()) return {TextReport::tr("No thread touched %1.").arg(name)};
    QStringList lines;
    for (const ElementAccess& access : trace.watched) {
        const QString pattern = access.direction == Direction::Reads ? TextReport::tr("%1 read by %2, at line %3")
                                                                     : TextReport::tr("%1 written by %2, at line %3");
        lines << pattern.arg(name, thread_name(trace.launch, access.thread), QString::number(access.where.line));
    }
    return lines;
}

QStringList describe_timing(const Timing& timing) {
    const auto time = [](const Measurement& measured) { return duration(measured.median) + ' ' + spread(measured); };
    return {TextReport::tr("Upload %1, kernel %2, download %3")
                .arg(time(timing.upload.time), time(timing.kernel), time(timing.download.time)),
            describe(timing)};
}

/// In the form that editors and compilers use, so that a terminal can link to the line.
QString describe_finding(const Report& report, const Finding& finding) {
    const SourceLine where = finding.where();
    const std::string place =
        where.line != 0 ? where.file + ':' + std::to_string(where.line) : report.outcome.scenario.source.name;
    const QString severity =
        finding.severity() == Severity::Error ? TextReport::tr("error") : TextReport::tr("warning");
    QString message = describe(finding, report.outcome.scenario.launch);
    if (report.rests_on_guess(finding)) message += ' ' + TextReport::tr("This rests on a guessed size.");
    return QStringLiteral("%1: %2: %3 [%4]")
        .arg(text(place), severity, message, text(std::string(name_of(finding.kind()))));
}

}  // namespace

bool Report::rests_on_guess(const Finding& finding) const {
    if (finding.kind() != FindingKind::OutOfBounds && finding.kind() != FindingKind::Gap) return false;
    return guesses.sizes || guesses.grid || guesses.arguments.contains(finding.buffer());
}

QStringList Report::notes() const {
    QStringList notes;
    if (outcome.untimed == Untimed::TooManyRegisters) notes << describe(*outcome.untimed);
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
    if (report.guesses.any()) lines << describe(report.guesses, outcome.scenario);
    if (outcome.trace) {
        lines << describe_trace(*outcome.trace);
        if (report.element) lines << describe_element(*outcome.trace, *report.element);
        const QString printed = text(outcome.trace->printed_text());
        if (!printed.isEmpty())
            lines << TextReport::tr("Printed:") << (printed.endsWith('\n') ? printed.chopped(1) : printed);
    }
    if (report.timing) lines << describe_timing(*report.timing);
    lines << report.notes();
    for (const Finding& finding : outcome.findings) lines << describe_finding(report, finding);
    if (outcome.findings.empty()) lines << TextReport::tr("No findings.");
    return lines.join('\n') + '\n';
}

}  // namespace gridlens::files
