#include "ui/session/shape_table.h"

#include <algorithm>

#include "gpu/run/block_shapes.h"
#include "gpu/run/profile.h"
#include "gpu/run/runner.h"
#include "ui/session/measuring.h"
#include "ui/session/profiling.h"
#include "ui/session/run_model.h"
#include "ui/session/scenario_model.h"
#include "ui/session/worker.h"

namespace gridlens::ui {
namespace {

/// Gives the scenario that launch. The grid keeps fitting the data if that yields the launch's grid, and is fixed
/// otherwise.
Scenario with_launch(const Scenario& open, const Launch& launch) {
    Scenario scenario = with_block(open, launch.block);
    if (scenario.launch.grid != launch.grid)
        scenario.fitted_grid() == launch.grid ? scenario.fit_grid() : scenario.fix_grid(launch.grid);
    if (scenario.launch.shared_bytes != launch.shared_bytes) scenario.set_shared_bytes(launch.shared_bytes);
    scenario.settle();
    return scenario;
}

}  // namespace

ShapeTable::ShapeTable(const Models& models) : models_(models) {
    // A card tries a shape faster than the window can draw its row, so a sweep reports its rows in batches.
    batch_delay_.setSingleShot(true);
    batch_delay_.setInterval(std::chrono::milliseconds(120));
    connect(&batch_delay_, &QTimer::timeout, this, &ShapeTable::changed);
    connect(&models.scenario, &ScenarioModel::replaced, this, [this] {
        pinned_.clear();
        rows_.clear();
        cancel_sweep();
        set_second_shape(std::nullopt);
    });
    connect(&models.run, &RunModel::finished, this, &ShapeTable::follow_run);
    connect(&models.measuring, &Measuring::sheet_changed, this, &ShapeTable::rerun_rows);
    connect(&models.profiling, &Profiling::profile_changed, this, &ShapeTable::note_open_shape);
    connect(&models.measuring, &Measuring::times_changed, this, &ShapeTable::note_open_shape);
}

void ShapeTable::follow_run() {
    const bool has_lost_card =
        second_shape_ && second_shape_->outcome.engine == EngineKind::Gpu && !models_.worker.has_card();
    if (has_lost_card || !is_same_work(tried_scenario_, models_.scenario.current())) {
        tried_scenario_ = models_.scenario.current();
        rows_.clear();
        waiting_.clear();
        plan(pinned_);
        if (second_shape_launch_)
            second_shape_launch_ = with_block(tried_scenario_, second_shape_launch_->block).launch;
        if (std::exchange(second_shape_, nullptr)) Q_EMIT second_shape_changed();
    }
    // Resume the jobs that the run cancelled when it started.
    if (!second_shape_) run_second_shape();
    try_next();
}

void ShapeTable::note_open_shape() {
    const Profiling& profiling = models_.profiling;
    if (models_.run.busy() || !profiling.is_current() || profiling.outcome() != models_.run.outcome()) return;
    if (std::exchange(target_, profiling.target()) != profiling.target()) rerun_rows();
    ShapeResult result = ShapeResult::of(*profiling.outcome(), *profiling.profile());
    const Times& times = models_.measuring.times();
    const ShapeResult* known = row(result.launch);
    // A row keeps its first time, or a click would reorder the table under the pointer.
    if (result.has_error())
        result.time.reset();
    else if (known != nullptr && known->time)
        result.time = known->time;
    else if (target_.register_cap != 0)
        result.time = profiling.capped_time();
    else if (times.is_current)
        result.time = times.latest->kernel;
    store_row(result);
}

void ShapeTable::rerun_rows() {
    std::vector<Dim3> blocks(rows_.size());
    std::ranges::transform(rows_, blocks.begin(), [](const ShapeResult& each) { return each.launch.block; });
    rows_.clear();
    plan(blocks);
    try_next();
}

void ShapeTable::store_row(const ShapeResult& result) {
    const auto known = std::ranges::find(rows_, result.launch, &ShapeResult::launch);
    (known != rows_.end() ? *known : rows_.emplace_back()) = result;
    std::ranges::stable_sort(rows_, comes_before);
    if (!is_sweeping())
        Q_EMIT changed();
    else if (!batch_delay_.isActive())
        batch_delay_.start();
}

const ShapeResult* ShapeTable::row(const Launch& launch) const {
    const auto found = std::ranges::find(rows_, launch, &ShapeResult::launch);
    return found != rows_.end() ? &*found : nullptr;
}

void ShapeTable::load(const Launch& launch) {
    models_.scenario.change([wanted = launch](Scenario& scenario) { scenario = with_launch(scenario, wanted); });
}

bool ShapeTable::is_pinned(Dim3 block) const { return std::ranges::count(pinned_, block) != 0; }

void ShapeTable::set_pinned(Dim3 block, bool pinned) {
    std::erase(pinned_, block);
    if (pinned) pinned_.push_back(block);
    Q_EMIT changed();
}

void ShapeTable::clear() {
    std::erase_if(rows_, [&](const ShapeResult& each) {
        return !is_pinned(each.launch.block) && each.launch != models_.scenario.current().launch;
    });
    cancel_sweep();
}

void ShapeTable::sweep() {
    const Scenario& scenario = models_.scenario.current();
    std::vector<Dim3> blocks = sensible_shapes(std::max(work_rank(scenario), scenario.launch.block.rank()));
    // With no card, running a shape again would tell nothing new.
    if (!models_.worker.has_card())
        std::erase_if(blocks, [&](Dim3 block) { return row(with_block(scenario, block).launch) != nullptr; });
    plan(blocks);
    try_next();
}

void ShapeTable::cancel_sweep() {
    waiting_.clear();
    models_.worker.cancel(JobKind::Sweep);
    plan({});
}

void ShapeTable::plan(const std::vector<Dim3>& blocks) {
    for (const Dim3 block : blocks)
        if (std::ranges::count(waiting_, block) == 0) waiting_.push_back(block);
    planned_ = waiting_.size();
    last_error_.reset();
    Q_EMIT changed();
}

/// Each shape is a job of its own, so that whatever the user asks for meanwhile can run between two shapes.
void ShapeTable::try_next() {
    if (waiting_.empty() || models_.run.busy() || models_.run.outcome() == nullptr) return;
    models_.worker.submit(
        JobKind::Sweep,
        [this, scenario = with_block(models_.scenario.current(), waiting_.front()), options = models_.worker.options(),
         target = target_](Runner& runner, const std::stop_token& stop) -> Worker::Delivery {
            try {
                return [this, scenario, target, tried = try_shape(runner, scenario, options, stop)] {
                    ShapeResult result = tried;
                    if (!result.time && !result.has_error())
                        result.time = models_.measuring.stored_time(scenario, target.register_cap);
                    waiting_.pop_front();
                    try_next();
                    store_row(result);
                };
            } catch (const Error& error) {
                return [this, error] {
                    last_error_ = error;
                    waiting_.pop_front();
                    try_next();
                    Q_EMIT changed();
                };
            }
        });
}

void ShapeTable::set_second_shape(std::optional<Launch> launch) {
    models_.worker.cancel(JobKind::SecondShape);
    second_shape_launch_ = launch;
    second_shape_.reset();
    run_second_shape();
    Q_EMIT second_shape_changed();
}

void ShapeTable::run_second_shape() {
    if (!second_shape_launch_ || models_.run.busy() || models_.run.outcome() == nullptr) return;
    auto job = [this, scenario = with_launch(models_.scenario.current(), *second_shape_launch_),
                options = models_.worker.options()](Runner& runner, const std::stop_token& stop) {
        const auto second_shape = std::make_shared<SecondShape>(SecondShape{runner.run(scenario, options, stop), {}});
        second_shape->traffic = profile_launch(runner, second_shape->outcome, options.trace, stop).traffic;
        return [this, second_shape] {
            second_shape_ = second_shape;
            if (row(*second_shape_launch_) == nullptr) plan({second_shape_launch_->block});
            try_next();
            Q_EMIT second_shape_changed();
        };
    };
    models_.worker.submit(JobKind::SecondShape, std::move(job));
}

}  // namespace gridlens::ui
