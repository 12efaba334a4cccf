#include "ui/reports/sweep_report.h"

#include <QCoreApplication>
#include <QStringList>

#include "ui/reports/cost_json.h"
#include "ui/reports/csv.h"
#include "ui/wording/costs.h"
#include "ui/wording/quantities.h"
#include "ui/wording/timing.h"

namespace gridlens::reports {
namespace {

using namespace wording;

struct SweepText {
    Q_DECLARE_TR_FUNCTIONS(SweepText)
};

ReportJson shape_json(const ShapeResult& result, const ShapeResult* fastest) {
    const std::array<ReportJson, 4> standings{nullptr, "fastest", "tie", "slower"};
    ReportJson json{
        {"block", triple(result.launch.block)},
        {"grid", triple(result.launch.grid)},
        {"kernel_us", result.time ? ReportJson(result.time->median) : ReportJson()},
        {"kernel_quartiles_us", result.time ? ReportJson{result.time->low, result.time->high} : ReportJson()},
        {"standing", standings[static_cast<int>(shape_rank_of(result, fastest))]},
        {"threads", {{"launched", result.launch.threads()}, {"idle", result.idle_threads}}},
        {"traffic", traffic_json(result)},
        {"occupancy", occupancy_json(result.occupancy)},
        {"findings", ReportJson::array()}};
    for (const FindingKind kind : result.findings)
        json["findings"].push_back({{"kind", name_of(kind)}, {"severity", name_of(severity_of(kind))}});
    for (const HintKind kind : result.hints)
        json["findings"].push_back({{"kind", name_of(kind)}, {"severity", name_of(Severity::Hint)}});
    return json;
}

QString aligned(const QList<QStringList>& rows) {
    QList<qsizetype> widths(rows.front().size());
    for (const QStringList& row : rows)
        for (qsizetype column = 0; column < row.size(); ++column)
            widths[column] = std::max(widths[column], row[column].size());
    QString table;
    for (const QStringList& row : rows) {
        QString line = row.front().leftJustified(widths.front());
        for (qsizetype column = 1; column + 1 < row.size(); ++column)
            line += row[column].rightJustified(widths[column] + 2);
        table += QString(line + QStringLiteral("  ") + row.back()).trimmed() + '\n';
    }
    return table;
}

}  // namespace

std::string to_json(const SweepReport& report) {
    const ShapeResult* fastest = find_fastest(report.shapes);
    ReportJson json{{"format", 1},
                    {"engine", report.engine == EngineKind::Gpu ? "gpu" : "cpu"},
                    {"kernel", report.kernel},
                    {"times_from", nullptr},
                    {"shapes", ReportJson::array()}};
    if (fastest != nullptr)
        json["times_from"] = {{"card", report.card},
                              {"stored_on", report.stored_on.empty() ? ReportJson() : ReportJson(report.stored_on)}};
    for (const ShapeResult& result : report.shapes) json["shapes"].push_back(shape_json(result, fastest));
    return json.dump(2, ' ', false, ReportJson::error_handler_t::replace) + '\n';
}

std::string to_csv(const SweepReport& report) {
    const std::initializer_list<std::pair<const char*, const char*>> columns{
        {"block_x", "/block/0"},
        {"block_y", "/block/1"},
        {"block_z", "/block/2"},
        {"grid_x", "/grid/0"},
        {"grid_y", "/grid/1"},
        {"grid_z", "/grid/2"},
        {"kernel_us", "/kernel_us"},
        {"kernel_low_us", "/kernel_quartiles_us/0"},
        {"kernel_high_us", "/kernel_quartiles_us/1"},
        {"standing", "/standing"},
        {"idle_threads", "/threads/idle"},
        {"global_load_requests", "/traffic/global_load_requests"},
        {"global_load_sectors", "/traffic/global_load_sectors"},
        {"global_store_requests", "/traffic/global_store_requests"},
        {"global_store_sectors", "/traffic/global_store_sectors"},
        {"shared_load_wavefronts", "/traffic/shared_load_wavefronts"},
        {"shared_store_wavefronts", "/traffic/shared_store_wavefronts"},
        {"occupancy", "/occupancy/share"},
        {"occupancy_limit", "/occupancy/limit"}};
    QString csv;
    for (const auto& [heading, path] : columns) csv += QLatin1String(heading) + ',';
    csv += QStringLiteral("findings,card,stored_on\n");
    const ShapeResult* fastest = find_fastest(report.shapes);
    for (const ShapeResult& result : report.shapes) {
        const ReportJson cells = shape_json(result, fastest).flatten();
        for (const auto& [heading, path] : columns) {
            const ReportJson cell = cells.value(path, ReportJson());
            csv += (cell.is_null()           ? QString()
                    : cell.is_number_float() ? QString::number(cell.get<double>(), 'f', 4)
                                             : text(cell.dump()).remove('"')) +
                   ',';
        }
        csv += QStringList{finding_names(result).join(' '), csv_text(result.time ? text(report.card) : QString()),
                           csv_text(result.time ? text(report.stored_on) : QString())}
                   .join(',') +
               '\n';
    }
    return csv.toStdString();
}

QString to_text(const SweepReport& report) {
    const ShapeResult* fastest = find_fastest(report.shapes);
    QList<QStringList> rows{{SweepText::tr("Block"),
                             SweepText::tr("Grid"),
                             SweepText::tr("Time"),
                             {},
                             SweepText::tr("Sectors"),
                             SweepText::tr("Wavefronts"),
                             SweepText::tr("Occupancy"),
                             SweepText::tr("Idle"),
                             SweepText::tr("Findings")}};
    const QString none = QStringLiteral("-");
    for (const ShapeResult& result : report.shapes)
        rows << QStringList{text(to_string(result.launch.block)),
                            text(to_string(result.launch.grid)),
                            result.time ? duration(result.time->median) : none,
                            standing(result, fastest),
                            result.traffic ? unsigned_number(result.total(rules::GlobalSpace).transfers) : none,
                            result.traffic ? unsigned_number(result.total(rules::SharedSpace).transfers) : none,
                            result.occupancy ? percent(result.occupancy->share()) : none,
                            number(result.idle_threads),
                            finding_names(result).join(QStringLiteral(", "))};
    QStringList lines{(report.engine == EngineKind::Gpu ? SweepText::tr("%1, %2 shapes, on the GPU engine")
                                                        : SweepText::tr("%1, %2 shapes, on the CPU engine"))
                          .arg(text(report.kernel), number(rows.size() - 1)),
                      report.guesses, aligned(rows).chopped(1), describe_ranking(report.shapes)};
    if (fastest != nullptr && !report.stored_on.empty()) lines << origin(report.card, report.stored_on);
    if (fastest == nullptr && report.engine == EngineKind::Cpu) lines << describe(UntimedReason::NoCard);
    lines.removeAll(QString());
    return lines.join('\n') + '\n';
}

}  // namespace gridlens::reports
