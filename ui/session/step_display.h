#pragma once

#include <QObject>

#include "ui/course/course_file.h"

namespace gridlens::ui {

struct Session;

/// Puts a lesson's step on the screen, and reads the screen back into a step. Lessons, their editor and exports all go
/// through it.
///
/// A step is applied in parts. It names buffers and threads that can be found only in a trace, and its run has not
/// ended when it is opened. The chosen memory request and the schedule's tick come later still.
class StepDisplay : public QObject {
    Q_OBJECT

public:
    explicit StepDisplay(Session& session);

    /// Host code from someone else's file could do harm, so the step's program runs only with `may_run_program`.
    void show(const course::LessonStep& step, const QString& title, bool may_run_program);
    /// The scenario and the view as they are now, without any words.
    [[nodiscard]] course::LessonStep capture() const;

    /// Whether all that the view shows has arrived. The review and the times may still be on their way.
    [[nodiscard]] bool is_shown() const;

    /// The values that `LessonView::page` can have.
    static std::vector<std::string> page_names();

private:
    void prepare();
    void follow_run();
    void select();
    void follow_costs();

    Session& session_;
    std::optional<Scenario> opened_;  ///< Nothing once something else has been opened.
    course::LessonView view_;
    bool is_opening_ = false, awaits_trace_ = false;
};

}  // namespace gridlens::ui
