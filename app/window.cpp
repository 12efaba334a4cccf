#include <QFileInfo>
#include <iostream>

#include "app/commands.h"
#include "gpu/run/runner.h"
#include "ui/course/examples.h"
#include "ui/files/measurement_file.h"
#include "ui/files/scenario_file.h"
#include "ui/paint/default_picture.h"
#include "ui/session/session.h"
#include "ui/shell/display.h"
#include "ui/shell/file_commands.h"
#include "ui/shell/main_window.h"
#include "ui/shell/shell.h"

namespace gridlens::app {
namespace {

bool has_opengl() {
    try {
        ui::require_opengl();
        return true;
    } catch (const Error&) {
        return false;
    }
}

void tell_that_launch_options_are_unused() {
    const QString note = QCoreApplication::translate(
        "Window", "A lesson or an exercise has its own launch settings, so the launch options are ignored.");
    std::cerr << "gridlens: " << note.toStdString() << '\n';
}

}  // namespace

int open_window(LaunchOptions options) {
    if (options.encoding.empty()) options.encoding = ui::Document::encoding_of(QString::fromStdString(options.file));
    const RunOptions run_options = options.run_options();
    course::Example opening = course::examples().front();
    auto runner = std::make_unique<Runner>(options.engine_choice(), ui::draw_default_picture);
    const BuildTarget target = options.target();
    runner->target().set(target);
    // Mistakes in the options are reported in the terminal, before any window opens.
    std::optional<Scenario> requested;
    const QString path = QString::fromStdString(options.file);
    // A lesson's first step need not even compile.
    const bool is_folder = QFileInfo(path).isDir();
    if (is_folder) course::read_syllabus(path);
    const bool is_course =
        is_folder || (files::is_scenario_file(path) && !std::holds_alternative<Scenario>(course::read_any(path)));
    const bool is_project = !is_course && options.names_project();
    if (is_project) std::ignore = options.project();
    if (options.describes_launch() && !is_course && !is_project) requested = options.scenario(*runner);
    if (options.changes_launch() && is_course) tell_that_launch_options_are_unused();
    // The built-in kernel's sizes are known, so they are not marked as guesses.
    if (requested && requested->source.text == opening.scenario.source.text) requested->guesses = {};
    if (options.engine_choice() == EngineChoice::Gpu) runner->engines().status();
    if (target.architecture != 0) runner->target().architecture();
    const auto sheet =
        options.measurements ? files::read_measurements(QString::fromStdString(*options.measurements)) : nullptr;

    const std::unique_ptr<QApplication> application = ui::start_application();
    ui::Shell::use_chosen_language();
    opening.title = course::examples().front().title;
    ui::Session session(std::move(runner), run_options);
    if (!has_opengl()) session.display.do_without_opengl();
    if (sheet) session.measuring.use_sheet(sheet);
    ui::Shell shell(session);
    session.scenario.open(requested.value_or(opening.scenario), opening.title);
    session.profiling.set_target(target);
    if (is_project)
        session.project.open(options.project_paths(), options.project_settings());
    else if (!is_course)
        session.document.attach(path);
    shell.show();
    if (is_course) shell.window().files().open(path);
    return QApplication::exec();
}

}  // namespace gridlens::app
