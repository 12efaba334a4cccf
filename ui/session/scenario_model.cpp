#include "ui/session/scenario_model.h"

#include <utility>

#include "gpu/source/device_code.h"
#include "gpu/source/host_lines.h"

namespace gridlens::ui {

void ScenarioModel::open(Scenario scenario, const QString& title) { open(std::move(scenario), title, false); }

void ScenarioModel::open_without_launch(Source source) {
    Scenario scenario;
    scenario.source = std::move(source);
    open(scenario, QString::fromStdString(scenario.source.name), true);
}

void ScenarioModel::open(Scenario scenario, const QString& title, bool waits_for_launch) {
    waits_for_launch_ = waits_for_launch;
    draft_ = scenario.source;
    wanted_kernel_.clear();
    is_draft_new_ = true;
    title_ = title;
    replace(std::move(scenario));
    Q_EMIT opened();
    settle_and_run();
    Q_EMIT kernel_changed();
}

void ScenarioModel::adopt(Scenario scenario) {
    waits_for_launch_ = false;
    is_draft_new_ = draft_ != scenario.source;
    wanted_kernel_ = is_draft_new_ ? scenario.kernel : std::string();
    replace(std::move(scenario));
    settle_and_run();
    Q_EMIT kernel_changed();
}

void ScenarioModel::replace(Scenario scenario) {
    Q_EMIT kernel_about_to_change(KernelChange::Kernel);
    scenario_ = std::move(scenario);
    draft_error_.reset();
    signature_.reset();
    Q_EMIT replaced();
}

void ScenarioModel::settle_and_run() {
    scenario_.settle();
    // The run comes first, so that a card finishes while the panels update, and one frame shows both.
    Q_EMIT run_needed(false);
    Q_EMIT changed();
}

void ScenarioModel::edit_source(Source source) {
    source.text = source::with_kernel_kept(scenario_.source.text, source.text);
    const bool is_same = source == draft_;
    draft_ = std::move(source);
    Q_EMIT draft_changed();
    if (is_same) return;
    wanted_kernel_.clear();
    is_draft_new_ = true;
    Q_EMIT run_needed(true);
}

void ScenarioModel::choose_kernel(const std::string& name) {
    if (name == scenario_.kernel && !draft_error_) return;
    wanted_kernel_ = name;
    is_draft_new_ = true;
    settle_and_run();
}

void ScenarioModel::change(const std::function<void(Scenario&)>& edit) {
    const Scenario before = scenario_;
    edit(scenario_);
    scenario_.settle();
    if (scenario_ == before) return;
    if (scenario_.source != before.source) {
        draft_ = scenario_.source;
        Q_EMIT draft_changed();
    }
    settle_and_run();
}

void ScenarioModel::set_block(Dim3 block) {
    change([&](Scenario& scenario) {
        scenario.launch.block = block;
        scenario.guesses.block = false;
    });
}

void ScenarioModel::set_grid(Dim3 grid) {
    change([&](Scenario& scenario) { scenario.fix_grid(grid); });
}

void ScenarioModel::set_grid_fits(bool fits) {
    change([&](Scenario& scenario) { fits ? scenario.fit_grid() : scenario.fix_grid(scenario.launch.grid); });
}

void ScenarioModel::use_picture(const std::shared_ptr<const Picture>& picture) {
    Q_EMIT kernel_about_to_change(KernelChange::Picture);
    change([&](Scenario& scenario) { scenario.use_picture(picture); });
    Q_EMIT kernel_changed();
}

void ScenarioModel::accept(const Completed& completed, const std::function<void()>& take_outcome) {
    const Scenario& scenario = completed.scenario;
    std::optional<KernelChange> change;
    if (completed.signature != signature_ || scenario.sizes != scenario_.sizes ||
        scenario.grid_covers != scenario_.grid_covers)
        change = signature_ ? KernelChange::Parameters : KernelChange::Compiled;
    if (signature_ && source::bare_name(scenario.kernel) != source::bare_name(scenario_.kernel)) {
        change = KernelChange::Kernel;
        if (!is_title_fixed_) title_ = QString::fromStdString(source::bare_name(scenario.kernel));
    }
    if (change) Q_EMIT kernel_about_to_change(*change);
    const bool is_changed = std::exchange(scenario_, scenario) != scenario;
    signature_ = completed.signature;
    draft_error_ = completed.draft_error;
    is_draft_new_ = draft_error_.has_value();
    if (!draft_error_) draft_ = scenario_.source;
    take_outcome();
    if (change) Q_EMIT kernel_changed();
    if (is_changed) Q_EMIT changed();
}

void ScenarioModel::announce(const QString& title) {
    title_ = title;
    Q_EMIT draft_changed();
    Q_EMIT kernel_changed();
    Q_EMIT changed();
}

}  // namespace gridlens::ui
