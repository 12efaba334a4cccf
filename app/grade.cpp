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
    QStringList paths;
    for (const std::string& path : options.files) paths << QString::fromStdString(path);
    const std::vector<files::Grade> grades = files::grade(exercise, paths);
    std::cout << (options.json  ? files::grades_as_json(exercise, grades)
                  : options.csv ? files::grades_as_csv(exercise, grades).toStdString()
                                : files::grades_as_text(grades).toStdString());
    const bool all_pass =
        !grades.empty() && std::ranges::count(grades, Verdict::Passed, &files::Grade::kind) == std::ssize(grades);
    return all_pass ? exit_clean : exit_found_error;
}

}  // namespace gridlens::app
