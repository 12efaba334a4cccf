#include "ui/session/facts.h"

#include <QRegularExpression>
#include <algorithm>

#include "ui/session/session.h"
#include "ui/wording/errors.h"
#include "ui/wording/experiments.h"
#include "ui/wording/quantities.h"

namespace gridlens::ui {
namespace {

using namespace wording;
using Fact = std::optional<QString>;

const QRegularExpression placeholder(R"(\{([a-z_]+(?::[\w.]+)*)\})");

template <class Findings>
QString kinds_of(const Findings& findings, auto kind) {
    QStringList kinds;
    for (const auto& finding : findings) kinds << text(std::string(kind(finding)));
    kinds.removeDuplicates();
    return kinds.join(' ');
}

Fact of_launch(const Outcome& outcome, const QString& name) {
    const Launch& launch = outcome.scenario.launch;
    if (name == "threads") return unsigned_number(launch.threads());
    if (name == "blocks") return unsigned_number(launch.grid.count());
    if (name == "warps") return unsigned_number(launch.grid.count() * launch.warps_per_block());
    if (name == "block_threads") return unsigned_number(launch.block.count());
    if (name == "block_warps") return number(launch.warps_per_block());
    if (name == "grid") return shape(launch.grid);
    if (name == "block") return shape(launch.block);
    if (name == "findings") return kinds_of(outcome.findings, [](const Finding& each) { return name_of(each.kind()); });
    if (!outcome.trace) return std::nullopt;
    if (name == "idle") return number(outcome.trace->idle_threads);
    if (name == "printed") return number(std::ssize(outcome.trace->printed));
    return std::nullopt;
}

Fact of_buffer(const BufferTrace& traced, const QString& name, const QString& index) {
    const Buffer& buffer = traced.buffer;
    if (name == "elements") return unsigned_number(buffer.shape.count());
    if (name == "written") return number(traced.writes.touched.count);
    if (name == "untouched") return number(traced.untouched.count);
    if (name == "shared") return number(traced.writes.shared.count);
    if (name == "strays") return number(traced.writes.out_of_bounds_threads);
    const std::uint64_t element = index.toULongLong();
    if (name != "value" || !traced.after || element >= buffer.shape.count()) return std::nullopt;
    return value(buffer.type,
                 traced.after->read_values<std::byte>(element * buffer.type.bytes, buffer.type.bytes).data());
}

Fact of_selection(const Trace& trace, const Selection& selection, const QString& name) {
    const std::optional<ThreadNumber> thread = selection.thread_in(trace);
    if (!thread) return std::nullopt;
    const Launch& launch = trace.launch;
    if (name == "block") return position(launch.id_of(*thread).block, launch.grid);
    if (name == "thread") return position(launch.id_of(*thread).thread, launch.block);
    if (name == "warp") return number(launch.warp_of(*thread));
    return name == "lane" ? Fact(number(launch.lane_of(*thread))) : std::nullopt;
}

/// Counts what single threads do: in one buffer or variable, or else in all of global memory.
Fact of_accesses(const Traffic& traffic, rules::Access kind, const QString& memory) {
    // A misspelt name must not read as a count of 0.
    if (!memory.isEmpty() && std::ranges::count(traffic.accesses, memory.toStdString(), &AccessTraffic::name) == 0)
        return std::nullopt;
    std::uint64_t count = 0;
    for (const AccessTraffic& access : traffic.accesses)
        if (access.access == kind &&
            (memory.isEmpty() ? space_of(access.memory) == rules::GlobalSpace : text(access.name) == memory))
            count += access.cost.lanes;
    return unsigned_number(count);
}

Fact of_costs(const Profile& profile, const QString& name, const QString& part) {
    if (name == "registers" && profile.resources) return number(profile.resources->registers);
    if (name == "spill" && profile.resources) return number(profile.resources->spill_store_bytes);
    if (name == "occupancy" && profile.occupancy) return percent(profile.occupancy->share());
    if (!profile.traffic) return std::nullopt;
    const Cost global = profile.traffic->total(rules::GlobalSpace);
    const Cost shared = profile.traffic->total(rules::SharedSpace, rules::Load);
    if (name == "loads") return of_accesses(*profile.traffic, rules::Load, part);
    if (name == "atomics") return of_accesses(*profile.traffic, rules::Atomic, part);
    if (name == "all_sectors") return unsigned_number(global.transfers);
    if (name == "sectors") return average(global.per_request(global.transfers));
    if (name == "used") return percent(global.used_share());
    if (name == "wavefronts") return average(shared.per_request(shared.transfers));
    for (const LineActivity& activity : profile.traffic->lines)
        if (name == "lanes" && activity.where.line == part.toInt()) return average(activity.active_lanes());
    return std::nullopt;
}

Fact of_times(const Measuring& measuring, const QString& name) {
    if (const ExperimentResults* results = measuring.results(measuring.shown_experiment());
        results != nullptr && name == "break_even")
        if (const auto size = break_even(*results, ExperimentVariant::KernelAndCopies))
            return number(to_two_digits(*size));
    if (const ExperimentResults* results = measuring.results(measuring.shown_experiment());
        results != nullptr && name == "gain")
        return average((*results)[0].time.median / (*results)[1].time.median);
    const Times& times = measuring.times();
    if (!times.latest || !times.is_current) return std::nullopt;
    if (name == "kernel_time") return duration(times.latest->kernel.median);
    if (name == "copy_time") return duration(times.latest->transfer_microseconds());
    return name == "transfer" ? Fact(percent(times.latest->transfer_share())) : std::nullopt;
}

Fact of_program(const record::Transcript& transcript, const QString& name) {
    if (name == "output") return text(transcript.output).trimmed().left(200);
    if (name == "lines") return number(std::ranges::count(transcript.output, '\n'));
    if (name == "findings")
        return kinds_of(transcript.findings, [](const record::HostFinding& each) { return each.kind(); });
    if (name == "copies")
        return number(std::ranges::count(transcript.steps, record::RuntimeCall::Copy, &record::RuntimeCall::kind));
    return std::nullopt;
}

Fact of_review(const Review& review, const QString& name) {
    if (!review.is_done()) return std::nullopt;
    if (name == "differing" && !review.differences().empty())
        return number(review.differences().front().differing.touched.count);
    if (name == "line_to_change" && !review.causes().empty()) return number(review.causes().front().line);
    return std::nullopt;
}

/// These describe the whole of the block's run, so they hold at each of its steps.
Fact of_steps(const Stepping& stepping, const QStringList& parts) {
    if (stepping.recording() == nullptr || stepping.is_busy()) return std::nullopt;
    const steps::BlockRun& run = stepping.recording()->run;
    const QString& name = parts.front();
    if (name == "barriers") return number(run.lines.empty() ? 0 : run.lines.back().barriers);
    const std::optional<std::uint32_t> array = run.find_array(parts.value(1).toStdString());
    if (name != "cell" || !array) return std::nullopt;
    const std::optional<Bytes> bytes = run.value_at({*array, parts.value(2).toLongLong()}, run.end());
    return bytes ? Fact(value(run.arrays[*array].type, bytes->data())) : std::nullopt;
}

Fact look_up(Session& session, const QStringList& parts) {
    const QString& name = parts.front();
    const QString part = parts.value(1);
    if (const ProgramModel& program = session.program; name == "program")
        return program.transcript() && program.state() == ProgramModel::State::Idle
                   ? of_program(*program.transcript(), part)
                   : std::nullopt;
    if (session.run.busy()) return std::nullopt;
    if (const std::optional<Error>& error = session.scenario.draft_error()) {
        const std::map<int, QString> lines = errors_by_line(*error, session.scenario.draft().name);
        return name == "compile_error" && !lines.empty() ? Fact(lines.begin()->second) : std::nullopt;
    }
    if (session.run.outcome() == nullptr) return std::nullopt;
    if (const Trace* trace = session.run.trace()) {
        if (name == "selected") return of_selection(*trace, session.selection.current(), part);
        if (name == "turns" && session.playback.schedule()) return number(session.playback.length());
        if (Fact fact = of_review(session.review, name)) return fact;
        if (Fact fact = of_steps(session.stepping, parts)) return fact;
        for (const BufferTrace& traced : trace->buffers)
            if (Fact fact = text(traced.buffer.name) == part ? of_buffer(traced, name, parts.value(2)) : std::nullopt)
                return fact;
    }
    if (Fact fact = of_launch(*session.run.outcome(), name)) return fact;
    if (Fact fact = of_times(session.measuring, name)) return fact;
    const Profiling& profiling = session.profiling;
    return profiling.profile() != nullptr && profiling.is_current() ? of_costs(*profiling.profile(), name, part)
                                                                    : std::nullopt;
}

}  // namespace

std::optional<QString> find_fact(Session& session, const QString& name) {
    Fact fact;
    session.run.read_trace([&] { fact = look_up(session, name.split(':')); });
    return fact;
}

QStringList facts_in(const QString& text) {
    QStringList names;
    for (const QRegularExpressionMatch& match : placeholder.globalMatch(text)) names << match.captured(1);
    return names;
}

QString with_facts(Session& session, QString text) {
    for (QRegularExpressionMatch match = placeholder.match(text); match.hasMatch();) {
        const QString fact = find_fact(session, match.captured(1)).value_or(QStringLiteral("…"));
        text.replace(match.capturedStart(), match.capturedLength(), fact);
        match = placeholder.match(text, match.capturedStart() + fact.size());
    }
    return text;
}

}  // namespace gridlens::ui
