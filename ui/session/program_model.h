#pragma once

#include <QObject>

#include "gpu/record/transcript.h"
#include "gpu/run/engine_status.h"
#include "ui/session/job_queue.h"

namespace gridlens::ui {

class Document;
class ProjectModel;
class ScenarioModel;
class SelectionModel;
class Worker;

/// Runs the open text or project as a whole program, when the user asks. It has a thread and a runner of its own, so
/// that a program that never ends holds nothing up.
class ProgramModel : public QObject {
    Q_OBJECT

public:
    struct Models {
        Worker& worker;
        ScenarioModel& scenario;
        SelectionModel& selection;
        Document& document;
        ProjectModel& project;
    };

    enum class State { Idle, Building, Running };

    explicit ProgramModel(const Models& models);

    void run();
    /// Ends the program, and keeps what has been recorded so far.
    void stop();
    /// Selects a step of the transcript. A launch whose data was kept is opened; for any other step, the editor shows
    /// its line.
    void choose(std::size_t step);

    /// Shows a file of the project, with the first of its launches that can be opened.
    void show_file(const QString& path);

    /// The command line and the standard input for the next run.
    QString arguments, input;

    /// Whether a project is open, or the text has a `main`, or had one when it last ran.
    [[nodiscard]] bool is_offered() const;
    [[nodiscard]] bool is_project() const;
    [[nodiscard]] State state() const { return state_; }
    /// Null until the program has started.
    [[nodiscard]] const std::shared_ptr<const record::Transcript>& transcript() const { return transcript_; }
    /// Why the program could not be built.
    [[nodiscard]] const std::optional<Error>& failure() const { return failure_; }
    /// Whether the text has been edited since the transcript was recorded.
    [[nodiscard]] bool is_stale() const;
    [[nodiscard]] std::optional<std::size_t> chosen() const { return chosen_; }
    /// Whether the open scenario is one of the program's launches, unchanged.
    [[nodiscard]] bool is_launch_open() const;

    /// Brings a window that has just been made up to date.
    void announce() { Q_EMIT changed(); }

Q_SIGNALS:
    void changed();

private:
    void forget();
    void start_afresh();
    void follow_draft();
    bool switch_to(const QString& path);
    /// The file that holds a launch's kernel, or the line of any other step.
    [[nodiscard]] QString path_of(const record::RuntimeCall& step) const;
    /// Calls `change` on the UI thread, unless another run has started by then. Any thread may call this. Runs are told
    /// apart by number and not by stop token, because a stopped program must still deliver its transcript.
    void deliver(std::uint64_t run, std::function<void()> change);
    void finish();

    Models models_;
    State state_ = State::Idle;
    bool has_main_ = false;
    std::uint64_t latest_run_ = 0;
    std::shared_ptr<const record::Transcript> transcript_;
    std::shared_ptr<const Scenario> opened_;
    std::optional<Error> failure_;
    std::optional<std::size_t> chosen_;
    JobQueue runs_;  ///< Declared last, so that its thread ends before the other members go.
};

}  // namespace gridlens::ui
