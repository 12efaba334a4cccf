#include "ui/session/review.h"

#include <algorithm>

#include "gpu/run/runner.h"
#include "ui/session/run_model.h"
#include "ui/session/scenario_model.h"
#include "ui/session/selection_model.h"
#include "ui/session/view_model.h"
#include "ui/session/worker.h"

namespace gridlens::ui {

Review::Review(const Models& models) : models_(models) {
    pause_.setSingleShot(true);
    connect(&pause_, &QTimer::timeout, this, &Review::start);
    connect(&models.run, &RunModel::finished, this, [this] {
        causes_.clear();
        assumption_.reset();
        logged_blocks_.reset();
        differences_.clear();
        why_not_compared_.reset();
        is_trying_ = false;
        const bool shows_failure = awkward_ && awkward_->smallest_failure;
        if (awkward_ &&
            models_.scenario.current() != (shows_failure ? awkward_->smallest_failure->scenario : before_awkward_))
            awkward_.reset();
        is_done_ = models_.run.outcome() == nullptr;
        postpone();
    });
    // There is only one worker thread, so the review gives way to whatever the user has just clicked.
    connect(&models.selection, &SelectionModel::changed, this, &Review::postpone);
    connect(&models.view, &ViewModel::changed, this, &Review::postpone);
}

void Review::postpone() {
    if (is_done_) return;
    models_.worker.cancel(JobKind::Review);
    // After a finding, the user is waiting for its cause. After a clean run, a longer pause lets the timing go first.
    pause_.start(std::chrono::milliseconds(models_.run.outcome()->findings.empty() ? 200 : 30));
}

void Review::start() {
    if (models_.run.busy() || models_.run.outcome() == nullptr) return;
    const ExamineOptions options{models_.worker.thorough_options()};
    models_.worker.submit(JobKind::Review, [this, options, first = models_.run.outcome_ptr()](
                                               Runner& runner, const std::stop_token& stop) {
        const auto found = std::make_shared<Examination>(Examination{*first, Stage::Run});
        try {
            // Two calls, so that the errors of the `-G` build are kept if the search for causes throws.
            *found = examine(runner, *found, {options.run, Stage::Check}, stop);
            *found = examine(runner, *found, options, stop);
        } catch (const Error& error) {
            found->why_not_compared = error;
        }
        return [this, found, first] { take(*found, *first); };
    });
}

void Review::take(Examination& found, const Outcome& first) {
    is_done_ = true;
    causes_ = std::move(found.causes);
    for (Cause& cause : causes_)
        if (!offers_remedies_) cause.remedy.reset();
    assumption_ = std::move(found.assumption);
    differences_ = std::move(found.differences);
    why_not_compared_ = found.why_not_compared;
    logged_blocks_ = found.outcome.logged_blocks;
    if (found.outcome.findings.size() != first.findings.size() ||
        std::ranges::any_of(found.outcome.findings, &Finding::is_from_log))
        models_.run.amend_outcome(std::make_shared<Outcome>(std::move(found.outcome)));
    Q_EMIT changed();
}

void Review::try_awkward_sizes() {
    if (models_.run.busy() || models_.run.outcome() == nullptr) return;
    if (!awkward_) before_awkward_ = models_.scenario.current();
    is_trying_ = true;
    postpone();
    models_.worker.submit(
        JobKind::Awkward, [this, scenario = before_awkward_, options = models_.worker.thorough_options()](
                              Runner& runner, const std::stop_token& stop) {
            return [this, found = gridlens::try_awkward_sizes(runner, scenario, options, stop)] {
                is_trying_ = false;
                awkward_ = found;
                if (found.smallest_failure)
                    models_.scenario.change([&](Scenario& open) { open = found.smallest_failure->scenario; });
                Q_EMIT changed();
            };
        });
    Q_EMIT changed();
}

void Review::leave_awkward_size() {
    awkward_.reset();
    models_.scenario.change([&](Scenario& scenario) { scenario = before_awkward_; });
    Q_EMIT changed();
}

}  // namespace gridlens::ui
