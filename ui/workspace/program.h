#pragma once

#include <QObject>

#include "gpu/record/transcript.h"
#include "gpu/run/engine_status.h"
#include "ui/workspace/job_queue.h"

namespace gridlens::ui {

class Workspace;

/// Runs the open text as a whole program, when the user asks. It has a thread and a runner of its own, so that a
/// program that never ends holds nothing up.
class Program : public QObject {
public:
    enum class State { Idle, Building, Running };

    Program(Workspace& workspace, EngineChoice engine, RunOptions options);

    void run();
    /// What has been recorded stays.
    void stop();
    /// Shows its line, and opens it if it is a launch whose data was kept.
    void choose(std::size_t step);

    QString arguments, input;

    /// Whether the text has a `main`, or had when it last ran.
    [[nodiscard]] bool is_offered() const { return has_main_ || transcript_ || state_ != State::Idle; }
    [[nodiscard]] State state() const { return state_; }
    /// Null until the program has started.
    [[nodiscard]] const std::shared_ptr<const record::Transcript>& transcript() const { return transcript_; }
    /// Why it could not be built.
    [[nodiscard]] const std::optional<Error>& failure() const { return failure_; }
    /// Whether the text has been edited since.
    [[nodiscard]] bool is_stale() const;
    [[nodiscard]] std::optional<std::size_t> chosen() const { return chosen_; }
    /// Whether the open scenario is one of its launches, unchanged.
    [[nodiscard]] bool is_on_show() const;

private:
    void forget();
    void follow_draft();
    /// From any thread. It is dropped if another run has started since.
    void deliver(std::uint64_t run, std::function<void()> change);
    void finish();

    Workspace& workspace_;
    EngineChoice engine_;
    RunOptions options_;
    State state_ = State::Idle;
    bool has_main_ = false;
    std::uint64_t latest_run_ = 0;
    std::shared_ptr<const record::Transcript> transcript_;
    std::shared_ptr<const Scenario> opened_;
    std::optional<Error> failure_;
    std::optional<std::size_t> chosen_;
    JobQueue runs_;  ///< Last, so that its thread ends first.
};

}  // namespace gridlens::ui
