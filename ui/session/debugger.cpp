#include "ui/session/debugger.h"

#include <algorithm>
#include <utility>

#include "ui/session/scenario_model.h"
#include "ui/session/stepping.h"
#include "ui/wording/errors.h"

namespace gridlens::ui {

Debugger::Debugger(ScenarioModel& scenario, Stepping& stepping) : scenario_(scenario), stepping_(stepping) {
    connect(&scenario, &ScenarioModel::opened, this, [this] {
        breakpoints_.clear();
        follow_edit();
    });
    connect(&scenario, &ScenarioModel::draft_changed, this, &Debugger::follow_edit);
    connect(&stepping, &Stepping::moved, this, [this] { message_.clear(); });
}

/// Breakpoints before an edit stay, and those after it move with their lines.
void Debugger::follow_edit() {
    const QStringList old = std::exchange(lines_, QString::fromStdString(scenario_.draft().text).split('\n'));
    const auto same_at_start = std::ranges::mismatch(old, lines_).in1 - old.begin();
    const auto same_at_end =
        std::mismatch(old.rbegin(), old.rend(), lines_.rbegin(), lines_.rend()).first - old.rbegin();
    const auto growth = static_cast<int>(lines_.size() - old.size());
    steps::Breakpoints moved;
    for (const auto& [line, condition] : breakpoints_) {
        if (line > same_at_start && line > old.size() - same_at_end)
            moved[line + growth] = condition;
        else if (line <= same_at_start || (line == same_at_start + 1 && growth >= 0))
            moved[line] = condition;
    }
    breakpoints_ = std::move(moved);
    Q_EMIT breakpoints_changed();
}

void Debugger::toggle_breakpoint(int line) {
    if (breakpoints_.erase(line) == 0) breakpoints_[line];
    Q_EMIT breakpoints_changed();
}

void Debugger::set_breakpoint(int line, const std::string& condition) {
    breakpoints_[line] = condition;
    Q_EMIT breakpoints_changed();
}

void Debugger::set_breakpoints(steps::Breakpoints breakpoints) {
    breakpoints_ = std::move(breakpoints);
    Q_EMIT breakpoints_changed();
}

void Debugger::set_follows_warp(bool follows) {
    follows_warp_ = follows;
    Q_EMIT changed();
}

void Debugger::say(const QString& message) {
    message_ = message;
    Q_EMIT changed();
}

ThreadRange Debugger::followed() const {
    const std::uint32_t thread = stepping_.thread();
    return follows_warp_ ? stepping_.recording()->run.launch.warp_around(thread) : ThreadRange{thread, 1};
}

void Debugger::step(bool forwards) {
    if (stepping_.recording() == nullptr) return;
    const steps::BlockRun& run = stepping_.recording()->run;
    const steps::Step now = stepping_.steps()[stepping_.step()];
    // A coarser step is entered at its start. The last one is what the view opens on, so it stands for the whole run.
    const bool enters = forwards && stepping_.grain() != steps::Grain::Line;
    const std::uint32_t from = !enters ? now.end - 1 : now.end == run.end() ? steps::Line::none : now.begin - 1;
    if (const auto next = steps::next_line(run, from, forwards, followed(), stepping_.thread()))
        return stepping_.go_to(*next);
    say(forwards ? tr("It has ended. Home goes back to the start.") : tr("This is its first line."));
}

void Debugger::run(bool forwards) {
    if (breakpoints_.empty())
        return say(tr("Click a line's number to set a breakpoint, or right-click it to add a condition."));
    run_to(breakpoints_, forwards, tr("It reaches no breakpoint in this block."));
}

void Debugger::run_to_cursor() { run_to({{cursor_line_, {}}}, true, tr("It never runs line %1.").arg(cursor_line_)); }

void Debugger::run_to(const steps::Breakpoints& targets, bool forwards, const QString& if_not_reached) {
    if (stepping_.recording() == nullptr) return;
    const steps::BlockRun& run = stepping_.recording()->run;
    try {
        for (const std::uint32_t from :
             {stepping_.steps()[stepping_.step()].end - 1, forwards ? steps::Line::none : run.end()})
            if (const auto hit = steps::next_breakpoint(run, scenario_.current().source, targets, from, forwards,
                                                        followed(), stepping_.thread()))
                return stepping_.go_to(*hit);
        say(if_not_reached);
    } catch (const Error& error) {
        say(wording::describe(error));
    }
}

void Debugger::go_to_write(steps::AccessIndex write) {
    const steps::Access& access = stepping_.recording()->run.accesses[write];
    stepping_.go_to({access.line, access.thread});
}

}  // namespace gridlens::ui
