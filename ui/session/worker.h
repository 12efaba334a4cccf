#pragma once

#include <QObject>

#include "gpu/compile/resources.h"
#include "gpu/run/engine_status.h"
#include "gpu/run/outcome.h"
#include "ui/session/job_queue.h"

namespace gridlens {
class Runner;
}

namespace gridlens::ui {

/// The thread on which kernels are compiled and run, and the `Runner` that belongs to it.
///
/// Everything else in a session belongs to the UI thread and has no locks. So a job captures copies of what it needs,
/// and does not touch the models. It returns a function, its delivery, which is called on the UI thread to store the
/// result.
///
/// By then the user may have changed the scenario or the selection, and the result would describe something that is no
/// longer shown. Such a change cancels or replaces the job, and the delivery of a cancelled job is dropped, even if the
/// job had already ended. A delivery therefore does not have to check that its result is still wanted.
class Worker : public QObject {
    Q_OBJECT

public:
    using Delivery = std::function<void()>;
    using Work = std::function<Delivery(Runner&, const std::stop_token&)>;

    Worker(std::unique_ptr<Runner> runner, RunOptions options);
    ~Worker() override;

    /// Queues `work`, and cancels any earlier job of that kind. If `work` throws, `failed` is emitted.
    void submit(JobKind kind, Work work);
    void cancel(JobKind kind) { jobs_.cancel(kind); }
    void cancel_all();

    /// The options for runs that the user is waiting for. They leave out the slow second pass over the `-G` build.
    [[nodiscard]] RunOptions options() const;
    /// The options as the user gave them, which may include that second pass.
    [[nodiscard]] const RunOptions& thorough_options() const { return options_; }
    /// Sets the architecture and the register cap for the jobs that are submitted from now on.
    void set_target(BuildTarget target) { target_ = target; }
    [[nodiscard]] BuildTarget target() const { return target_; }

    [[nodiscard]] EngineChoice engine_choice() const;
    /// Empty until the first job has ended.
    [[nodiscard]] const std::optional<EngineStatus>& engine() const { return engine_; }
    [[nodiscard]] bool has_card() const { return engine_ && engine_->card; }
    /// How much of the running launch is done, where the engine can tell.
    [[nodiscard]] std::optional<double> progress() const;

    /// Brings a window that has just been made up to date.
    void announce() { Q_EMIT engine_changed(); }

Q_SIGNALS:
    void engine_changed();
    /// The card failed during a job, and all traces in its memory are lost. It is emitted after that job's delivery.
    void card_lost();
    /// A job threw that error.
    void failed(const gridlens::Error& error);

private:
    void note_engine(const EngineStatus& status);

    std::unique_ptr<Runner> runner_;
    RunOptions options_;
    BuildTarget target_;
    std::optional<EngineStatus> engine_;
    JobQueue jobs_;  ///< Declared last, so that its thread ends before anything that it uses is destroyed.
};

}  // namespace gridlens::ui
