#include "ui/workspace/workspace.h"

#include <algorithm>
#include <utility>

#include "gpu/run/completion.h"
#include "gpu/run/runner.h"
#include "gpu/source/device_code.h"
#include "gpu/source/host_lines.h"
#include "ui/workspace/course.h"
#include "ui/workspace/document.h"
#include "ui/workspace/inspection.h"
#include "ui/workspace/measuring.h"
#include "ui/workspace/playback.h"
#include "ui/workspace/profiling.h"
#include "ui/workspace/program.h"
#include "ui/workspace/review.h"
#include "ui/workspace/shape_table.h"

namespace gridlens::ui {
namespace {

constexpr std::chrono::milliseconds typing_delay(40);

}  // namespace

struct Workspace::Result {
    Scenario scenario;
    std::optional<Signature> signature{};
    std::optional<Error> draft_error{}, failure{};
    std::shared_ptr<const Outcome> outcome{};
};

Workspace::Workspace(std::unique_ptr<Runner> runner, const RunOptions& options)
    : runner_(std::move(runner)),
      options_(options),
      inspection_(std::make_unique<Inspection>(*this)),
      review_(std::make_unique<Review>(*this, options.build == BuildChoice::Both)),
      measuring_(std::make_unique<Measuring>(*this)),
      profiling_(std::make_unique<Profiling>(*this)),
      playback_(std::make_unique<Playback>(*this)),
      shapes_(std::make_unique<ShapeTable>(*this)),
      document_(std::make_unique<Document>(*this)),
      program_(std::make_unique<Program>(*this, runner_->choice(), options)),
      course_(std::make_unique<Course>(*this)) {
    // A second pass over the slow `-G` build would hold up every change of shape, so the review makes it in a pause.
    if (options_.build == BuildChoice::Both) options_.build = BuildChoice::Optimised;
    typing_delay_.setSingleShot(true);
    typing_delay_.setInterval(typing_delay);
    connect(&typing_delay_, &QTimer::timeout, this, &Workspace::rerun);
}

Workspace::~Workspace() = default;

void Workspace::start_afresh(ViewMode mode) {
    selection_ = {};
    hovered_ = {};
    view_ = {mode, view_.colouring};
    needs_first_view_ = true;
}

void Workspace::open(Scenario scenario, const QString& title, ViewMode mode) {
    scenario_ = std::move(scenario);
    draft_ = scenario_.source;
    wanted_kernel_.clear();
    is_draft_new_ = true;
    title_ = title;
    forget_run(mode);
    Q_EMIT opened();
    announce_and_run();
}

void Workspace::adopt(Scenario scenario) {
    scenario_ = std::move(scenario);
    is_draft_new_ = draft_ != scenario_.source;
    wanted_kernel_ = is_draft_new_ ? scenario_.kernel : std::string();
    forget_run(ViewMode::Data);
    announce_and_run();
}

void Workspace::forget_run(ViewMode mode) {
    outcome_.reset();
    shown_.reset();
    failure_.reset();
    draft_error_.reset();
    signature_.reset();
    start_afresh(mode);
}

void Workspace::announce_and_run() {
    Q_EMIT replaced();
    rerun();
    Q_EMIT kernel_changed();
    Q_EMIT ran();
    Q_EMIT outcome_changed();
}

void Workspace::edit_source(Source source) {
    source.text = source::with_kernel_kept(scenario_.source.text, source.text);
    const bool is_same = source == draft_;
    draft_ = std::move(source);
    Q_EMIT draft_changed();
    if (is_same) return;
    wanted_kernel_.clear();
    is_draft_new_ = true;
    cancel_work();
    mark_busy();
    typing_delay_.start();
}

void Workspace::choose_kernel(const std::string& name) {
    if (name == scenario_.kernel && !draft_error_) return;
    wanted_kernel_ = name;
    is_draft_new_ = true;
    rerun();
}

void Workspace::change_scenario(const std::function<void(Scenario&)>& edit) {
    const Scenario before = scenario_;
    edit(scenario_);
    scenario_.settle();
    if (scenario_ == before) return;
    if (scenario_.source != before.source) {
        draft_ = scenario_.source;
        Q_EMIT draft_changed();
    }
    rerun();
}

void Workspace::set_block(Dim3 block) {
    change_scenario([&](Scenario& scenario) {
        scenario.launch.block = block;
        scenario.guesses.block = false;
    });
}

void Workspace::set_grid(Dim3 grid) {
    change_scenario([&](Scenario& scenario) { scenario.fix_grid(grid); });
}

void Workspace::set_grid_fits(bool fits) {
    change_scenario([&](Scenario& scenario) { fits ? scenario.fit_grid() : scenario.fix_grid(scenario.launch.grid); });
}

void Workspace::use_picture(const std::shared_ptr<const Picture>& picture) {
    selection_ = {};
    change_scenario([&](Scenario& scenario) { scenario.use_picture(picture); });
    Q_EMIT kernel_changed();
}

void Workspace::cancel_work() {
    typing_delay_.stop();
    for (int kind = 0; kind <= static_cast<int>(JobKind::Sweep); ++kind) jobs_.cancel(static_cast<JobKind>(kind));
}

void Workspace::stop_run() {
    if (busy_) fail(Error(Problem::StoppedByUser));
}

std::optional<double> Workspace::progress() const { return runner_->progress(); }

void Workspace::mark_busy() {
    busy_ = true;
    Q_EMIT scenario_changed();
}

void Workspace::rerun() {
    scenario_.settle();
    cancel_work();
    const bool has_compiled = signature_.has_value();
    in_background(
        JobKind::Trace,
        [this, has_compiled, before = scenario_, draft = is_draft_new_ ? std::optional(draft_) : std::nullopt,
         kernel = wanted_kernel_, options = options_, last = outcome_](Runner& runner, const std::stop_token& stop) {
            Result result{before};
            try {
                if (draft) result.scenario = after_edit(runner, before, *draft, kernel, stop);
            } catch (const Error& error) {
                result.draft_error = error;
            }
            try {
                if (result.draft_error && !has_compiled) throw Error(*result.draft_error);
                result.signature = runner.compile(result.scenario.source, result.scenario.kernel, stop)->signature;
                const bool is_unchanged = result.draft_error && last && last->scenario == before;
                result.outcome =
                    is_unchanged ? last : std::make_shared<const Outcome>(runner.run(result.scenario, options, stop));
            } catch (const Error& error) {
                result.failure = error;
            }
            return [this, result] { take(result); };
        });
    // Last, so that a card finishes while the panels update, and one frame shows both.
    mark_busy();
}

void Workspace::take(const Result& result) {
    if (outcome_ && result.failure && result.failure->problem() == Problem::NotEnoughMemory) {
        // The last picture may be what is in the way.
        fail(*result.failure);
        return rerun();
    }
    const bool is_other_kernel =
        signature_ && source::bare_name(result.scenario.kernel) != source::bare_name(scenario_.kernel);
    const bool has_other_shape = result.signature != signature_ || result.scenario.sizes != scenario_.sizes ||
                                 result.scenario.grid_covers != scenario_.grid_covers;
    if (is_other_kernel || (signature_ && has_other_shape)) start_afresh(is_other_kernel ? ViewMode::Data : view_.mode);
    if (is_other_kernel && document_->path().isEmpty() && course_->title().isEmpty())
        title_ = QString::fromStdString(source::bare_name(result.scenario.kernel));
    const bool is_changed = std::exchange(scenario_, result.scenario) != result.scenario;
    signature_ = result.signature;
    failure_ = result.failure;
    draft_error_ = result.draft_error;
    is_draft_new_ = draft_error_.has_value();
    if (!draft_error_) draft_ = scenario_.source;
    take_outcome(result.outcome);
    if (is_other_kernel || has_other_shape) Q_EMIT kernel_changed();
    if (is_changed) Q_EMIT scenario_changed();
}

void Workspace::in_background(JobKind kind, Work work) {
    jobs_.submit(kind, [this, work = std::move(work), target = profiling_->target()](const std::stop_token& stop) {
        runner_->set_target(target);
        Delivery deliver;
        std::optional<EngineStatus> status;
        try {
            status = runner_->status();
            deliver = work(*runner_, stop);
            status = runner_->status();
        } catch (const Cancelled&) {
            return;
        } catch (const std::exception&) {
            deliver = [this, error = current_error()] { fail(error); };
        }
        // Requests come from the UI thread, so by the time this runs there, the token tells whether one has.
        QMetaObject::invokeMethod(
            this,
            [this, stop, status, deliver] {
                if (stop.stop_requested()) return;
                const bool had_card = has_card();
                if (status) note_engine(*status);
                deliver();
                // The card went during this work, and took the trace with it.
                if (had_card && !has_card() && !busy_ && outcome_ && outcome_->engine == EngineKind::Gpu) rerun();
            },
            Qt::QueuedConnection);
    });
}

void Workspace::note_engine(const EngineStatus& status) {
    if (engine_ && engine_->card == status.card) return;
    engine_ = status;
    Q_EMIT engine_changed();
}

void Workspace::fail(const Error& error) {
    cancel_work();
    // Tells those who wait for the cancelled work, as a new run does.
    mark_busy();
    failure_ = error;
    take_outcome(nullptr);
}

void Workspace::take_outcome(std::shared_ptr<const Outcome> outcome) {
    outcome_ = std::move(outcome);
    busy_ = false;
    shown_ = outcome_ ? outcome_->trace : std::nullopt;
    if (shown_) {
        if (std::exchange(needs_first_view_, false)) {
            view_.buffer = shown_->main_buffer();
            view_.slice = slices() / 2;
        }
        for (BufferTrace& array : replay::shared_arrays(*outcome_)) shown_->buffers.push_back(std::move(array));
    }
    selection_.access.reset();
    const auto is_gone = [&](const Spot& spot) {
        return shown_ && spot.element && spot.element->buffer >= shown_->buffers.size();
    };
    if (is_gone(selection_.spot)) selection_ = {};
    if (is_gone(hovered_)) hovered_ = {};
    view_ = valid(view_);
    Q_EMIT ran();
    Q_EMIT outcome_changed();
}

void Workspace::amend_outcome(std::shared_ptr<const Outcome> outcome) {
    outcome_ = std::move(outcome);
    Q_EMIT outcome_changed();
}

void Workspace::show_shared_arrays(const std::vector<BufferTrace>& arrays) {
    std::ranges::copy(arrays,
                      shown_->buffers.begin() + static_cast<std::ptrdiff_t>(outcome_->arguments.buffers.size()));
}

void Workspace::read_trace(const std::function<void()>& reading) {
    try {
        reading();
    } catch (const Error&) {
        // Not from inside the paint event or signal that was reading.
        if (!std::exchange(busy_, true)) QMetaObject::invokeMethod(this, &Workspace::rerun, Qt::QueuedConnection);
    }
}

void Workspace::announce_all(const QString& title) {
    title_ = title;
    for (const auto changed : {&Workspace::draft_changed, &Workspace::kernel_changed, &Workspace::document_changed,
                               &Workspace::engine_changed, &Workspace::view_changed, &Workspace::outcome_changed,
                               &Workspace::program_changed, &Workspace::course_changed, &Workspace::presenting_changed})
        Q_EMIT(this->*changed)();
    rerun();
}

void Workspace::set_display_path(DisplayPath path, std::optional<Error> why_no_interop) {
    why_no_interop_ = std::move(why_no_interop);
    if (std::exchange(display_path_, path) != path) Q_EMIT engine_changed();
}

}  // namespace gridlens::ui
