#pragma once

#include <QObject>
#include <QTimer>

#include "gpu/run/outcome.h"

namespace gridlens::ui {

class ScenarioModel;
class Worker;

/// Runs the scenario whenever it changes, and holds the outcome. It takes `examine` only as far as the trace, so that
/// the picture comes quickly; `Review` runs the later stages when the user pauses.
class RunModel : public QObject {
    Q_OBJECT

public:
    RunModel(Worker& worker, ScenarioModel& scenario);

    /// Starts a new run. This cancels all of the worker's other jobs, since they are about the previous run.
    void rerun();
    /// Gives up on the current run at the user's request, and reports that as its failure.
    void stop();
    /// Cancels all jobs without emitting a signal, as before the window closes.
    void cancel_work();
    /// Replaces the outcome with one of the same run that has more findings. The trace stays.
    void amend_outcome(std::shared_ptr<const Outcome> outcome);
    /// Fills the shared arrays in `trace()` with what a replay has found.
    void show_shared_arrays(const std::vector<BufferTrace>& arrays);
    /// Calls `reading`, which may read from a trace. A trace can be in the card's memory, so any read throws if the
    /// card has failed. This catches that error and schedules a new run, which can fall back on the CPU engine.
    void read_trace(const std::function<void()>& reading);

    [[nodiscard]] bool busy() const { return busy_; }
    /// The last run that ended, which lags behind the scenario while `busy()`. Null after a failure, and until a newly
    /// opened scenario has run.
    [[nodiscard]] const Outcome* outcome() const { return outcome_.get(); }
    /// The same outcome, for a job that has to keep it alive.
    [[nodiscard]] const std::shared_ptr<const Outcome>& outcome_ptr() const { return outcome_; }
    [[nodiscard]] const std::optional<Error>& failure() const { return failure_; }
    /// The outcome's trace, with the shared arrays appended to its buffers, so that both are viewed in the same way.
    [[nodiscard]] const Trace* trace() const { return trace_ ? &*trace_ : nullptr; }
    [[nodiscard]] bool is_shared(std::size_t buffer) const {
        return outcome_ && buffer >= outcome_->arguments.buffers.size();
    }
    /// The kernel's variables that the threads can be coloured by.
    [[nodiscard]] std::vector<std::string> variables() const;

    /// Brings a window that has just been made up to date.
    void announce() { Q_EMIT outcome_changed(); }

Q_SIGNALS:
    /// A run has started or is about to, and all jobs that were waiting or running have been cancelled.
    void started();
    /// The outcome has been replaced or dropped. This is for the other models; `outcome_changed` comes next.
    void finished();
    /// This is for panels, which by now find all models up to date. It is also emitted when findings have been added.
    void outcome_changed();

private:
    struct Result;

    void follow_scenario(bool is_typing);
    void mark_busy();
    void take(const Result& result);
    void fail(const Error& error);
    void take_outcome(std::shared_ptr<const Outcome> outcome);

    Worker& worker_;
    ScenarioModel& scenario_;
    std::shared_ptr<const Outcome> outcome_;
    std::optional<Trace> trace_;
    std::optional<Error> failure_;
    /// `is_outcome_dropped_` is set from when a new scenario drops the outcome until `finished` has announced that.
    bool busy_ = false, is_outcome_dropped_ = false;
    QTimer typing_delay_;
};

}  // namespace gridlens::ui
