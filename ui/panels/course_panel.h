#pragma once

#include <QWidget>

class QLabel;
class QPushButton;

namespace gridlens::ui {

class Workspace;

/// Above everything: the open lesson's step, or the exercise's task.
class CoursePanel : public QWidget {
    Q_OBJECT

public:
    explicit CoursePanel(Workspace& workspace, QWidget* parent = nullptr);

Q_SIGNALS:
    /// By one step. The window may first have to ask about edits.
    void move_requested(bool forwards);

private:
    void refresh();
    void show_lesson();
    void show_exercise();

    Workspace& workspace_;
    QLabel *title_, *place_, *text_, *question_;
    QPushButton *reset_, *minor_, *main_, *close_;
};

}  // namespace gridlens::ui
