#pragma once

#include <QStringList>
#include <variant>

#include "gpu/diagnosis/judge.h"
#include "ui/wording/language.h"

// Lessons and exercises, which are `.gridlens` files with text.
namespace gridlens::files {

using wording::Words;

/// What a step looks at. The names are those of `docs/files.md`; an unknown one leaves that part as it is.
struct Sight {
    std::string mode = "data", colouring = "block", page = "thread", lit = "nothing";
    std::string panel = "source";  ///< The one that a presenter sees beside the canvas.
    std::string buffer{}, experiment{};
    bool reads = false, zooms = false;
    std::optional<std::int64_t> element{};
    std::optional<ThreadNumber> thread{};
    int register_cap = 0;
    std::uint32_t sms = 0;  ///< Of the model; zero for the recorded schedule.

    bool operator==(const Sight&) const = default;
};

struct LessonStep {
    Scenario scenario;
    Sight sight;
    Words text, question;  ///< The next step answers the question.
    bool runs_program = false;
    std::map<std::string, std::string> claims{};  ///< What the text takes for granted, by fact. The tests check them.

    bool operator==(const LessonStep&) const = default;
};

struct Lesson {
    Words title;
    std::vector<LessonStep> steps;

    bool operator==(const Lesson&) const = default;
};

struct Exercise {
    Scenario start;
    Words title, task;
    std::vector<Words> hints;
    Goal goal;

    bool operator==(const Exercise&) const = default;
};

std::variant<Scenario, Lesson, Exercise> read_any(const QString& path);
/// By its path, or a built-in one by its name. Throws `Problem::NotAnExercise`.
Exercise read_exercise(const QString& path_or_name);
void write_lesson(const Lesson& lesson, const QString& path);
void write_exercise(const Exercise& exercise, const QString& path);

// The built-in ones' paths, in their order.
QStringList built_in_lessons();
QStringList built_in_exercises();
/// `guard`, for `:/exercises/02-guard.gridlens`.
QString short_name(const QString& built_in_path);

}  // namespace gridlens::files
