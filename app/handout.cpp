#include "app/commands.h"
#include "ui/course/exercise_checks.h"
#include "ui/files/scenario_file.h"
#include "ui/files/whole_file.h"
#include "ui/paint/default_picture.h"

namespace gridlens::app {

int write_handout(const HandoutOptions& options) {
    const QString exercise = QString::fromStdString(options.exercise);
    const QString output = QString::fromStdString(options.output);
    if (!files::is_scenario_file(output)) throw Error(ErrorKind::NotForCourses, {options.output});
    files::refuse_to_replace({exercise}, {output});
    course::write_exercise(course::make_handout(course::read_exercise(exercise), ui::draw_default_picture), output);
    return exit_clean;
}

}  // namespace gridlens::app
