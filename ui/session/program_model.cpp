#include "ui/session/program_model.h"

#include <QFileInfo>
#include <QProcess>
#include <algorithm>

#include "gpu/record/recorder.h"
#include "gpu/run/runner.h"
#include "gpu/source/whole_file.h"
#include "ui/files/project_files.h"
#include "ui/paint/default_picture.h"
#include "ui/session/document.h"
#include "ui/session/project_model.h"
#include "ui/session/scenario_model.h"
#include "ui/session/selection_model.h"
#include "ui/session/worker.h"

namespace gridlens::ui {

ProgramModel::ProgramModel(const Models& models) : models_(models) {
    connect(&models.scenario, &ScenarioModel::opened, this, [this] {
        if (!models_.project.is_switching()) start_afresh();
    });
    connect(&models.project, &ProjectModel::opened, this, &ProgramModel::start_afresh);
    connect(&models.scenario, &ScenarioModel::draft_changed, this, &ProgramModel::follow_draft);
}

void ProgramModel::start_afresh() {
    forget();
    arguments.clear();
    input.clear();
    follow_draft();
}

bool ProgramModel::is_project() const { return models_.project.is_open(); }

bool ProgramModel::is_offered() const {
    return has_main_ || models_.project.is_open() || transcript_ || state_ != State::Idle;
}

void ProgramModel::stop() {
    runs_.cancel(JobKind::Program);
    if (state_ != State::Building) return;
    forget();
    Q_EMIT changed();
}

void ProgramModel::forget() {
    runs_.cancel(JobKind::Program);
    ++latest_run_;
    state_ = State::Idle;
    transcript_.reset();
    opened_.reset();
    failure_.reset();
    chosen_.reset();
}

void ProgramModel::follow_draft() {
    has_main_ = source::has_main(models_.scenario.draft().text);
    failure_.reset();
    if (!has_main_ && !models_.project.is_open() && !source::is_program(models_.scenario.draft().text)) forget();
    Q_EMIT changed();
}

bool ProgramModel::is_stale() const {
    if (!transcript_) return false;
    const Source& draft = models_.scenario.draft();
    if (!models_.project.is_open()) return transcript_->project != record::Project{{draft}};
    const auto is_draft = [&](const Source& file) { return file.name == draft.name && file.text == draft.text; };
    return std::ranges::none_of(transcript_->project.files, is_draft) &&
           std::ranges::none_of(transcript_->project.host_files, is_draft);
}

bool ProgramModel::is_launch_open() const { return opened_ && *opened_ == models_.scenario.current(); }

void ProgramModel::run() {
    forget();
    record::Project project{{models_.scenario.draft()}};
    try {
        if (models_.project.is_open()) project = models_.project.read();
    } catch (const Error& error) {
        failure_ = error;
        Q_EMIT changed();
        return;
    }
    state_ = State::Building;
    // These options leave out the `-G` build. `Review` checks that later, for the one launch that is open.
    record::RecorderOptions options{.run = models_.worker.options()};
    for (const QString& argument : QProcess::splitCommand(arguments))
        options.invocation.arguments.push_back(argument.toStdString());
    options.invocation.input = input.toStdString();
    options.invocation.output = record::OutputChoice::Merged;
    if (const QString path = !project.built_program.empty() ? QString::fromStdString(project.built_program.string())
                             : models_.project.is_open()    ? files::path_of(project.main_file())
                                                            : models_.document.path();
        !path.isEmpty())
        options.invocation.folder = QFileInfo(path).path().toStdString();
    const std::uint64_t run = latest_run_;
    options.on_progress = [this, run](const record::Transcript& so_far) {
        deliver(run, [this, copy = std::make_shared<const record::Transcript>(so_far)] {
            state_ = State::Running;
            transcript_ = copy;
        });
    };
    runs_.submit(JobKind::Program, [this, run, options, project, target = models_.worker.target(),
                                    engine = models_.worker.engine_choice()](const std::stop_token& stop) {
        try {
            Runner runner(engine, draw_default_picture);
            runner.target().set(
                {target.architecture != 0 ? target.architecture : record::usual_architecture(runner, project)});
            auto whole =
                std::make_shared<const record::Transcript>(record::record_program(runner, project, options, stop));
            deliver(run, [this, whole] { transcript_ = whole; });
        } catch (const Cancelled&) {
            // The program was still being built, so there is nothing to show.
        } catch (const std::exception&) {
            deliver(run, [this, error = current_error()] { failure_ = error; });
        }
        deliver(run, [this] { finish(); });
    });
    Q_EMIT changed();
}

void ProgramModel::deliver(std::uint64_t run, std::function<void()> change) {
    QMetaObject::invokeMethod(
        this,
        [this, run, change = std::move(change)] {
            if (run != latest_run_) return;
            change();
            Q_EMIT changed();
        },
        Qt::QueuedConnection);
}

void ProgramModel::finish() {
    state_ = State::Idle;
    if (!transcript_ || chosen_) return;
    // Open the first launch that has an error, or else the first launch.
    std::optional<std::size_t> best;
    for (std::size_t index = transcript_->steps.size(), worst = 0; index-- > 0;) {
        const record::RuntimeCall& step = transcript_->steps[index];
        if (!step.scenario) continue;
        const std::size_t weight = has_any(step.report->outcome.findings, Severity::Error) ? 1 : 0;
        if (weight >= worst) best = index;
        worst = std::max(worst, weight);
    }
    if (best)
        choose(*best);
    else if (models_.scenario.current().recorded)
        models_.scenario.adopt({});  // Otherwise an earlier run's launch would seem to be from this run.
}

QString ProgramModel::path_of(const record::RuntimeCall& step) const {
    if (step.scenario) return files::path_of(step.scenario->source);
    for (const QString& path : models_.project.file_paths())
        if (QFileInfo(path).fileName().toStdString() == step.where.file) return path;
    return {};
}

bool ProgramModel::switch_to(const QString& path) {
    std::shared_ptr<const record::ProgramModule> compiled;
    for (std::size_t index = 0; transcript_ && index < transcript_->steps.size() && !compiled; ++index)
        if (const auto& module = transcript_->steps[index].module; module && files::path_of(module->source) == path)
            compiled = module;
    return models_.project.show_file(path, compiled ? &compiled->source : nullptr);
}

void ProgramModel::show_file(const QString& path) {
    if (!switch_to(path)) return;
    for (std::size_t index = 0; transcript_ && index < transcript_->steps.size(); ++index)
        if (const record::RuntimeCall& step = transcript_->steps[index]; step.scenario && path_of(step) == path)
            return choose(index);
    chosen_.reset();
    Q_EMIT changed();
}

void ProgramModel::choose(std::size_t step) {
    if (!transcript_ || step >= transcript_->steps.size()) return;
    chosen_ = step;
    const record::RuntimeCall chosen = transcript_->steps[step];
    const bool is_in_shown_file = !models_.project.is_open() || switch_to(path_of(chosen));
    if (is_in_shown_file && chosen.scenario && *chosen.scenario != models_.scenario.current()) {
        opened_ = chosen.scenario;
        models_.scenario.adopt(*opened_);
    }
    Q_EMIT changed();
    if (!chosen.scenario && chosen.where.file == models_.scenario.draft().name)
        models_.selection.request_line(chosen.where.line);
}

}  // namespace gridlens::ui
