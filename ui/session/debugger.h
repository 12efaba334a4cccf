#pragma once

#include <QObject>

#include "gpu/steps/breakpoints.h"

namespace gridlens::ui {

class ScenarioModel;
class Stepping;

/// The breakpoints, and the commands that move through a recording line by line for one thread or one warp.
class Debugger : public QObject {
    Q_OBJECT

public:
    Debugger(ScenarioModel& scenario, Stepping& stepping);

    [[nodiscard]] const steps::Breakpoints& breakpoints() const { return breakpoints_; }
    [[nodiscard]] bool follows_warp() const { return follows_warp_; }
    /// Why the last command went nowhere. Empty after any move.
    [[nodiscard]] const QString& message() const { return message_; }
    [[nodiscard]] int cursor_line() const { return cursor_line_; }

    void toggle_breakpoint(int line);
    void set_breakpoint(int line, const std::string& condition);
    void set_breakpoints(steps::Breakpoints breakpoints);
    void set_follows_warp(bool follows);
    void set_cursor_line(int line) { cursor_line_ = line; }

    /// Goes to the next or the previous line that the thread or its warp runs.
    void step(bool forwards);
    /// Goes to the next or the previous breakpoint. Past the last one, it goes round.
    void run(bool forwards);
    void run_to_cursor();
    void go_to_write(steps::AccessIndex write);

Q_SIGNALS:
    void breakpoints_changed();
    void changed();

private:
    [[nodiscard]] ThreadRange followed() const;
    void run_to(const steps::Breakpoints& targets, bool forwards, const QString& if_not_reached);
    void follow_edit();
    void say(const QString& message);

    ScenarioModel& scenario_;
    Stepping& stepping_;
    steps::Breakpoints breakpoints_;
    QStringList lines_;  ///< The text that the breakpoints' numbers refer to.
    bool follows_warp_ = false;
    int cursor_line_ = 1;
    QString message_;
};

}  // namespace gridlens::ui
