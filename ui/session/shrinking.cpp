#include "ui/session/shrinking.h"

#include <algorithm>
#include <utility>

#include "gpu/lower/compiled_kernel.h"
#include "ui/session/run_model.h"
#include "ui/session/scenario_model.h"
#include "ui/session/worker.h"

namespace gridlens::ui {

Shrinking::Shrinking(const Models& models) : models_(models) {
    connect(&models.scenario, &ScenarioModel::kernel_about_to_change, this, [this](KernelChange change) {
        if (change < KernelChange::Parameters) return;
        large_.reset();
        edit_.reset();
    });
    connect(&models.scenario, &ScenarioModel::draft_changed, this, &Shrinking::follow_undo);
    connect(&models.run, &RunModel::started, this, [this] {
        is_busy_ = false;
        failure_.reset();
    });
    connect(&models.run, &RunModel::outcome_changed, this, &Shrinking::changed);
}

bool Shrinking::is_offered() const {
    const Outcome* outcome = models_.run.outcome();
    if (outcome == nullptr || !outcome->trace || outcome->scenario.recorded || models_.scenario.draft_error())
        return false;
    const bool has_random_data = std::ranges::any_of(
        outcome->scenario.buffers, [](const auto& named) { return named.second.fill == Fill::Random; });
    return !can_restore() && (!is_small(outcome->scenario) || has_random_data);
}

std::vector<ConstantEdit> Shrinking::offered_edits() const {
    const Outcome* outcome = models_.run.outcome();
    if (outcome == nullptr || !outcome->trace || outcome->scenario.recorded || models_.scenario.draft_error() ||
        is_small(outcome->scenario))
        return {};
    // A kernel that places its block by a constant cannot take a smaller one. For any other, that is tried first.
    return can_restore() || outcome->kernel->axes.tile[0] > 2 ? smaller_constants(*outcome)
                                                              : std::vector<ConstantEdit>();
}

/// After an edit of constants, the user's later edits would be lost with the small text.
bool Shrinking::can_restore() const {
    const std::string& text = models_.scenario.draft().text;
    return large_ && (!edit_ || text == large_->source.text || text == (*edit_)[1].source.text);
}

void Shrinking::shrink(bool edits_constants) {
    if (models_.run.busy() || models_.run.outcome() == nullptr) return;
    is_busy_ = true;
    const std::vector<ConstantEdit> edits = edits_constants ? offered_edits() : std::vector<ConstantEdit>();
    models_.worker.submit(JobKind::Shrink, [this, edits, outcome = models_.run.outcome_ptr()](
                                               Runner& runner, const std::stop_token& stop) {
        std::optional<Scenario> small;
        std::optional<Error> failure;
        try {
            small = make_small(runner, *outcome, edits, stop);
        } catch (const Error& error) {
            failure = error;
        }
        return [=, this] {
            is_busy_ = false;
            failure_ = failure;
            if (small) {
                if (!can_restore()) {
                    large_ = outcome->scenario;
                    edit_.reset();
                }
                if (!edits.empty()) edit_ = {outcome->scenario, *small};
                models_.scenario.change([&](Scenario& scenario) { scenario = *small; });
            }
            Q_EMIT changed();
        };
    });
    Q_EMIT changed();
}

void Shrinking::restore() {
    if (!can_restore()) return;
    Scenario large = *std::exchange(large_, std::nullopt);
    if (!std::exchange(edit_, std::nullopt)) large.source = models_.scenario.current().source;
    models_.scenario.change([&](Scenario& scenario) { scenario = large; });
    Q_EMIT changed();
}

void Shrinking::follow_undo() {
    for (std::size_t side = 0; side < 2 && edit_; ++side) {
        const Scenario wanted = (*edit_)[side];
        if (models_.scenario.draft().text != wanted.source.text ||
            models_.scenario.current().source.text != (*edit_)[1 - side].source.text)
            continue;
        if (side == 0 && large_ == wanted)
            large_.reset();
        else if (!large_)
            large_ = (*edit_)[0];
        return models_.scenario.change([&](Scenario& scenario) { scenario = wanted; });
    }
}

}  // namespace gridlens::ui
