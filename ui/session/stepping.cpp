#include "ui/session/stepping.h"

#include <QScopedValueRollback>
#include <algorithm>
#include <utility>

#include "ui/session/presentation_model.h"
#include "ui/session/run_model.h"
#include "ui/session/scenario_model.h"
#include "ui/session/selection_model.h"
#include "ui/session/worker.h"

namespace gridlens::ui {

Stepping::Stepping(const Models& models) : models_(models) {
    connect(&player_, &QTimer::timeout, this, [this] {
        if (step_ + 2 >= steps_.size()) player_.stop();
        seek(steps_[std::min(step_ + 1, steps_.size() - 1)].end);
        Q_EMIT moved();
    });
    connect(&models.scenario, &ScenarioModel::kernel_about_to_change, this, [this](KernelChange change) {
        if (change != KernelChange::Kernel) return;
        player_.stop();
        recording_.reset();
        chosen_focus_.reset();
        chosen_block_.reset();
        chosen_grain_.reset();
        chosen_rows_.reset();
        wanted_place_.reset();
    });
    connect(&models.run, &RunModel::started, this, [this] {
        player_.stop();
        is_stale_ = true;
        is_busy_ = is_open();
        Q_EMIT recording_changed();
        Q_EMIT moved();
    });
    connect(&models.run, &RunModel::finished, this, &Stepping::follow_view);
    connect(&models.presentation, &PresentationModel::page_changed, this, &Stepping::follow_view);
    connect(&models.selection, &SelectionModel::changed, this, &Stepping::follow_selection);
}

bool Stepping::is_open() const { return models_.presentation.view() == MainView::Steps; }

std::optional<StageScene> Stepping::scene() const {
    if (!recording_) return std::nullopt;
    const std::optional<steps::Focus>& focus = chosen_focus_ ? chosen_focus_ : recording_->main_result;
    return StageScene{
        *recording_,
        steps_[step_],
        grain_,
        focus ? &*focus : nullptr,
        chosen_focus_.has_value(),
        thread_,
        !recording_->flow.groups.empty() && chosen_rows_.value_or(recording_->flow.suits_rows(recording_->run))};
}

/// Without a choice, an inner block, because one on an edge has less to show.
std::uint32_t Stepping::wanted_block() const {
    const Trace& trace = *models_.run.trace();
    const Dim3 grid = trace.launch.grid;
    if (chosen_block_ && *chosen_block_ < grid.count()) return *chosen_block_;
    std::optional<ThreadNumber> thread;
    models_.run.read_trace([&] { thread = models_.selection.current().thread_in(trace); });
    return static_cast<std::uint32_t>(thread ? *thread / trace.launch.block.count()
                                             : grid.flatten({(grid.x - 1) / 2, (grid.y - 1) / 2, (grid.z - 1) / 2}));
}

void Stepping::follow_view() {
    if (!is_open()) {
        // No recording is made for a view that was left while the run was under way.
        is_busy_ = is_busy_ && !is_stale_;
        return set_playing(false);
    }
    is_busy_ = is_busy_ || is_stale_;
    if (!is_stale_ || models_.run.busy()) return;
    if (models_.run.trace() != nullptr) return record({wanted_block()});
    failure_.reset();
    race_.reset();
    take(nullptr, {});
}

void Stepping::record(steps::BlockChoice choice, const std::optional<Finding>& finding, bool tries_orders) {
    player_.stop();
    is_stale_ = false;
    is_busy_ = true;
    models_.worker.submit(
        JobKind::Steps, [=, this, outcome = models_.run.outcome_ptr(), options = models_.worker.options().trace](
                            Runner&, const std::stop_token& stop) {
            std::shared_ptr<const Recording> recording;
            std::optional<ShownRace> race;
            std::optional<Error> failure;
            try {
                if (tries_orders)
                    race = {*finding, steps::try_both_orders(*outcome, std::get<Race>(finding->detail), options, stop)};
                recording = std::make_shared<const Recording>(
                    steps::record_block(*outcome, race ? race->orders[0].choice : choice, options, stop),
                    outcome->scenario);
            } catch (const Error& error) {
                failure = error;
            }
            return [=, this] {
                failure_ = failure;
                if (tries_orders || !finding) race_ = race;
                take(recording, finding);
            };
        });
    Q_EMIT recording_changed();
}

void Stepping::take(std::shared_ptr<const Recording> recording, const std::optional<Finding>& finding) {
    const bool was_inside = recording_ && step_ + 1 < steps_.size();
    const std::size_t old_count = steps_.size();
    is_busy_ = false;
    recording_ = std::move(recording);
    chosen_focus_.reset();
    if (recording_) {
        const steps::BlockRun& run = recording_->run;
        grain_ = chosen_grain_.value_or(steps::usual_grain(run));
        steps_ = steps::cut_into_steps(run, grain_);
        // The last step shows the whole picture. But a user who edits a value or tries another block stays where they
        // are.
        if (!was_inside || steps_.size() != old_count) step_ = steps_.size() - 1;
        thread_ = recording_->main_result ? recording_->main_result->thread : 0;
        adopt_selection();
        if (const auto place = std::exchange(wanted_place_, std::nullopt)) go_to_place(*place);
    }
    Q_EMIT recording_changed();
    const auto found = recording_ && finding ? steps::moment_of(recording_->run, *finding) : std::nullopt;
    if (found) {
        if (found->cell) chosen_focus_ = steps::focus_on(recording_->run, *found->cell, found->moment.line + 1);
        go_to(found->moment);
    } else {
        Q_EMIT moved();
    }
}

void Stepping::follow_selection() {
    if (is_sharing_) return;
    chosen_block_.reset();
    if (models_.run.trace() == nullptr || !recording_) return;
    is_stale_ |= !models_.selection.current().pick.empty() && wanted_block() != recording_->run.block;
    if (is_stale_) return follow_view();
    chosen_focus_.reset();
    adopt_selection();
    Q_EMIT moved();
}

void Stepping::adopt_selection() {
    const steps::BlockRun& run = recording_->run;
    const Trace* trace = models_.run.trace();
    const Pick& pick = models_.selection.current().pick;
    if (pick.element) {
        const auto array = run.find_array(trace->buffers[pick.element->buffer].buffer.name);
        const steps::ArrayUse* use = array ? recording_->flow.use_of(*array) : nullptr;
        if (use != nullptr && std::ranges::binary_search(use->elements, pick.element->index))
            chosen_focus_ = steps::focus_on(run, {*array, pick.element->index}, run.end());
        if (chosen_focus_) thread_ = chosen_focus_->thread;
    } else if (pick.thread && run.launch.contains(*pick.thread)) {
        thread_ = run.launch.number_of(*pick.thread) % run.threads();
        chosen_focus_ = steps::main_result(run, thread_);
    }
}

/// The other views show the same element or thread.
void Stepping::share_choice() {
    const steps::BlockRun& run = recording_->run;
    const Trace* trace = models_.run.trace();
    if (trace == nullptr || is_stale_) return;
    chosen_block_ = run.block;
    Pick pick{.thread = run.launch.id_of(run.block * run.threads() + thread_)};
    for (std::size_t index = 0; index < trace->buffers.size() && chosen_focus_ && chosen_focus_->thread == thread_;
         ++index) {
        const Buffer& buffer = trace->buffers[index].buffer;
        const steps::Cell cell = chosen_focus_->cell;
        if (!models_.run.is_shared(index) && buffer.name == run.arrays[cell.array].name &&
            static_cast<std::uint64_t>(cell.element) < buffer.shape.count())
            pick = {ElementRef{index, cell.element}, chosen_focus_->write ? Direction::Writes : Direction::Reads};
    }
    const QScopedValueRollback sharing(is_sharing_, true);
    models_.selection.select({pick});
}

void Stepping::show_block(std::uint32_t block) {
    chosen_block_ = block;
    is_stale_ = true;
    follow_view();
}

void Stepping::seek(steps::Time time) {
    step_ = std::ranges::lower_bound(steps_, time, {}, &steps::Step::end) - steps_.begin();
}

void Stepping::set_grain(steps::Grain grain) {
    if (!recording_) return;
    const steps::Time time = steps_[step_].end;
    chosen_grain_ = grain;
    if (std::exchange(grain_, grain) != grain) steps_ = steps::cut_into_steps(recording_->run, grain);
    seek(time);
    Q_EMIT moved();
}

void Stepping::set_rows(bool shows_rows) {
    chosen_rows_ = shows_rows;
    Q_EMIT moved();
}

void Stepping::go_to_step(std::size_t step) {
    if (!recording_) return;
    player_.stop();
    step_ = std::min(step, steps_.size() - 1);
    Q_EMIT moved();
}

bool Stepping::move(bool forwards) {
    if (!recording_ || (forwards ? step_ + 1 == steps_.size() : step_ == 0)) return false;
    go_to_step(forwards ? step_ + 1 : step_ - 1);
    return true;
}

void Stepping::go_to(steps::Moment moment) {
    if (std::exchange(grain_, steps::Grain::Line) != steps::Grain::Line)
        steps_ = steps::cut_into_steps(recording_->run, grain_);
    chosen_grain_ = grain_;
    thread_ = moment.thread;
    go_to_step(moment.line);
}

void Stepping::set_playing(bool plays) {
    if (plays == is_playing() || !recording_) return;
    if (plays && step_ + 1 == steps_.size()) step_ = 0;
    // A few steps are slow enough to talk over, and many still end within a minute.
    const int interval = std::clamp(30'000 / static_cast<int>(steps_.size()), 60, 1100);
    plays ? player_.start(interval) : player_.stop();
    Q_EMIT moved();
}

/// Selecting an element opens the block that handles it.
bool Stepping::go_to_owner(steps::Cell cell) {
    const Trace* trace = models_.run.trace();
    for (std::size_t index = 0; trace != nullptr && !is_stale_ && index < trace->buffers.size(); ++index) {
        const BufferTrace& traced = trace->buffers[index];
        if (models_.run.is_shared(index) || traced.buffer.name != recording_->run.arrays[cell.array].name) continue;
        const Pick pick{ElementRef{index, cell.element}, traced.writes.cells ? Direction::Writes : Direction::Reads};
        bool has_owner = false;
        models_.run.read_trace([&] { has_owner = pick.thread_in(*trace).has_value(); });
        if (has_owner) models_.selection.select({pick});
        return has_owner;
    }
    return false;
}

void Stepping::choose_cell(steps::Cell cell, std::optional<steps::Time> time) {
    if (!recording_) return;
    steps::Focus focus = steps::focus_on(recording_->run, cell, time.value_or(steps_[step_].end));
    if (focus.accesses.empty() && go_to_owner(cell)) return;
    chosen_focus_ = std::move(focus);
    if (!chosen_focus_->accesses.empty()) thread_ = chosen_focus_->thread;
    share_choice();
    Q_EMIT moved();
}

void Stepping::choose_thread(std::uint32_t thread) {
    if (!recording_ || thread >= recording_->run.threads()) return;
    thread_ = thread;
    chosen_focus_ = steps::main_result(recording_->run, thread);
    share_choice();
    Q_EMIT moved();
}

void Stepping::clear_choice() {
    if (!recording_) return;
    chosen_focus_.reset();
    thread_ = recording_->main_result ? recording_->main_result->thread : 0;
    const QScopedValueRollback sharing(is_sharing_, true);
    models_.selection.select({});
    Q_EMIT moved();
}

void Stepping::reveal(const Finding& finding) {
    const Trace* trace = models_.run.trace();
    if (trace == nullptr || models_.run.busy()) return;
    const std::optional<ThreadNumber> thread = finding.example().thread;
    chosen_block_ = thread ? static_cast<std::uint32_t>(*thread / trace->launch.block.count()) : wanted_block();
    const auto* race = std::get_if<Race>(&finding.detail);
    race_.reset();
    record({*chosen_block_}, finding, race != nullptr && race->has_two_orders());
    models_.presentation.show_view(MainView::Steps);
    window_ = {0, 0, 1, 1};
    Q_EMIT window_requested();
}

void Stepping::show_order(std::size_t order) {
    if (!race_ || models_.run.busy() || is_stale_) return;
    race_->shown = order;
    record(race_->orders[order].choice, race_->finding);
}

}  // namespace gridlens::ui
