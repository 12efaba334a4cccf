#pragma once

#include <QDockWidget>

#include "ui/course/grading.h"
#include "ui/session/job_queue.h"

class QCheckBox;
class QComboBox;
class QLabel;
class QProgressBar;
class QTreeWidget;
class QTreeWidgetItem;

namespace gridlens::ui {

class Course;

/// Grades a class's answers, and lists them beside the window. A click on one opens it at the case that failed.
class GradePanel : public QDockWidget {
    Q_OBJECT

public:
    /// `may_leave` asks about unsaved edits, before an answer is opened.
    GradePanel(Course& course, std::function<bool()> may_leave, QWidget* window);

    /// Lists the exercises again, and chooses the open one.
    void offer_exercises();

private:
    QWidget* make_choices();
    QWidget* make_results();
    void choose_exercise_file();
    void grade(const QStringList& paths);
    void show_grades();
    void add_group(const QString& title, const std::vector<std::size_t>& members);
    void open_answer(const QTreeWidgetItem* row);
    void save_table();
    void write_feedback();

    Course& course_;
    std::function<bool()> may_leave_;
    QComboBox *exercises_, *encodings_;
    QProgressBar* progress_;
    QLabel* summary_;
    QCheckBox* groups_;
    QTreeWidget* table_;
    QWidget* results_ = nullptr;
    course::Exercise exercise_;  ///< The one that `grades_` are for.
    std::vector<course::Grade> grades_;
    QStringList students_;
    JobQueue grading_;  ///< Declared last, so that its thread ends before the other members go.
};

}  // namespace gridlens::ui
