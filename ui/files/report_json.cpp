#include <QStringList>
#include <nlohmann/json.hpp>

#include "ui/files/report.h"
#include "ui/wording/findings.h"

namespace gridlens::files {
namespace {

using Json = nlohmann::ordered_json;

constexpr int report_format = 1;

template <class Triple>
Json triple(const Triple& value) {
    return Json::array({value.x, value.y, value.z});
}

Json thread_json(const Launch& launch, ThreadNumber thread) {
    const ThreadId id = launch.id_of(thread);
    return {{"block", triple(id.block)}, {"thread", triple(id.thread)}};
}

Json buffers_json(const Outcome& outcome) {
    Json buffers = Json::object();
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

Json finding_json(const Report& report, const Finding& finding) {
    const Launch& launch = report.outcome.scenario.launch;
    Json json{{"kind", name_of(finding.kind())},
              {"severity", name_of(finding.severity())},
              {"message", wording::describe(finding, launch).toStdString()}};
    if (!finding.buffer().empty()) json["buffer"] = finding.buffer();
    if (const SourceLine where = finding.where(); where.line != 0)
        json.update({{"file", where.file}, {"line", where.line}});
    if (const auto count = finding.count()) json["count"] = *count;
    const Instance example = finding.example();
    if (example.thread) json["example"] = thread_json(launch, *example.thread);
    if (example.index) json["example"]["index"] = *example.index;
    json["guessed"] = report.rests_on_guess(finding);
    return json;
}

Json element_json(const Outcome& outcome, ElementRef element) {
    Json json{{"buffer", outcome.arguments.buffers[element.buffer].name},
              {"index", element.index},
              {"writers", Json::array()},
              {"readers", Json::array()}};
    if (!outcome.trace) return json;
    for (const ElementAccess& access : outcome.trace->watched) {
        Json entry = thread_json(outcome.scenario.launch, access.thread);
        entry["line"] = access.where.line;
        json[access.direction == Direction::Reads ? "readers" : "writers"].push_back(std::move(entry));
    }
    return json;
}

Json timing_json(const std::optional<Timing>& timing) {
    if (!timing) return nullptr;
    const auto quartiles = [](const Measurement& measured) { return Json::array({measured.low, measured.high}); };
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

std::string to_json(const Report& report) {
    const Outcome& outcome = report.outcome;
    const Launch& launch = outcome.scenario.launch;
    const std::optional<Trace>& trace = outcome.trace;
    Json json{
        {"format", report_format},
        {"engine", outcome.engine == EngineKind::Gpu ? "gpu" : "cpu"},
        {"kernel", outcome.kernel_name},
        {"grid", triple(launch.grid)},
        {"block", triple(launch.block)},
        {"guessed",
         {{"grid", report.guesses.grid}, {"block", report.guesses.block}, {"arguments", report.guesses.arguments}}},
        {"scalars", outcome.scenario.scalars},
        {"threads", {{"launched", trace ? launch.threads() : 0}, {"idle", trace ? trace->idle_threads : 0}}},
        {"buffers", buffers_json(outcome)},
        {"findings", Json::array()},
        {"printed", trace ? trace->printed_text() : ""},
        {"timing", timing_json(report.timing)},
        {"notes", Json::array()}};
    for (const Finding& finding : outcome.findings) json["findings"].push_back(finding_json(report, finding));
    for (const QString& note : report.notes()) json["notes"].push_back(note.toStdString());
    if (report.element) json["element"] = element_json(outcome, *report.element);
    // A kernel can print any bytes at all.
    return json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace gridlens::files
