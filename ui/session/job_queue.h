#pragma once

#include <condition_variable>
#include <functional>
#include <map>
#include <mutex>
#include <thread>

namespace gridlens::ui {

/// Of the waiting jobs, the one whose kind comes first here runs first. `Worker::cancel_all` covers the kinds up to
/// `Sweep`; the later ones have queues of their own.
enum class JobKind {
    Trace,
    Shrink,
    Steps,
    Shared,
    Detail,
    Warp,
    Reveal,
    Variable,
    Flow,
    Awkward,
    Judge,
    Profile,
    SecondShape,
    Timing,
    Recording,
    Review,
    Experiment,
    Sweep,
    Backup,
    Program
};

/// Runs jobs one at a time on a background thread, and keeps only the newest job of each kind.
///
/// The user can ask for results much faster than they can be computed, for instance by holding down an arrow key, and
/// only the last answer is of any use. So a new job replaces a waiting job of its kind, and asks a running one to stop
/// through its stop token. It does not interrupt a job of another kind, however urgent it is.
class JobQueue {
public:
    using Job = std::function<void(const std::stop_token&)>;

    JobQueue();
    /// Stops the running job and waits for it.
    ~JobQueue();
    JobQueue(const JobQueue&) = delete;
    JobQueue& operator=(const JobQueue&) = delete;

    void submit(JobKind kind, Job job);
    void cancel(JobKind kind);

private:
    void work(const std::stop_token& closing);

    std::mutex mutex_;
    std::condition_variable_any wake_;
    std::map<JobKind, Job> waiting_;
    /// The stop source of each kind's newest job. It is kept after the job has ended, so that a result that is still on
    /// its way to the UI thread can be marked as out of date.
    std::map<JobKind, std::stop_source> newest_;
    std::jthread worker_;
};

}  // namespace gridlens::ui
