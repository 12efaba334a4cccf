#pragma once

#include <QObject>

#include "ui/course/course_file.h"
#include "ui/course/syllabus.h"

namespace gridlens::ui {

struct Session;

/// The open lesson or exercise. Opening anything else closes it.
class Course : public QObject {
    Q_OBJECT

public:
    explicit Course(Session& session);

    /// Returns false, and changes nothing, if the file is a plain scenario.
    bool open(const QString& path);
    /// Opens a student's answer at the case that failed. The teacher's own answer and progress stay as they are.
    void open_answer(const course::Exercise& exercise, const QString& student, const Source& answer,
                     const Verdict& verdict);
    void close();
    /// Undoes the user's changes to the lesson's step or to the exercise.
    void reset();

    /// Empty for a student's answer.
    [[nodiscard]] const QString& path() const { return path_; }
    /// What comes next in the syllabus.
    [[nodiscard]] std::optional<course::CourseItem> following() const;

    [[nodiscard]] const course::Lesson* lesson() const { return std::get_if<course::Lesson>(&open_); }
    [[nodiscard]] std::size_t step() const { return step_; }
    [[nodiscard]] bool is_at_last_step() const { return lesson() != nullptr && step_ + 1 == lesson()->steps.size(); }
    /// Whether the user has changed the launch or the code, so that the lesson's text may no longer describe them.
    [[nodiscard]] bool differs_from_step() const;
    [[nodiscard]] bool hides_results() const;
    void show_step(std::size_t step);
    /// The question that this step answers, with the numbers that it had when it was asked.
    [[nodiscard]] QString asked() const;

    [[nodiscard]] const course::Exercise* exercise() const { return std::get_if<course::Exercise>(&open_); }
    /// Whose answer is open. Empty for the user's own.
    [[nodiscard]] const QString& student() const { return student_; }
    /// Grades the answer in the background, and opens the smallest test case that fails.
    void check();
    void show_hint();
    [[nodiscard]] bool is_checking() const { return is_checking_; }
    /// Nothing once the answer has been edited.
    [[nodiscard]] const std::optional<Verdict>& verdict() const { return verdict_; }
    [[nodiscard]] bool has_passed() const { return verdict_ && verdict_->kind == Verdict::Passed; }
    /// The last check's wrong result, or null. It outlasts edits, since the student needs it to make them.
    [[nodiscard]] const ResultComparison* comparison() const { return comparison_.get(); }
    void dismiss_comparison();
    [[nodiscard]] std::size_t hints_shown() const { return hints_shown_; }

    [[nodiscard]] QString title() const;
    /// Replaces the placeholders in a lesson's text with the current numbers; see `facts.h`.
    [[nodiscard]] QString with_facts(const QString& text) const;

    /// Brings a window that has just been made up to date.
    void announce() { Q_EMIT changed(); }

Q_SIGNALS:
    void changed();
    /// `with_facts` may now give other numbers.
    void facts_changed();

private:
    void start(std::variant<Scenario, course::Lesson, course::Exercise> contents, const QString& path);
    void show(const course::LessonStep& step);
    void remember(const char* what, const QVariant& value) const;
    void take(const Verdict& verdict);

    Session& session_;
    std::variant<Scenario, course::Lesson, course::Exercise> open_;
    QString path_, student_;
    std::optional<course::Syllabus> own_syllabus_;
    std::size_t step_ = 0, hints_shown_ = 0;
    bool is_opening_ = false, is_checking_ = false;
    std::map<QString, QString> asked_;  ///< Questions as they were written, and with their facts filled in.
    std::optional<Verdict> verdict_;
    std::shared_ptr<const ResultComparison> comparison_;
};

}  // namespace gridlens::ui
