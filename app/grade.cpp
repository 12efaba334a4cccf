#include <iostream>

#include "app/commands.h"
#include "ui/course/grading.h"
#include "ui/export/exporting.h"
#include "ui/paint/default_picture.h"
#include "ui/shell/display.h"

namespace gridlens::app {

int grade(const GradeOptions& options) {
    if (options.list) {
        for (const QString& path : course::built_in_exercises())
            std::cout << (course::short_name(path).leftJustified(14) +
                          wording::in_language(course::read_exercise(path).title))
                             .toStdString()
                      << '\n';
        return exit_clean;
    }
    const course::Exercise exercise = course::read_exercise(QString::fromStdString(options.exercise));
    const std::vector<course::Grade> grades =
        course::grade(exercise, options.files, ui::draw_default_picture, {options.encoding});
    std::cout << (options.json  ? course::grades_as_json(exercise, grades)
                  : options.csv ? course::grades_as_csv(exercise, grades).toStdString()
                                : course::grades_as_text(grades).toStdString());
    if (options.feedback) {
        const std::unique_ptr<QApplication> application = ui::start_hidden_application();
        ui::export_feedback(exercise, grades, QString::fromStdString(*options.feedback));
    }
    const auto count = [&](Verdict::Kind kind) {
        return std::ranges::count(grades, kind, [](const course::Grade& each) { return each.verdict.kind; });
    };
    if (count(Verdict::NotGraded) != 0) return exit_could_not_run;
    const bool all_pass =
        count(Verdict::Passed) != 0 && count(Verdict::Passed) + count(Verdict::Skipped) == std::ssize(grades);
    return all_pass ? exit_clean : exit_found_error;
}

}  // namespace gridlens::app
