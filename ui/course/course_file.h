#pragma once

#include <QStringList>
#include <variant>

#include "gpu/examine/judge.h"
#include "ui/course/lesson_view.h"
#include "ui/wording/language.h"

// Lessons and exercises, which are `.gridlens` files with text.
namespace gridlens::course {

using wording::LocalizedText;

struct LessonStep {
    Scenario scenario;
    LessonView lesson_view;
    LocalizedText text, question;  ///< The next step answers the question.
    bool runs_program = false;
    std::map<std::string, std::string> claims{};  ///< The facts that the text relies on. Tests check them.

    bool operator==(const LessonStep&) const = default;
};

struct Lesson {
    LocalizedText title;
    std::vector<LessonStep> steps;
    LocalizedText summary{};  ///< What to remember. It stands beside the last step.

    bool operator==(const Lesson&) const = default;
};

struct Exercise {
    Scenario start;
    LocalizedText title, task;
    std::vector<LocalizedText> hints;
    ExerciseGoal goal;

    bool operator==(const Exercise&) const = default;
};

std::variant<Scenario, Lesson, Exercise> read_any(const QString& path);
/// Reads an exercise by its path, or a built-in one by its name. Throws `ErrorKind::NotAnExercise`.
Exercise read_exercise(const QString& path_or_name);
void write_lesson(const Lesson& lesson, const QString& path);
void write_exercise(const Exercise& exercise, const QString& path);

// The paths of the built-in files. `syllabus.h` puts them in order.
QStringList built_in_lessons();
QStringList built_in_exercises();
bool is_built_in(const QString& path);
/// The path of the built-in file with that short name, or else the name itself.
QString path_among(const QStringList& built_in_paths, const QString& name);
/// `guard`, for `:/exercises/01-guard.gridlens`.
QString short_name(const QString& built_in_path);

}  // namespace gridlens::course
