#include "ui/files/measurement_file.h"

#include <QDate>
#include <QtEndian>
#include <algorithm>
#include <cmath>

#include "ui/files/stored_json.h"
#include "ui/files/whole_file.h"

namespace gridlens::files {
namespace {

constexpr std::array lane_names{"cpu", "bus", "gpu"};
constexpr std::array phase_names{"allocate", "upload", "launch", "kernel", "wait", "download", "free"};
constexpr std::array memory_names{"pageable", "pinned"};
constexpr std::uint32_t most_sms = 4096;

double rounded(double value) { return std::round(value * 1000) / 1000; }

double read_time(const Json& json) {
    constexpr double longest = 1e12;
    const double value = json.get<double>();
    require(value >= 0 && value < longest, "time");
    return value;
}

template <class Enum, class Names>
Enum read_name(const Json& json, const Names& names) {
    const auto found = std::ranges::find(names, json.get<std::string>());
    require(found != names.end(), "name");
    return static_cast<Enum>(found - names.begin());
}

Json write_measurement(const Measurement& time) {
    return {rounded(time.median), rounded(time.low), rounded(time.high), time.samples};
}

Measurement read_measurement(const Json& json) {
    const Measurement time{read_time(json.at(0)), read_time(json.at(1)), read_time(json.at(2)), json.at(3).get<int>()};
    require(time.low <= time.median && time.median <= time.high && (time.median > 0 || time.samples == 0), "time");
    return time;
}

Measurement read_duration(const Json& json) {
    const Measurement time = read_measurement(json);
    require(time.median > 0, "time");
    return time;
}

Json write_timeline(const Timeline& timeline) {
    Json json = Json::array();
    for (const TimelineSpan& span : timeline)
        json.push_back({lane_names[static_cast<int>(span.lane)], phase_names[static_cast<int>(span.phase)],
                        rounded(span.start), rounded(span.end)});
    return json;
}

Timeline read_timeline(const Json& json) {
    Timeline timeline;
    for (const Json& span : json) {
        timeline.push_back({read_name<TimelineTrack>(span.at(0), lane_names),
                            read_name<TimelinePhase>(span.at(1), phase_names), read_time(span.at(2)),
                            read_time(span.at(3))});
        require(timeline.back().start <= timeline.back().end, "timeline");
    }
    return timeline;
}

/// Writes all SM numbers, then all start times as differences from the previous block, then all durations. Grouping
/// similar numbers like this makes them compress well.
Json write_schedule(const Schedule& schedule) {
    const std::size_t count = schedule.blocks.size();
    std::vector<quint32_le> words(3 * count);
    for (std::size_t index = 0; index < count; ++index) {
        const BlockRun& run = schedule.blocks[index];
        words[index] = run.sm;
        words[count + index] = run.start - (index == 0 ? 0 : schedule.blocks[index - 1].start);
        words[2 * count + index] = run.end - run.start;
    }
    const QByteArray packed =
        qCompress(reinterpret_cast<const uchar*>(words.data()), static_cast<qsizetype>(4 * words.size()), 9);
    return {{"sms", schedule.sms}, {"tick_ns", schedule.tick_ns}, {"runs", packed.toBase64().toStdString()}};
}

Schedule read_schedule(const Json& json, std::uint64_t count) {
    Schedule schedule{{}, read_count(json.at("sms")), read_count(json.at("tick_ns"))};
    const QByteArray packed = QByteArray::fromBase64(QByteArray::fromStdString(json.at("runs")));
    require(schedule.sms <= most_sms && schedule.tick_ns != 0 && count <= most_scheduled_blocks && packed.size() > 4 &&
                qFromBigEndian<quint32>(packed.data()) == 12 * count,
            "schedule");
    const QByteArray words = qUncompress(packed);
    require(static_cast<std::uint64_t>(words.size()) == 12 * count, "schedule");
    const auto word = [&](std::size_t index) { return qFromLittleEndian<quint32>(words.data() + 4 * index); };
    std::uint32_t start = 0;
    for (std::size_t index = 0; index < count; ++index) {
        start += word(count + index);
        const BlockRun run{word(index), start, start + word(2 * count + index)};
        require(run.sm < schedule.sms && run.start < run.end && run.end < 1U << 31, "schedule");
        schedule.blocks.push_back(run);
    }
    return schedule;
}

Json write_launch(const MeasuredLaunch& measured) {
    Json json{{"grid", write_dim3(measured.launch.grid)},
              {"block", write_dim3(measured.launch.block)},
              {"shared", measured.launch.shared_bytes},
              {"times", Json::array()}};
    for (const auto& [cap, time] : measured.kernel) json["times"].push_back({cap, write_measurement(time)});
    if (measured.timeline) json["timeline"] = write_timeline(*measured.timeline);
    if (measured.schedule) json["schedule"] = write_schedule(*measured.schedule);
    return json;
}

MeasuredLaunch read_launch(const Json& json) {
    MeasuredLaunch measured{{read_dim3(json.at("grid")), read_dim3(json.at("block")), read_count(json.at("shared"))},
                            {}};
    require(!find_broken_limit(measured.launch), "launch");
    for (const Json& time : json.at("times")) measured.kernel[time.at(0).get<int>()] = read_duration(time.at(1));
    if (json.contains("timeline")) measured.timeline = read_timeline(json["timeline"]);
    if (json.contains("schedule")) measured.schedule = read_schedule(json["schedule"], measured.launch.grid.count());
    return measured;
}

Json write_kernel(const MeasuredKernel& kernel) {
    const auto transfer = [](const TransferTime& each) { return Json{each.bytes, write_measurement(each.time)}; };
    Json json{{"kernel", kernel.name}, {"fingerprint", kernel.fingerprint}};
    for (std::size_t memory = 0; memory < memory_names.size(); ++memory)
        json[memory_names[memory]] = {{"upload", transfer(kernel.transfers[memory].upload)},
                                      {"download", transfer(kernel.transfers[memory].download)}};
    json["launches"] = Json::array();
    for (const MeasuredLaunch& launch : kernel.launches) json["launches"].push_back(write_launch(launch));
    return json;
}

MeasuredKernel read_kernel(const Json& json) {
    const auto transfer = [](const Json& each) {
        const auto bytes = each.at(0).get<std::uint64_t>();
        return TransferTime{bytes, bytes != 0 ? read_duration(each.at(1)) : Measurement{}};
    };
    MeasuredKernel kernel{json.at("kernel"), json.at("fingerprint")};
    for (std::size_t memory = 0; memory < memory_names.size(); ++memory) {
        const Json& both = json.at(memory_names[memory]);
        kernel.transfers[memory] = {
            static_cast<HostMemory>(memory), transfer(both.at("upload")), transfer(both.at("download")), {}};
    }
    for (const Json& launch : json.at("launches")) kernel.launches.push_back(read_launch(launch));
    return kernel;
}

ExperimentResults read_trials(const Json& json, Experiment experiment) {
    const std::vector<ExperimentVariant> ways = variants_of(experiment);
    ExperimentResults results;
    for (const Json& trial : json) {
        const ExperimentVariant variant = ways[results.size() % ways.size()];
        require(trial.at("way").get<std::string>() == name_of(variant) && read_count(trial.at("size")) != 0, "way");
        results.push_back({variant, read_count(trial.at("size")), read_duration(trial.at("time")),
                           read_timeline(trial.value("timeline", Json::array()))});
    }
    require(!results.empty() && results.size() % ways.size() == 0, "experiment");
    return results;
}

MeasurementSheet read_format_1(const Json& json) {
    constexpr std::size_t longest_name = 256;
    MeasurementSheet sheet{json.at("card"), json.at("date")};
    require(!sheet.card.empty() && sheet.card.size() <= longest_name, "card");
    require(QDate::fromString(QString::fromStdString(sheet.date), Qt::ISODate).isValid(), "date");
    for (const Json& kernel : json.at("kernels")) sheet.kernels.push_back(read_kernel(kernel));
    for (const Experiment experiment : all_experiments)
        if (const std::string name(name_of(experiment)); json.at("experiments").contains(name))
            sheet.experiments[experiment] = read_trials(json["experiments"][name], experiment);
    return sheet;
}

}  // namespace

bool is_measurement_file(const QString& path) { return has_suffix(path, {"gridtimes"}); }

std::shared_ptr<const MeasurementSheet> read_measurements(const QString& path) {
    auto sheet = std::make_shared<MeasurementSheet>();
    read_stored(path,
                {"gridtimes", measurement_format, 64, ErrorKind::BrokenMeasurements, ErrorKind::NewerMeasurements},
                [&](const Json& json) { *sheet = read_format_1(json); });
    return sheet;
}

void write_measurements(const MeasurementSheet& sheet, const QString& path) {
    Json json{{"gridtimes", measurement_format},
              {"card", sheet.card},
              {"date", sheet.date},
              {"kernels", Json::array()},
              {"experiments", Json::object()}};
    for (const MeasuredKernel& kernel : sheet.kernels) json["kernels"].push_back(write_kernel(kernel));
    for (const auto& [experiment, results] : sheet.experiments) {
        for (const ExperimentResult& trial : results) {
            Json entry{{"way", name_of(trial.variant)}, {"size", trial.size}, {"time", write_measurement(trial.time)}};
            if (!trial.timeline.empty()) entry["timeline"] = write_timeline(trial.timeline);
            json["experiments"][std::string(name_of(experiment))].push_back(std::move(entry));
        }
    }
    // Each entry gets its own line. The patterns cannot match inside a JSON string, where their quotes would be
    // escaped.
    QByteArray text = QByteArray::fromStdString(json.dump(-1, ' ', false, Json::error_handler_t::replace));
    for (const QByteArray start : {R"({"fingerprint":)", R"({"block":)", R"({"size":)"})
        text.replace(start, '\n' + start);
    write_file(path, text + '\n');
}

std::shared_ptr<const MeasurementSheet> built_in_measurements() {
    static const std::shared_ptr<const MeasurementSheet> sheet =
        read_measurements(QStringLiteral(":/measurements/built-in.gridtimes"));
    return sheet;
}

}  // namespace gridlens::files
