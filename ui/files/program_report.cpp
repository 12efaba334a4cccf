#include "ui/files/program_report.h"

#include <QCoreApplication>
#include <algorithm>

#include "ui/files/report_json.h"
#include "ui/wording/errors.h"
#include "ui/wording/program.h"
#include "ui/wording/quantities.h"

namespace gridlens::files {
namespace {

using record::Step;
using record::Transcript;

struct ProgramReport {
    Q_DECLARE_TR_FUNCTIONS(ProgramReport)
};

Report as_report(const Step& step) {
    const record::LaunchReport& launch = *step.report;
    return {.outcome = launch.outcome, .causes = launch.causes, .profile = launch.profile, .launched_at = step.where};
}

void add_place(ReportJson& json, const SourceLine& where) {
    if (where.line != 0) json.update({{"file", where.file}, {"line", where.line}});
}

ReportJson findings_json(const Transcript& transcript) {
    ReportJson findings = ReportJson::array();
    for (const record::HostFinding& finding : transcript.findings) {
        ReportJson json{{"kind", finding.kind()},
                        {"severity", name_of(finding.severity())},
                        {"message", wording::describe(finding).toStdString()}};
        const std::string& buffer = finding.parameter.empty() ? finding.operand.name : finding.parameter;
        if (!buffer.empty()) json["buffer"] = buffer;
        add_place(json, finding.where);
        if (finding.other) {
            add_place(json["other"], finding.other->where);
            json["other"]["writes"] = finding.other->writes;
        }
        json.update({{"count", finding.count}, {"guessed", false}});
        findings.push_back(std::move(json));
    }
    return findings;
}

/// The first of each kind of launch, and how many more went like it.
std::vector<std::pair<const Step*, std::size_t>> distinct_launches(const Transcript& transcript) {
    std::vector<std::pair<const Step*, std::size_t>> distinct;
    std::map<record::Likeness, std::size_t> places;
    for (const Step& step : transcript.steps) {
        if (!step.report) continue;
        const auto [place, is_new] =
            places.try_emplace(record::likeness(step.where, step.report->outcome), distinct.size());
        if (is_new)
            distinct.emplace_back(&step, 0);
        else
            ++distinct[place->second].second;
    }
    return distinct;
}

}  // namespace

void write_json(std::ostream& out, const Transcript& transcript) {
    ReportJson json{{"format", report_format},
                    {"engine", transcript.engine == EngineKind::Gpu ? "gpu" : "cpu"},
                    {"exit_code", transcript.exit_code ? ReportJson(*transcript.exit_code) : ReportJson()},
                    {"output", transcript.output},
                    {"error_output", transcript.error_output},
                    {"findings", findings_json(transcript)},
                    {"notes", ReportJson::array()}};
    if (transcript.why_ended) json["notes"].push_back(wording::describe(*transcript.why_ended).toStdString());
    for (const QString& note : wording::notes_on(transcript)) json["notes"].push_back(note.toStdString());
    const std::string head = dump(json);
    out << std::string_view(head).substr(0, head.rfind("\n}")) << ",\n  \"launches\": [";
    const char* separator = "\n";
    for (const Step& step : transcript.steps) {
        if (!step.report) continue;
        ReportJson launch = report_json(as_report(step));
        add_place(launch, step.where);
        out << std::exchange(separator, ",\n") << "    " << dump(launch, -1);
    }
    out << "\n  ]\n}\n";
}

QString to_text(const Transcript& transcript) {
    QStringList lines;
    for (const auto& [step, more] : distinct_launches(transcript)) {
        lines
            << ProgramReport::tr("Line %1 launches %2").arg(step->where.line).arg(to_text(as_report(*step)).chopped(1));
        if (more != 0)
            lines << ProgramReport::tr("%1 more from this line went alike.").arg(wording::unsigned_number(more));
        lines << QString();
    }
    lines << wording::describe_ending(transcript) << wording::notes_on(transcript);
    for (const record::HostFinding& finding : transcript.findings)
        lines << as_diagnostic(transcript.source.name, finding.where, finding.severity(), wording::describe(finding),
                               finding.kind());
    if (transcript.findings.empty()) lines << ProgramReport::tr("No findings on the host side.");
    return lines.join('\n') + '\n';
}

}  // namespace gridlens::files
