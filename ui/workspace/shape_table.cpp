#include "ui/workspace/shape_table.h"

#include <algorithm>

#include "gpu/run/block_shapes.h"
#include "gpu/run/runner.h"
#include "ui/workspace/measuring.h"
#include "ui/workspace/profiling.h"
#include "ui/workspace/workspace.h"

namespace gridlens::ui {
namespace {

/// The grid goes on following the block wherever that gives the launch's.
Scenario with_launch(const Scenario& open, const Launch& launch) {
    Scenario scenario = with_block(open, launch.block);
    if (scenario.launch.grid != launch.grid)
        scenario.fitted_grid() == launch.grid ? scenario.fit_grid() : scenario.fix_grid(launch.grid);
    if (scenario.launch.shared_bytes != launch.shared_bytes) scenario.set_shared_bytes(launch.shared_bytes);
    scenario.settle();
    return scenario;
}

}  // namespace

ShapeTable::ShapeTable(Workspace& workspace) : workspace_(workspace) {
    // A card tries a shape in less time than the window takes to draw its row.
    news_delay_.setSingleShot(true);
    news_delay_.setInterval(std::chrono::milliseconds(120));
    QObject::connect(&news_delay_, &QTimer::timeout, &workspace, &Workspace::shapes_changed);
    QObject::connect(&workspace, &Workspace::replaced, [this] {
        pinned_.clear();
        rows_.clear();
        cancel_sweep();
        set_rival(std::nullopt);
    });
    QObject::connect(&workspace, &Workspace::ran, [this] { follow_run(); });
    QObject::connect(&workspace, &Workspace::sheet_changed, [this] { rerun_rows(); });
    for (const auto changed : {&Workspace::profile_changed, &Workspace::times_changed})
        QObject::connect(&workspace, changed, [this] { note_open_shape(); });
}

void ShapeTable::follow_run() {
    const bool has_lost_card = rival_ && rival_->outcome.engine == EngineKind::Gpu && !workspace_.has_card();
    if (has_lost_card || !is_same_work(work_, workspace_.scenario())) {
        work_ = workspace_.scenario();
        rows_.clear();
        waiting_.clear();
        plan(pinned_);
        if (rival_launch_) rival_launch_ = with_block(work_, rival_launch_->block).launch;
        if (std::exchange(rival_, nullptr)) Q_EMIT workspace_.rival_changed();
    }
    // The run that has just ended cancelled these.
    if (!rival_) run_rival();
    try_next();
}

void ShapeTable::note_open_shape() {
    const Profiling& profiling = workspace_.profiling();
    if (workspace_.busy() || !profiling.is_current() || profiling.outcome() != workspace_.outcome()) return;
    if (std::exchange(target_, profiling.target()) != profiling.target()) rerun_rows();
    ShapeResult result = ShapeResult::of(*profiling.outcome(), *profiling.profile());
    const Times& times = workspace_.measuring().times();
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
    enter(result);
}

void ShapeTable::rerun_rows() {
    std::vector<Dim3> blocks(rows_.size());
    std::ranges::transform(rows_, blocks.begin(), [](const ShapeResult& each) { return each.launch.block; });
    rows_.clear();
    plan(blocks);
    try_next();
}

void ShapeTable::enter(const ShapeResult& result) {
    const auto known = std::ranges::find(rows_, result.launch, &ShapeResult::launch);
    (known != rows_.end() ? *known : rows_.emplace_back()) = result;
    std::ranges::stable_sort(rows_, comes_before);
    if (!is_sweeping())
        Q_EMIT workspace_.shapes_changed();
    else if (!news_delay_.isActive())
        news_delay_.start();
}

const ShapeResult* ShapeTable::row(const Launch& launch) const {
    const auto found = std::ranges::find(rows_, launch, &ShapeResult::launch);
    return found != rows_.end() ? &*found : nullptr;
}

void ShapeTable::load(const Launch& launch) {
    workspace_.change_scenario([wanted = launch](Scenario& scenario) { scenario = with_launch(scenario, wanted); });
}

bool ShapeTable::is_pinned(Dim3 block) const { return std::ranges::count(pinned_, block) != 0; }

void ShapeTable::set_pinned(Dim3 block, bool pinned) {
    std::erase(pinned_, block);
    if (pinned) pinned_.push_back(block);
    Q_EMIT workspace_.shapes_changed();
}

void ShapeTable::clear() {
    std::erase_if(rows_, [&](const ShapeResult& each) {
        return !is_pinned(each.launch.block) && each.launch != workspace_.scenario().launch;
    });
    cancel_sweep();
}

void ShapeTable::sweep() {
    const Scenario& scenario = workspace_.scenario();
    std::vector<Dim3> blocks = sensible_shapes(std::max(work_rank(scenario), scenario.launch.block.rank()));
    // With no card, running a shape again would tell nothing new.
    if (!workspace_.has_card())
        std::erase_if(blocks, [&](Dim3 block) { return row(with_block(scenario, block).launch) != nullptr; });
    plan(blocks);
    try_next();
}

void ShapeTable::cancel_sweep() {
    waiting_.clear();
    workspace_.cancel(JobKind::Sweep);
    plan({});
}

void ShapeTable::plan(const std::vector<Dim3>& blocks) {
    for (const Dim3 block : blocks)
        if (std::ranges::count(waiting_, block) == 0) waiting_.push_back(block);
    planned_ = waiting_.size();
    trouble_.reset();
    Q_EMIT workspace_.shapes_changed();
}

/// A job per shape, so that whatever the user does meanwhile goes first.
void ShapeTable::try_next() {
    if (waiting_.empty() || workspace_.busy() || workspace_.outcome() == nullptr) return;
    workspace_.in_background(
        JobKind::Sweep,
        [this, scenario = with_block(workspace_.scenario(), waiting_.front()), options = workspace_.options(),
         target = target_](Runner& runner, const std::stop_token& stop) -> Workspace::Delivery {
            try {
                return [this, scenario, target, tried = try_shape(runner, scenario, options, stop)] {
                    ShapeResult result = tried;
                    if (!result.time && !result.has_error())
                        result.time = workspace_.measuring().stored_time(scenario, target.register_cap);
                    waiting_.pop_front();
                    try_next();
                    enter(result);
                };
            } catch (const Error& error) {
                return [this, error] {
                    trouble_ = error;
                    waiting_.pop_front();
                    try_next();
                    Q_EMIT workspace_.shapes_changed();
                };
            }
        });
}

void ShapeTable::set_rival(std::optional<Launch> launch) {
    workspace_.cancel(JobKind::Rival);
    rival_launch_ = launch;
    rival_.reset();
    run_rival();
    Q_EMIT workspace_.rival_changed();
}

void ShapeTable::run_rival() {
    if (!rival_launch_ || workspace_.busy() || workspace_.outcome() == nullptr) return;
    workspace_.in_background(
        JobKind::Rival, [this, scenario = with_launch(workspace_.scenario(), *rival_launch_),
                         options = workspace_.options()](Runner& runner, const std::stop_token& stop) {
            const auto rival = std::make_shared<Rival>(Rival{runner.run(scenario, options, stop), {}});
            rival->traffic = runner.profile(rival->outcome, options.trace, stop).traffic;
            return [this, rival] {
                rival_ = rival;
                if (row(*rival_launch_) == nullptr) plan({rival_launch_->block});
                try_next();
                Q_EMIT workspace_.rival_changed();
            };
        });
}

}  // namespace gridlens::ui
