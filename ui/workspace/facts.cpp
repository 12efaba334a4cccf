#include "ui/workspace/facts.h"

#include <QRegularExpression>
#include <algorithm>

#include "ui/wording/errors.h"
#include "ui/wording/experiments.h"
#include "ui/wording/quantities.h"
#include "ui/workspace/measuring.h"
#include "ui/workspace/playback.h"
#include "ui/workspace/profiling.h"
#include "ui/workspace/program.h"
#include "ui/workspace/review.h"
#include "ui/workspace/workspace.h"

namespace gridlens::ui {
namespace {

using namespace wording;
using Fact = std::optional<QString>;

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

Fact of_costs(const Profile& profile, const QString& name, int line) {
    if (name == "registers" && profile.resources) return number(profile.resources->registers);
    if (name == "spill" && profile.resources) return number(profile.resources->spill_store_bytes);
    if (name == "occupancy" && profile.occupancy) return percent(profile.occupancy->share());
    if (!profile.traffic) return std::nullopt;
    const Cost global = profile.traffic->total(rules::GlobalSpace);
    const Cost shared = profile.traffic->total(rules::SharedSpace, rules::Load);
    if (name == "sectors") return average(global.per_request(global.transfers));
    if (name == "used") return percent(global.used_share());
    if (name == "wavefronts") return average(shared.per_request(shared.transfers));
    for (const LineActivity& activity : profile.traffic->lines)
        if (name == "lanes" && activity.where.line == line) return average(activity.active_lanes());
    return std::nullopt;
}

Fact of_times(const Measuring& measuring, const QString& name) {
    if (const Trials* trials = measuring.trials(measuring.shown_experiment());
        trials != nullptr && name == "break_even")
        if (const auto size = break_even(*trials, Way::KernelAndCopies)) return number(to_two_digits(*size));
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
    if (name == "copies") return number(std::ranges::count(transcript.steps, record::Step::Copy, &record::Step::kind));
    return std::nullopt;
}

Fact look_up(Workspace& workspace, const QStringList& parts) {
    const QString& name = parts.front();
    const QString part = parts.value(1);
    if (const Program& program = workspace.program(); name == "program")
        return program.transcript() && program.state() == Program::State::Idle ? of_program(*program.transcript(), part)
                                                                               : std::nullopt;
    if (workspace.busy()) return std::nullopt;
    if (const std::optional<Error>& error = workspace.draft_error()) {
        const std::map<int, QString> lines = errors_by_line(*error, workspace.draft().name);
        return name == "compile_error" && !lines.empty() ? Fact(lines.begin()->second) : std::nullopt;
    }
    if (workspace.outcome() == nullptr) return std::nullopt;
    if (const Trace* trace = workspace.trace()) {
        if (name == "selected") return of_selection(*trace, workspace.selection(), part);
        if (name == "turns" && workspace.playback().schedule()) return number(workspace.playback().length());
        if (name == "differing" && !workspace.review().differences().empty())
            return number(workspace.review().differences().front().differing.touched.count);
        for (const BufferTrace& traced : trace->buffers)
            if (text(traced.buffer.name) == part) return of_buffer(traced, name, parts.value(2));
    }
    if (Fact fact = of_launch(*workspace.outcome(), name)) return fact;
    if (Fact fact = of_times(workspace.measuring(), name)) return fact;
    const Profiling& profiling = workspace.profiling();
    return profiling.profile() != nullptr && profiling.is_current() ? of_costs(*profiling.profile(), name, part.toInt())
                                                                    : std::nullopt;
}

}  // namespace

std::optional<QString> find_fact(Workspace& workspace, const QString& name) {
    Fact fact;
    workspace.read_trace([&] { fact = look_up(workspace, name.split(':')); });
    return fact;
}

QString with_facts(Workspace& workspace, QString text) {
    static const QRegularExpression place(R"(\{([a-z_]+(?::[\w.]+)*)\})");
    for (QRegularExpressionMatch match = place.match(text); match.hasMatch();) {
        const QString fact = find_fact(workspace, match.captured(1)).value_or(QStringLiteral("…"));
        text.replace(match.capturedStart(), match.capturedLength(), fact);
        match = place.match(text, match.capturedStart() + fact.size());
    }
    return text;
}

}  // namespace gridlens::ui
