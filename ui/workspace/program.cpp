#include "ui/workspace/program.h"

#include <QFileInfo>
#include <QProcess>
#include <algorithm>

#include "gpu/record/recorder.h"
#include "gpu/run/runner.h"
#include "gpu/source/whole_file.h"
#include "ui/files/default_picture.h"
#include "ui/workspace/document.h"
#include "ui/workspace/profiling.h"
#include "ui/workspace/workspace.h"

namespace gridlens::ui {

Program::Program(Workspace& workspace, EngineChoice engine, RunOptions options)
    : workspace_(workspace), engine_(engine), options_(std::move(options)) {
    // The window checks the code as written for the launch that is open.
    if (options_.build == BuildChoice::Both) options_.build = BuildChoice::Optimised;
    connect(&workspace, &Workspace::opened, this, [this] {
        forget();
        arguments.clear();
        input.clear();
        follow_draft();
    });
    connect(&workspace, &Workspace::draft_changed, this, &Program::follow_draft);
}

void Program::stop() {
    runs_.cancel(JobKind::Program);
    if (state_ != State::Building) return;
    forget();
    Q_EMIT workspace_.program_changed();
}

void Program::forget() {
    runs_.cancel(JobKind::Program);
    ++latest_run_;
    state_ = State::Idle;
    transcript_.reset();
    opened_.reset();
    failure_.reset();
    chosen_.reset();
}

void Program::follow_draft() {
    has_main_ = source::has_main(workspace_.draft().text);
    failure_.reset();
    if (!has_main_ && !source::is_program(workspace_.draft().text)) forget();
    Q_EMIT workspace_.program_changed();
}

bool Program::is_stale() const { return transcript_ && transcript_->source != workspace_.draft(); }

bool Program::is_on_show() const { return opened_ && *opened_ == workspace_.scenario(); }

void Program::run() {
    forget();
    state_ = State::Building;
    record::Options options{.run = options_};
    for (const QString& argument : QProcess::splitCommand(arguments))
        options.invocation.arguments.push_back(argument.toStdString());
    options.invocation.input = input.toStdString();
    options.invocation.output = record::OutputChoice::Merged;
    if (const QString& path = workspace_.document().path(); !path.isEmpty())
        options.invocation.folder = QFileInfo(path).path().toStdString();
    const std::uint64_t run = latest_run_;
    options.on_progress = [this, run](const record::Transcript& so_far) {
        deliver(run, [this, copy = std::make_shared<const record::Transcript>(so_far)] {
            state_ = State::Running;
            transcript_ = copy;
        });
    };
    runs_.submit(JobKind::Program, [this, run, options, source = workspace_.draft(),
                                    target = workspace_.profiling().target()](const std::stop_token& stop) {
        try {
            Runner runner(engine_, files::draw_default_picture);
            runner.set_target({target.architecture});
            auto whole =
                std::make_shared<const record::Transcript>(record::record_program(runner, source, options, stop));
            deliver(run, [this, whole] { transcript_ = whole; });
        } catch (const Cancelled&) {
            // It was still being built, so there is nothing to show.
        } catch (const std::exception&) {
            deliver(run, [this, error = current_error()] { failure_ = error; });
        }
        deliver(run, [this] { finish(); });
    });
    Q_EMIT workspace_.program_changed();
}

void Program::deliver(std::uint64_t run, std::function<void()> change) {
    QMetaObject::invokeMethod(
        this,
        [this, run, change = std::move(change)] {
            if (run != latest_run_) return;
            change();
            Q_EMIT workspace_.program_changed();
        },
        Qt::QueuedConnection);
}

void Program::finish() {
    state_ = State::Idle;
    if (!transcript_ || chosen_) return;
    // The first launch that went wrong, or else the first.
    std::optional<std::size_t> best;
    for (std::size_t index = transcript_->steps.size(), worst = 0; index-- > 0;) {
        const record::Step& step = transcript_->steps[index];
        if (!step.scenario) continue;
        const std::size_t weight = has_any(step.report->outcome.findings, Severity::Error) ? 1 : 0;
        if (weight >= worst) best = index;
        worst = std::max(worst, weight);
    }
    if (best)
        choose(*best);
    else if (workspace_.scenario().recorded)
        workspace_.adopt({});  // An earlier run's launch would pass for this one's.
}

void Program::choose(std::size_t step) {
    if (!transcript_ || step >= transcript_->steps.size()) return;
    chosen_ = step;
    const record::Step chosen = transcript_->steps[step];
    if (chosen.scenario && *chosen.scenario != workspace_.scenario()) {
        opened_ = chosen.scenario;
        workspace_.adopt(*opened_);
    }
    Q_EMIT workspace_.program_changed();
    if (!chosen.scenario && chosen.where.file == workspace_.draft().name)
        Q_EMIT workspace_.line_requested(chosen.where.line);
}

}  // namespace gridlens::ui
