#include "ui/session/session.h"

#include "gpu/run/runner.h"

namespace gridlens::ui {

Session::Session(std::unique_ptr<Runner> runner, const RunOptions& options) : worker(std::move(runner), options) {}

// The worker is destroyed last. Before that, the other models free their traces, which on a card means waiting for any
// kernel that still runs.
Session::~Session() { worker.cancel_all(); }

void Session::announce_all(const QString& title) {
    scenario.announce(title);
    document.announce();
    worker.announce();
    view.announce();
    run.announce();
    project.announce();
    program.announce();
    course.announce();
    lesson_draft.announce();
    presentation.announce();
    run.rerun();
}

}  // namespace gridlens::ui
