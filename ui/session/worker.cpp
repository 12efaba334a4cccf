#include "ui/session/worker.h"

#include "gpu/run/runner.h"

namespace gridlens::ui {

Worker::Worker(std::unique_ptr<Runner> runner, RunOptions options)
    : runner_(std::move(runner)), options_(std::move(options)) {}

Worker::~Worker() = default;

void Worker::submit(JobKind kind, Work work) {
    jobs_.submit(kind, [this, work = std::move(work), target = target_](const std::stop_token& stop) {
        runner_->target().set(target);
        Delivery deliver;
        std::optional<EngineStatus> status;
        try {
            status = runner_->engines().status();
            deliver = work(*runner_, stop);
            status = runner_->engines().status();
        } catch (const Cancelled&) {
            return;
        } catch (const std::exception&) {
            deliver = [this, error = current_error()] { Q_EMIT failed(error); };
        }
        // The token is checked on the UI thread, where jobs are also cancelled, so no cancellation can slip in between
        // the check and the delivery.
        QMetaObject::invokeMethod(
            this,
            [this, stop, status, deliver] {
                if (stop.stop_requested()) return;
                const bool had_card = has_card();
                if (status) note_engine(*status);
                deliver();
                if (had_card && !has_card()) Q_EMIT card_lost();
            },
            Qt::QueuedConnection);
    });
}

void Worker::cancel_all() {
    for (int kind = 0; kind <= static_cast<int>(JobKind::Sweep); ++kind) jobs_.cancel(static_cast<JobKind>(kind));
}

RunOptions Worker::options() const {
    RunOptions quick = options_;
    if (quick.build == BuildChoice::Both) quick.build = BuildChoice::Optimised;
    return quick;
}

EngineChoice Worker::engine_choice() const { return runner_->engines().choice(); }

std::optional<double> Worker::progress() const { return runner_->engines().progress(); }

void Worker::note_engine(const EngineStatus& status) {
    if (engine_ && engine_->card == status.card) return;
    engine_ = status;
    Q_EMIT engine_changed();
}

}  // namespace gridlens::ui
