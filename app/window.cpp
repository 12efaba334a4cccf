#include <unistd.h>

#include <QMessageBox>
#include <iostream>

#include "app/commands.h"
#include "gpu/run/runner.h"
#include "ui/files/default_picture.h"
#include "ui/files/examples.h"
#include "ui/files/measurement_file.h"
#include "ui/files/scenario_file.h"
#include "ui/shell/display.h"
#include "ui/shell/shell.h"
#include "ui/wording/errors.h"
#include "ui/workspace/course.h"
#include "ui/workspace/document.h"
#include "ui/workspace/measuring.h"
#include "ui/workspace/profiling.h"
#include "ui/workspace/workspace.h"

namespace gridlens::app {
namespace {

/// Someone who starts from a desktop icon never sees standard error.
void require_opengl_or_tell() {
    try {
        ui::require_opengl();
    } catch (const Error& error) {
        if (QGuiApplication::platformName() != u"offscreen" && isatty(STDERR_FILENO) == 0 &&
            !qEnvironmentVariableIsEmpty("XDG_CURRENT_DESKTOP"))
            QMessageBox::critical(nullptr, QCoreApplication::applicationName(), wording::describe(error));
        throw;
    }
}

void tell_that_launch_options_are_unused() {
    const QString note = QCoreApplication::translate(
        "Window", "A lesson or an exercise brings its own launches, so the launch options are not used.");
    std::cerr << "gridlens: " << note.toStdString() << '\n';
}

}  // namespace

int open_window(LaunchOptions options) {
    if (options.encoding.empty()) options.encoding = ui::Document::encoding_of(QString::fromStdString(options.file));
    const RunOptions run_options = options.run_options();
    files::Example opening = files::examples().front();
    auto runner = std::make_unique<Runner>(options.engine_choice(), files::draw_default_picture);
    const Target target = options.target();
    runner->set_target(target);
    // What is wrong with the command line is told on the command line, before any window opens.
    std::optional<Scenario> requested;
    const QString path = QString::fromStdString(options.file);
    // A lesson's first step need not even compile.
    const bool is_course = files::is_scenario_file(path) && !std::holds_alternative<Scenario>(files::read_any(path));
    if (options.describes_launch() && !is_course) requested = options.scenario(*runner);
    if (options.changes_launch() && is_course) tell_that_launch_options_are_unused();
    // The built-in kernel's sizes are known.
    if (requested && requested->source.text == opening.scenario.source.text) requested->guesses = {};
    if (options.engine_choice() == EngineChoice::Gpu) runner->status();
    if (target.architecture != 0) runner->architecture();
    const auto sheet =
        options.measurements ? files::read_measurements(QString::fromStdString(*options.measurements)) : nullptr;

    const std::unique_ptr<QApplication> application = ui::start_application();
    require_opengl_or_tell();
    ui::Shell::use_chosen_language();
    opening.title = files::examples().front().title;
    ui::Workspace workspace(std::move(runner), run_options);
    if (sheet) workspace.measuring().use_sheet(sheet);
    ui::Shell shell(workspace);
    workspace.open(requested.value_or(opening.scenario), opening.title);
    workspace.profiling().set_target(target);
    if (is_course)
        workspace.course().open(path);
    else
        workspace.document().attach(path);
    shell.show();
    return QApplication::exec();
}

}  // namespace gridlens::app
