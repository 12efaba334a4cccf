#include "ui/wording/steps.h"

#include <QCoreApplication>
#include <algorithm>

#include "gpu/steps/worked_value.h"
#include "ui/wording/quantities.h"

namespace gridlens::wording {
namespace {

struct StepWords {
    Q_DECLARE_TR_FUNCTIONS(StepWords)
};

constexpr int worked_digits = 5;

QString access_name(const steps::BlockRun& run, steps::AccessIndex index, std::uint32_t own) {
    const steps::Access& access = run.accesses[index];
    const std::string field = run.field_of(access).name;
    return cell_name(run, access.cell, own) + (field.empty() ? QString() : '.' + as_written(text(field)));
}

}  // namespace

QString cell_name(const steps::BlockRun& run, steps::Cell cell, std::optional<std::uint32_t> own) {
    const steps::Array& array = run.arrays[cell.array];
    if (array.kind == steps::Array::Variable)
        return (own == cell.element ? QString()
                                    : short_thread_name(run, static_cast<std::uint32_t>(cell.element)) + '.') +
               as_written(text(array.name));
    if (array.kind == steps::Array::Buffer) return element_name(array.name, cell.element);
    if (array.kind == steps::Array::Local) cell.element %= static_cast<std::int64_t>(array.shape.count());
    return array.shape.count() == 1 && cell.element == 0 ? text(array.name)
                                                         : element_name(array.name, cell.element, array.shape);
}

QString memory_name(steps::Array::Kind kind) {
    switch (kind) {
    case steps::Array::Buffer:
    case steps::Array::Global: return StepWords::tr("global");
    case steps::Array::Constant: return StepWords::tr("constant");
    case steps::Array::Shared: return StepWords::tr("shared");
    case steps::Array::Local: return StepWords::tr("local");
    case steps::Array::Variable: break;
    }
    return StepWords::tr("register");
}

QString short_thread_name(const steps::BlockRun& run, std::uint32_t thread) {
    return 'T' + position(run.launch.block.unflatten(thread), run.launch.block).remove(' ');
}

QString access_value(const steps::BlockRun& run, steps::AccessIndex index) {
    const steps::Access& access = run.accesses[index];
    return access.is_unset || access.is_tainted || access.is_skipped
               ? QStringLiteral("?")
               : text(steps::short_number(run.field_of(access), access.bits, worked_digits));
}

QString step_counters(const steps::BlockRun& run, const steps::StepLabel& label) {
    QStringList parts;
    for (const steps::AccessIndex counter : label.counters)
        parts << text(run.array_of(counter).name) + QStringLiteral(" = ") + access_value(run, counter);
    return parts.join(QStringLiteral(", "));
}

QString step_lines(const steps::StepLabel& label) {
    return label.first_line == label.last_line
               ? StepWords::tr("line %1").arg(label.first_line)
               : StepWords::tr("lines %1–%2").arg(label.first_line).arg(label.last_line);
}

QStringList step_label(const steps::BlockRun& run, steps::Step step, steps::Grain grain) {
    const steps::StepLabel label = steps::label_of(run, step);
    QStringList parts;
    if (!label.counters.empty())
        parts << step_counters(run, label);
    else if (grain == steps::Grain::Turn && label.turn != 0)
        parts << StepWords::tr("turn %1").arg(label.turn);
    return parts << step_lines(label);
}

WorkedWrite worked_write(const steps::BlockRun& run, steps::AccessIndex write, std::optional<steps::AccessIndex> since,
                         int most_values) {
    const std::uint32_t thread = run.accesses[write].thread;
    WorkedWrite worked{access_name(run, write, thread), {}, {}, access_value(run, write)};
    for (const steps::Term& term : steps::work_out(run, write, since, most_values)) {
        const QString number = term.access ? access_value(run, *term.access) : text(term.text);
        const bool needs_brackets = number.size() > 1 && number.startsWith('-') && !worked.numbers.isEmpty();
        const QString shown = needs_brackets ? '(' + number + ')' : number;
        worked.formula += term.access ? access_name(run, *term.access, thread) : shown;
        worked.numbers += shown;
        worked.values +=
            term.access || std::ranges::any_of(term.text, [](char c) { return c >= '0' && c <= '9'; }) ? 1 : 0;
    }
    return worked;
}

QString describe_fault(const steps::BlockRun& run, steps::AccessIndex index) {
    const steps::Access& access = run.accesses[index];
    if (!run.array_of(index).is_memory() || !(access.is_skipped || access.is_unset)) return {};
    const bool is_inside = static_cast<std::uint64_t>(access.cell.element) < run.array_of(index).shape.count();
    const QString sentence = !access.is_skipped ? StepWords::tr("Thread %1 reads %2, which nothing has written.")
                             : is_inside
                                 ? StepWords::tr("Thread %1 accesses %2 at an address that does not suit its size.")
                             : access.writes ? StepWords::tr("Thread %1 writes %2, which is out of bounds.")
                                             : StepWords::tr("Thread %1 reads %2, which is out of bounds.");
    return sentence.arg(position(run.launch.block.unflatten(access.thread), run.launch.block),
                        cell_name(run, access.cell));
}

QString describe_ending(const steps::BlockRun& run) {
    switch (run.ending) {
    case steps::BlockRun::Complete: break;
    case steps::BlockRun::TooLong:
        return StepWords::tr("This block does too much to be kept whole, so the steps show only its start.");
    case steps::BlockRun::Stopped: return StepWords::tr("This block does not end. The steps go as far as it got.");
    }
    return {};
}

QString describe(const steps::RaceOrder& order, const Race& race, const Launch& launch) {
    const auto value = [&](std::uint64_t bits) { return text(steps::short_number(order.field, bits, worked_digits)); };
    const auto name = [&](ThreadNumber thread) {
        return order.choice.earlier_block
                   ? thread_name(launch, thread)
                   : StepWords::tr("thread %1").arg(position(launch.id_of(thread).thread, launch.block));
    };
    QStringList parts;
    for (const int side : {0, 1})
        if (const std::optional<std::uint64_t>& read = order.reads[side])
            parts << StepWords::tr("%1 reads %2")
                         .arg(name(side == 0 ? order.first : order.second),
                              order.reads_unset[side] ? StepWords::tr("an unset value") : value(*read));
    parts << StepWords::tr("%1 ends as %2").arg(element_name(race.name, race.element, race.shape), value(order.result));
    return StepWords::tr("If %1 comes first: %2.").arg(name(order.first), parts.join(StepWords::tr(", ")));
}

}  // namespace gridlens::wording
