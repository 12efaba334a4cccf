#include "ui/reports/report_json.h"

#include <QStringList>
#include <cmath>

#include "gpu/replay/arithmetic.h"
#include "ui/reports/steps_report.h"
#include "ui/wording/causes.h"
#include "ui/wording/costs.h"
#include "ui/wording/findings.h"

namespace gridlens::reports {
namespace {

ReportJson thread_json(ThreadId id) { return {{"block", triple(id.block)}, {"thread", triple(id.thread)}}; }

ReportJson thread_json(const Launch& launch, ThreadNumber thread) { return thread_json(launch.id_of(thread)); }

ReportJson buffers_json(const Outcome& outcome) {
    ReportJson buffers = ReportJson::object();
    const BufferTrace not_run;
    for (std::size_t index = 0; index < outcome.arguments.buffers.size(); ++index) {
        const Buffer& buffer = outcome.arguments.buffers[index];
        const BufferTrace& traced = outcome.trace ? outcome.trace->buffers[index] : not_run;
        buffers[buffer.name] = {{"type", buffer.type.name},
                                {"shape", triple(buffer.shape)},
                                {"elements", buffer.shape.count()},
                                {"read", traced.reads.touched.count},
                                {"written", traced.writes.touched.count},
                                {"multi_writer", traced.writes.shared.count},
                                {"out_of_bounds_readers", traced.reads.out_of_bounds_threads},
                                {"out_of_bounds_writers", traced.writes.out_of_bounds_threads}};
    }
    return buffers;
}

ReportJson finding_json(const Outcome& outcome, const Finding& finding) {
    const Launch& launch = outcome.scenario.launch;
    ReportJson json{{"kind", name_of(finding.kind())},
                    {"severity", name_of(finding.severity())},
                    {"message", wording::describe(finding, launch).toStdString()}};
    if (!finding.buffer().empty()) json["buffer"] = finding.buffer();
    if (const SourceLine where = finding.where(); where.line != 0)
        json.update({{"file", where.file}, {"line", where.line}});
    if (const auto count = finding.count()) json["count"] = *count;
    const FindingExample example = finding.example();
    if (example.thread) json["example"] = thread_json(launch, *example.thread);
    if (const auto* corner = std::get_if<replay::CornerFault>(&finding.detail))
        json["example"] = thread_json(corner->thread);
    if (example.index) json["example"]["index"] = *example.index;
    if (const auto* race = std::get_if<Race>(&finding.detail); race != nullptr && race->second) {
        json["other"] = thread_json(launch, race->second->thread);
        json["other"].update({{"line", race->second->where.line}, {"writes", race->second->writes}});
    }
    json["guessed"] = outcome.rests_on_guess(finding);
    return json;
}

ReportJson findings_json(const Outcome& outcome, const std::vector<Cause>& causes) {
    ReportJson findings = ReportJson::array();
    for (const Finding& finding : outcome.findings) findings.push_back(finding_json(outcome, finding));
    for (const Cause& cause : causes) {
        const ReportJson json = cause_json(cause, outcome.scenario);
        for (const std::size_t index : cause.findings) findings[index]["cause"] = json;
    }
    return findings;
}

ReportJson hint_json(const Launch& launch, const Hint& hint) {
    ReportJson json{{"kind", name_of(hint.kind)},
                    {"severity", name_of(Severity::Hint)},
                    {"message", wording::describe(hint, launch).toStdString()}};
    if (!hint.access.name.empty()) json["buffer"] = hint.access.name;
    if (hint.access.where.line != 0) json.update({{"file", hint.access.where.file}, {"line", hint.access.where.line}});
    json.update({{"count", hint.count}, {"guessed", false}});
    return json;
}

ReportJson resources_json(const std::optional<KernelResources>& resources) {
    if (!resources) return nullptr;
    return {{"registers", resources->registers},
            {"stack_bytes", resources->stack_bytes},
            {"spill_store_bytes", resources->spill_store_bytes},
            {"spill_load_bytes", resources->spill_load_bytes},
            {"static_shared_bytes", resources->shared_bytes}};
}

ReportJson variables_json(const replay::Variables& variables) {
    ReportJson json = ReportJson::object();
    for (const auto& variable : variables) {
        const std::int64_t whole = source::to_integer(variable->value);
        // JSON has no infinity and no NaN.
        if (const auto* real = std::get_if<double>(&variable->value); real == nullptr || std::isfinite(*real))
            json[variable->name] = real != nullptr         ? ReportJson(*real)
                                   : variable->is_unsigned ? ReportJson(static_cast<std::uint64_t>(whole))
                                                           : ReportJson(whole);
    }
    return json;
}

ReportJson inputs_json(const std::optional<replay::ElementSet>& inputs, const Outcome& outcome) {
    if (!inputs) return nullptr;
    ReportJson json = ReportJson::object();
    for (const auto& [buffer, indices] : *inputs) json[outcome.arguments.buffers[buffer].name] = indices;
    return json;
}

ReportJson comparison_json(const Report& report) {
    const Outcome& outcome = report.outcome;
    ReportJson json{{"reference", outcome.scenario.reference->name},
                    {"tolerance", outcome.scenario.reference->tolerance},
                    {"buffers", ReportJson::object()}};
    for (const Difference& difference : report.differences) {
        ReportJson& entry = json["buffers"][outcome.arguments.buffers[difference.buffer].name];
        entry = {{"differing", difference.differing.touched.count},
                 {"largest", difference.largest},
                 {"message", wording::describe(difference, outcome).toStdString()}};
        if (difference.first_writers)
            entry["example"] = thread_json(outcome.scenario.launch, difference.first_writers->lowest);
        if (difference.differing.touched.count == 0) continue;
        entry["pattern"] = wording::name_of(difference.pattern);
        entry["example"]["index"] = difference.differing.touched.first;
        entry["example"]["depends_on"] = inputs_json(difference.first_inputs, outcome);
    }
    return json;
}

ReportJson awkward_json(const Report& report) {
    ReportJson json{{"tried", report.awkward->tried}, {"smallest_failure", nullptr}};
    if (const std::optional<Outcome>& failure = report.awkward->smallest_failure)
        json["smallest_failure"] = {{"scalars", failure->scenario.scalars},
                                    {"grid", triple(failure->scenario.launch.grid)},
                                    {"block", triple(failure->scenario.launch.block)},
                                    {"findings", findings_json(*failure, report.awkward_causes)}};
    return json;
}

ReportJson element_json(const Report& report) {
    const Outcome& outcome = report.outcome;
    const ElementRef element = *report.element;
    ReportJson json{{"buffer", outcome.arguments.buffers[element.buffer].name},
                    {"index", element.index},
                    {"writers", ReportJson::array()},
                    {"readers", ReportJson::array()}};
    if (!outcome.trace) return json;
    const BufferTrace& traced = outcome.trace->buffers[element.buffer];
    const DataType& type = traced.buffer.type;
    json["value"] = value_json(type, traced.after->read_values<std::byte>(element.index * type.bytes, type.bytes));
    json["depends_on"] = inputs_json(report.inputs, outcome);
    json["feeds"] = inputs_json(report.uses, outcome);
    for (const ElementAccess& access : outcome.trace->watched) {
        ReportJson entry = thread_json(outcome.scenario.launch, access.thread);
        entry["line"] = access.where.line;
        entry["variables"] = nullptr;
        if (const replay::AccessStep* step = report.step_of(access)) {
            entry["variables"] = variables_json(step->variables);
            for (const replay::WorkedExpression& working :
                 replay::Arithmetic(outcome.scenario, access.thread).of(*step))
                entry["arithmetic"].push_back(working.text());
        }
        json[access.direction == Direction::Reads ? "readers" : "writers"].push_back(std::move(entry));
    }
    return json;
}

ReportJson timing_json(const std::optional<Timing>& timing) {
    if (!timing) return nullptr;
    const auto quartiles = [](const Measurement& measured) { return ReportJson::array({measured.low, measured.high}); };
    return {{"upload_us", timing->upload.time.median},
            {"kernel_us", timing->kernel.median},
            {"download_us", timing->download.time.median},
            {"upload_quartiles_us", quartiles(timing->upload.time)},
            {"kernel_quartiles_us", quartiles(timing->kernel)},
            {"download_quartiles_us", quartiles(timing->download.time)},
            {"upload_bytes", timing->upload.bytes},
            {"download_bytes", timing->download.bytes},
            {"host_memory", timing->memory == HostMemory::Pinned ? "pinned" : "pageable"}};
}

}  // namespace

ReportJson report_json(const Report& report) {
    const Outcome& outcome = report.outcome;
    const Launch& launch = outcome.scenario.launch;
    const std::optional<Trace>& trace = outcome.trace;
    const bool has_run = trace || outcome.corners;
    const Guesses& guesses = outcome.scenario.guesses;
    ReportJson json{
        {"format", report_format},
        {"engine", outcome.engine == EngineKind::Gpu ? "gpu" : "cpu"},
        {"kernel", outcome.kernel_name},
        {"grid", triple(launch.grid)},
        {"block", triple(launch.block)},
        {"shared", launch.shared_bytes},
        {"guessed",
         {{"grid", guesses.grid},
          {"block", guesses.block},
          {"arguments", guesses.arguments},
          {"shared", guesses.shared},
          {"template_arguments", guesses.template_arguments}}},
        {"scalars", outcome.scenario.scalars},
        {"threads", {{"launched", has_run ? launch.threads() : 0}, {"idle", trace ? trace->idle_threads : 0}}},
        {"buffers", buffers_json(outcome)},
        {"findings", findings_json(outcome, report.causes)},
        {"replay",
         {{"blocks", outcome.corners ? outcome.corners->blocks : outcome.logged_blocks},
          {"of", has_run ? launch.grid.count() : 0}}},
        {"traffic", traffic_json(ShapeResult::of(outcome, report.profile))},
        {"resources", resources_json(report.profile.resources)},
        {"occupancy", occupancy_json(report.profile.occupancy)},
        {"printed", trace ? trace->printed_text() : ""},
        {"timing", timing_json(report.timing)},
        {"notes", ReportJson::array()}};
    const std::optional<std::size_t> first = first_to_fix(outcome.findings, report.causes);
    json["fix_first"] = first ? ReportJson(json["findings"][*first]) : ReportJson();
    for (const Hint& hint : report.profile.hints) json["findings"].push_back(hint_json(launch, hint));
    for (const QString& note : report.notes()) json["notes"].push_back(note.toStdString());
    if (report.element) json["element"] = element_json(report);
    if (report.steps) json["steps"] = steps_json(*report.steps);
    if (outcome.scenario.reference) json["comparison"] = comparison_json(report);
    if (report.awkward) json["awkward"] = awkward_json(report);
    return json;
}

ReportJson cause_json(const Cause& cause, const Scenario& scenario) {
    ReportJson json{{"kind", wording::name_of(cause.kind)},
                    {"message", wording::describe(cause, scenario).toStdString()}};
    if (cause.line != 0) json["line"] = cause.line;
    if (cause.remedy) json["fix"] = wording::describe_remedy(cause, scenario).toStdString();
    return json;
}

std::string dump(const ReportJson& json, int indent) {
    // A kernel can print any bytes at all.
    return json.dump(indent, ' ', false, ReportJson::error_handler_t::replace);
}

std::string to_json(const Report& report) { return dump(report_json(report)) + '\n'; }

}  // namespace gridlens::reports
