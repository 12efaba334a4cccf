#include <QFileInfo>
#include <iostream>

#include "app/commands.h"
#include "gpu/run/runner.h"
#include "ui/export/waiting.h"
#include "ui/files/scenario_file.h"
#include "ui/files/whole_file.h"
#include "ui/paint/default_picture.h"
#include "ui/session/session.h"
#include "ui/shell/display.h"

namespace gridlens::app {
namespace {

/// The name that a lesson has for that view.
std::string page_named(const std::string& view) {
    std::vector<std::string> names = ui::StepDisplay::page_names();
    std::string owners = std::exchange(names.front(), "owners");
    if (view == names.front()) return owners;
    if (std::ranges::count(names, view) != 0) return view;
    QStringList known;
    for (const std::string& name : names) known << QString::fromStdString(name);
    throw Error(ErrorKind::UnknownView, {view, known.join(QStringLiteral(", ")).toStdString()});
}

course::LessonStep step_for(const ExportCommandOptions& options, Runner& runner) {
    const ui::ExportForm form = ui::export_form_of(QString::fromStdString(options.output));
    const bool moves = form == ui::ExportForm::Gif || form == ui::ExportForm::Html;
    course::LessonStep step{{}, {.shows_picture = true}, {}, {}};
    course::LessonView& view = step.lesson_view;
    view.page = page_named(options.view.value_or(options.steps || options.element || moves ? "steps" : "owners"));
    const Scenario& scenario = step.scenario = options.launch.scenario(runner);
    view.architecture = options.launch.target().architecture;
    view.register_cap = options.launch.target().register_cap;
    if (options.steps) view.steps.block = files::parse_block(*options.steps, scenario.launch.grid);
    if (!options.element) return step;
    const Signature signature = runner.kernels().compile(scenario.source, scenario.kernel)->signature;
    const ElementRef element = files::parse_element(*options.element, scenario, signature);
    const Outcome outcome =
        runner.run(scenario, {.trace = options.launch.run_options().trace, .splits_structs = false});
    view.buffer = outcome.arguments.buffers.at(element.buffer).name;
    view.element = element.index;
    view.reads = outcome.trace && !outcome.trace->buffers[element.buffer].writes.owners(element.index);
    view.slice = outcome.arguments.buffers[element.buffer].shape.unflatten(std::max<std::int64_t>(element.index, 0)).z;
    return step;
}

std::optional<course::Lesson> lesson_in(const QString& file) {
    const QString path = QFileInfo::exists(file) ? file : course::path_among(course::built_in_lessons(), file);
    if (!files::is_scenario_file(path)) return std::nullopt;
    auto found = course::read_any(path);
    auto* lesson = std::get_if<course::Lesson>(&found);
    return lesson != nullptr ? std::optional(std::move(*lesson)) : std::nullopt;
}

}  // namespace

int export_file(const ExportCommandOptions& options) {
    const QString file = QString::fromStdString(options.launch.file);
    const QString output = QString::fromStdString(options.output);
    ui::export_form_of(output);
    const RunOptions run_options = options.launch.run_options();
    auto runner = std::make_unique<Runner>(options.launch.engine_choice(), ui::draw_default_picture);
    runner->target().set(options.launch.target());
    const std::optional<course::Lesson> lesson = lesson_in(file);
    const course::LessonStep step = lesson ? course::LessonStep() : step_for(options, *runner);
    files::refuse_to_replace(options.launch.inputs(step.scenario.source), {output});

    const std::unique_ptr<QApplication> application = ui::start_hidden_application();
    ui::Session session(std::move(runner), run_options);
    session.profiling.set_target(options.launch.target());
    const ui::ExportOptions settings{options.scale, options.runs_programs};
    if (!lesson) session.step_display.show(step, QFileInfo(file).fileName(), false);
    if (step.lesson_view.page == "shapes") {
        ui::wait_for(session, {}, settings, 0);
        session.shapes.sweep();
    }
    QStringList notes =
        lesson ? ui::export_lesson(session, *lesson, output, settings) : ui::export_view(session, output, settings);
    if (lesson && (options.launch.changes_launch() || options.element || options.steps || options.view))
        notes << QCoreApplication::translate("Export",
                                             "A lesson has its own launches and views, so those options were ignored.");
    for (const QString& note : notes) std::cerr << "gridlens: " << note.toStdString() << '\n';
    return exit_clean;
}

}  // namespace gridlens::app
