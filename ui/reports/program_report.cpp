#include "ui/reports/program_report.h"

#include <QCoreApplication>
#include <algorithm>

#include "ui/reports/report_json.h"
#include "ui/wording/errors.h"
#include "ui/wording/program.h"
#include "ui/wording/quantities.h"

namespace gridlens::reports {
namespace {

using record::RuntimeCall;
using record::Transcript;

struct ProgramReport {
    Q_DECLARE_TR_FUNCTIONS(ProgramReport)
};

Report as_report(const RuntimeCall& step) {
    const record::LaunchReport& launch = *step.report;
    return {{.outcome = launch.outcome, .profile = launch.profile, .causes = launch.causes}, step.where};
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
        if (finding.cause) json["cause"] = cause_json(*finding.cause, {});
        findings.push_back(std::move(json));
    }
    return findings;
}

ReportJson first_to_fix_json(const Transcript& transcript) {
    const auto first = transcript.first_to_fix();
    if (const auto* finding = std::get_if<const record::HostFinding*>(&first))
        return findings_json(transcript)[*finding - transcript.findings.data()];
    if (const auto* launch = std::get_if<const RuntimeCall*>(&first))
        return report_json(as_report(**launch))["fix_first"];
    return nullptr;
}

/// Names the finding to fix first, if there are findings in several places.
QStringList describe_first_to_fix(const Transcript& transcript, std::size_t faulty_launches) {
    const auto first = transcript.first_to_fix();
    if (faulty_launches + transcript.findings.size() < 2) return {};
    const auto* finding = std::get_if<const record::HostFinding*>(&first);
    const SourceLine& where = finding != nullptr ? (*finding)->where : std::get<const RuntimeCall*>(first)->where;
    if (where.line == 0) return {};
    return {ProgramReport::tr("Start with the call at line %1. Later findings may follow from it.")
                .arg(wording::describe_line(transcript, where))};
}

bool is_folded(const RuntimeCall& step) { return step.is_library_launch() && step.report->outcome.findings.empty(); }

/// The first launch of each group of similar launches, and how many more the group has.
std::vector<std::pair<const RuntimeCall*, std::size_t>> distinct_launches(const Transcript& transcript) {
    std::vector<std::pair<const RuntimeCall*, std::size_t>> distinct;
    std::map<record::SimilarityKey, std::size_t> places;
    for (const RuntimeCall& step : transcript.steps) {
        if (!step.report) continue;
        Outcome outcome = step.report->outcome;
        // All that one line has a library launch is one group, unless there is an error to show.
        if (is_folded(step)) outcome.kernel_name.clear();
        const auto [place, is_new] = places.try_emplace(record::similarity_key(step.where, outcome), distinct.size());
        if (!is_new) {
            ++distinct[place->second].second;
            continue;
        }
        // Repeats are not logged, so they lack the log's findings, and still belong to this group.
        std::erase_if(outcome.findings, [](const Finding& finding) { return finding.is_from_log; });
        places.try_emplace(record::similarity_key(step.where, outcome), distinct.size());
        distinct.emplace_back(&step, 0);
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
                    {"fix_first", first_to_fix_json(transcript)},
                    {"notes", ReportJson::array()}};
    if (transcript.why_ended) json["notes"].push_back(wording::describe(*transcript.why_ended).toStdString());
    for (const QString& note : wording::notes_on(transcript)) json["notes"].push_back(note.toStdString());
    const std::string head = dump(json);
    out << std::string_view(head).substr(0, head.rfind("\n}")) << ",\n  \"launches\": [";
    const char* separator = "\n";
    std::map<std::size_t, std::size_t> launch_numbers;  // By step.
    for (const RuntimeCall& step : transcript.steps) {
        if (!step.report) continue;
        launch_numbers.emplace(&step - transcript.steps.data(), launch_numbers.size());
        ReportJson launch = report_json(as_report(step));
        add_place(launch, step.where);
        if (step.repeats) launch["repeats"] = launch_numbers.at(*step.repeats);
        if (const std::optional<Trace>& trace = step.report->outcome.trace; trace && trace->sampled_blocks)
            launch["sampled_blocks"] = *trace->sampled_blocks;
        if (step.parent) launch["parent"] = launch_numbers.at(*step.parent);
        if (step.is_library_launch()) launch["library"] = true;
        out << std::exchange(separator, ",\n") << "    " << dump(launch, -1);
    }
    out << "\n  ]\n}\n";
}

QString to_text(const Transcript& transcript) {
    QStringList lines;
    std::size_t faulty_launches = 0;
    for (const auto& [step, more] : distinct_launches(transcript)) {
        faulty_launches += step->report->outcome.findings.empty() ? 0 : 1;
        const QString line = wording::describe_line(transcript, step->where);
        if (is_folded(*step)) {
            lines << ProgramReport::tr("Line %1 calls Thrust or CUB, with no errors. Launches: %2.")
                         .arg(line, wording::unsigned_number(more + 1))
                  << QString();
            continue;
        }
        lines << ProgramReport::tr("Line %1 launches %2").arg(line, to_text(as_report(*step)).chopped(1));
        if (more != 0)
            lines << ProgramReport::tr("More launches from this line with the same outcome: %1.")
                         .arg(wording::unsigned_number(more));
        lines << QString();
    }
    lines << wording::describe_ending(transcript) << wording::notes_on(transcript);
    for (const record::HostFinding& finding : transcript.findings)
        lines << as_diagnostic(transcript.project.main_file().name, finding.where, finding.severity(),
                               wording::describe(finding), finding.kind());
    if (transcript.findings.empty()) lines << ProgramReport::tr("No findings in the host code.");
    lines << describe_first_to_fix(transcript, faulty_launches);
    return lines.join('\n') + '\n';
}

}  // namespace gridlens::reports
