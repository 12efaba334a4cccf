#include "ui/reports/steps_report.h"

#include <QCoreApplication>
#include <algorithm>

#include "gpu/steps/locals.h"
#include "ui/wording/quantities.h"
#include "ui/wording/steps.h"

namespace gridlens::reports {
namespace {

struct StepsReport {
    Q_DECLARE_TR_FUNCTIONS(StepsReport)
};

std::optional<int> barrier_line(const steps::BlockRun& run, steps::Step step) {
    for (steps::Time time = step.end; time > step.begin; --time)
        if (run.lines[time - 1].is_barrier) return run.where(time - 1).line;
    return std::nullopt;
}

std::int64_t active_count(const steps::BlockRun& run, steps::Step step) {
    const std::vector<bool> active = steps::accessing_threads(run, step, false);
    return std::count(active.begin(), active.end(), true);
}

/// Calls `visit` with each shared array, and its values at that time.
template <class Visit>
void for_each_shared_array(const steps::BlockRun& run, steps::Time time, Visit visit) {
    for (std::uint32_t array = 0; array < run.arrays.size(); ++array) {
        if (run.arrays[array].kind != steps::Array::Shared) continue;
        std::vector<std::optional<Bytes>> values(run.arrays[array].shape.count());
        for (std::int64_t element = 0; element < std::ssize(values); ++element)
            values[element] = run.value_at({array, element}, time);
        visit(run.arrays[array], values);
    }
}

}  // namespace

ReportJson value_json(const DataType& type, const Bytes& bytes) {
    ReportJson numbers = ReportJson::array();
    for (const Field& field : type.fields) {
        const std::int64_t whole = load_integer(field, bytes.data());
        if (field.kind == NumberKind::Signed)
            numbers.push_back(whole);
        else if (field.kind == NumberKind::Unsigned)
            numbers.push_back(static_cast<std::uint64_t>(whole));
        else
            numbers.push_back(load_number(field, bytes.data()));
    }
    return numbers.size() == 1 ? numbers[0] : numbers;
}

ReportJson steps_json(const steps::BlockRun& run) {
    ReportJson list = ReportJson::array();
    for (const steps::Step step : steps::cut_into_steps(run, steps::Grain::Barrier)) {
        const std::optional<int> line = barrier_line(run, step);
        ReportJson json{{"line", line ? ReportJson(*line) : ReportJson()},
                        {"active", active_count(run, step)},
                        {"variables", ReportJson::object()},
                        {"memory", ReportJson::object()}};
        for (const steps::AccessIndex write : steps::common_variables(run, step.end)) {
            const steps::Array& variable = run.array_of(write);
            json["variables"][variable.name] =
                value_json(variable.type, run.value_at(run.accesses[write].cell, step.end).value());
        }
        for_each_shared_array(run, step.end, [&](const steps::Array& array, const auto& values) {
            ReportJson& numbers = json["memory"][array.name] = ReportJson::array();
            for (const std::optional<Bytes>& value : values)
                numbers.push_back(value ? value_json(array.type, *value) : ReportJson());
        });
        list.push_back(std::move(json));
    }
    return list;
}

QStringList describe_steps(const steps::BlockRun& run) {
    constexpr std::size_t most_values = 64;
    QStringList lines{StepsReport::tr("The steps of block %1:")
                          .arg(wording::position(run.launch.grid.unflatten(run.block), run.launch.grid))};
    int number = 0;
    for (const steps::Step step : steps::cut_into_steps(run, steps::Grain::Barrier)) {
        const std::optional<int> line = barrier_line(run, step);
        QStringList parts{
            line ? StepsReport::tr("up to the barrier on line %1").arg(*line) : StepsReport::tr("up to the end"),
            StepsReport::tr("%1 of %2 active").arg(active_count(run, step)).arg(wording::threads(run.threads()))};
        for (const steps::AccessIndex write : steps::common_variables(run, step.end))
            parts << wording::text(run.array_of(write).name) + QStringLiteral(" = ") +
                         wording::access_value(run, write);
        lines << QStringLiteral("  %1. %2").arg(++number).arg(parts.join(QStringLiteral(", ")));
        for_each_shared_array(run, step.end, [&](const steps::Array& array, const auto& values) {
            QStringList numbers;
            for (std::size_t index = 0; index < std::min(values.size(), most_values); ++index)
                numbers << (values[index] ? wording::value(array.type, values[index]->data()) : QStringLiteral("?"));
            if (values.size() > most_values) numbers << QStringLiteral("…");
            lines << QStringLiteral("       %1: %2").arg(wording::text(array.name), numbers.join(' '));
        });
    }
    return lines;
}

}  // namespace gridlens::reports
