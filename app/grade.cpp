#include <iostream>

#include "app/commands.h"
#include "ui/files/grading.h"

namespace gridlens::app {

int grade(const GradeOptions& options) {
    if (options.list) {
        for (const QString& path : files::built_in_exercises())
            std::cout << (files::short_name(path).leftJustified(14) +
                          wording::in_language(files::read_exercise(path).title))
                             .toStdString()
                      << '\n';
        return exit_clean;
    }
    const files::Exercise exercise = files::read_exercise(QString::fromStdString(options.exercise));
    const std::vector<files::Grade> grades = files::grade(exercise, options.files, options.encoding);
    std::cout << (options.json  ? files::grades_as_json(exercise, grades)
                  : options.csv ? files::grades_as_csv(exercise, grades).toStdString()
                                : files::grades_as_text(grades).toStdString());
    const auto count = [&](Verdict::Kind kind) { return std::ranges::count(grades, kind, &files::Grade::kind); };
    if (count(Verdict::NotGraded) != 0) return exit_could_not_run;
    const bool all_pass =
        count(Verdict::Passed) != 0 && count(Verdict::Passed) + count(Verdict::Skipped) == std::ssize(grades);
    return all_pass ? exit_clean : exit_found_error;
}

}  // namespace gridlens::app
