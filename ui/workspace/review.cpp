#include "ui/workspace/review.h"

#include "gpu/run/runner.h"
#include "ui/workspace/workspace.h"

namespace gridlens::ui {

Review::Review(Workspace& workspace, bool checks_as_written)
    : workspace_(workspace), checks_as_written_(checks_as_written) {
    pause_.setSingleShot(true);
    QObject::connect(&pause_, &QTimer::timeout, [this] { start(); });
    QObject::connect(&workspace, &Workspace::ran, [this] {
        causes_.clear();
        differences_.clear();
        why_not_compared_.reset();
        is_trying_ = false;
        const bool shows_failure = awkward_ && awkward_->smallest_failure;
        if (awkward_ &&
            workspace_.scenario() != (shows_failure ? awkward_->smallest_failure->scenario : before_awkward_))
            awkward_.reset();
        is_done_ = workspace_.outcome() == nullptr;
        postpone();
    });
    // There is one worker, and what the user has just clicked comes first.
    for (const auto asked : {&Workspace::selection_changed, &Workspace::view_changed})
        QObject::connect(&workspace, asked, [this] { postpone(); });
}

void Review::postpone() {
    if (is_done_) return;
    workspace_.cancel(JobKind::Review);
    // Someone with a finding is waiting for its cause; a clean run is timed first.
    pause_.start(std::chrono::milliseconds(workspace_.outcome()->findings.empty() ? 200 : 30));
}

void Review::start() {
    if (workspace_.busy() || workspace_.outcome() == nullptr) return;
    workspace_.in_background(JobKind::Review,
                             [this, first = workspace_.shared_outcome(), options = workspace_.options(),
                              checks_as_written = checks_as_written_](Runner& runner, const std::stop_token& stop) {
                                 const auto outcome = std::make_shared<Outcome>(*first);
                                 std::vector<Cause> causes;
                                 std::vector<Difference> differences;
                                 std::optional<Error> failure;
                                 try {
                                     if (checks_as_written) runner.add_errors_as_written(*outcome, options, stop);
                                     causes = find_causes(runner, *outcome, options, stop);
                                     differences = compare_with_reference(runner, *outcome, stop);
                                 } catch (const Error& error) {
                                     failure = error;
                                 }
                                 return [=, this] {
                                     is_done_ = true;
                                     causes_ = causes;
                                     differences_ = differences;
                                     why_not_compared_ = failure;
                                     if (outcome->findings.size() != first->findings.size())
                                         workspace_.amend_outcome(outcome);
                                     Q_EMIT workspace_.review_changed();
                                 };
                             });
}

void Review::try_awkward_sizes() {
    if (workspace_.busy() || workspace_.outcome() == nullptr) return;
    if (!awkward_) before_awkward_ = workspace_.scenario();
    is_trying_ = true;
    postpone();
    workspace_.in_background(JobKind::Awkward, [this, scenario = before_awkward_, options = workspace_.options()](
                                                   Runner& runner, const std::stop_token& stop) {
        return [this, found = gridlens::try_awkward_sizes(runner, scenario, options, stop)] {
            is_trying_ = false;
            awkward_ = found;
            if (found.smallest_failure)
                workspace_.change_scenario([&](Scenario& open) { open = found.smallest_failure->scenario; });
            Q_EMIT workspace_.review_changed();
        };
    });
    Q_EMIT workspace_.review_changed();
}

void Review::leave_awkward_size() {
    awkward_.reset();
    workspace_.change_scenario([&](Scenario& scenario) { scenario = before_awkward_; });
    Q_EMIT workspace_.review_changed();
}

}  // namespace gridlens::ui
