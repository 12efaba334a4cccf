#pragma once

#include <QObject>

#include "ui/session/view.h"

namespace gridlens::ui {

class RunModel;
class ScenarioModel;

/// The element or thread that the user has picked, and the one under the pointer. Both outlast a change of shape.
class SelectionModel : public QObject {
    Q_OBJECT

public:
    SelectionModel(const ScenarioModel& scenario, const RunModel& run);

    void select(const Selection& selection);
    void hover(const Pick& pick);
    /// Dims all but the selection's surroundings.
    void set_spotlight(bool is_on);
    /// Asks the editor to scroll to that line.
    void request_line(int line) { Q_EMIT line_requested(line); }
    /// The lines that the user has selected in the editor, or that a lesson talks about. Zeros mark none.
    void mark_lines(std::pair<int, int> first_and_last);

    [[nodiscard]] const Selection& current() const { return selection_; }
    [[nodiscard]] const Pick& hovered() const { return hovered_; }
    [[nodiscard]] std::pair<int, int> marked_lines() const { return marked_lines_; }
    [[nodiscard]] bool has_spotlight() const { return has_spotlight_; }

Q_SIGNALS:
    /// Not emitted when a new run or kernel clears the selection, because panels refresh for those anyway.
    void changed();
    /// The hovered pick has changed, or the spotlight has been turned on or off.
    void hover_changed();
    void line_requested(int line);
    void marked_lines_changed();

private:
    void drop_what_is_gone(const Trace* trace);

    Selection selection_;
    Pick hovered_;
    std::pair<int, int> marked_lines_{};
    bool has_spotlight_ = false;
};

}  // namespace gridlens::ui
