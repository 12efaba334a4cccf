#pragma once

#include <QWidget>

class QLabel;
class QPushButton;
class QScrollArea;

namespace gridlens::ui {

class Course;

/// The panel at the top of the window that shows the open lesson's step or the exercise's task.
class CoursePanel : public QWidget {
    Q_OBJECT

public:
    explicit CoursePanel(Course& course, QWidget* parent = nullptr);

Q_SIGNALS:
    /// Asks to move by one step, or on to the next item of the course. The window may first have to ask the user about
    /// unsaved edits.
    void move_requested(bool forwards);

protected:
    bool event(QEvent* event) override;

private:
    void refresh();
    void show_lesson();
    void show_exercise();
    void fit_words();
    [[nodiscard]] QString name_of_following() const;

    Course& course_;
    QLabel *title_, *place_, *asked_, *text_, *aside_;
    QPushButton *reset_, *minor_, *main_, *close_;
    QScrollArea* words_ = nullptr;
};

}  // namespace gridlens::ui
