#pragma once

#include <condition_variable>
#include <functional>
#include <map>
#include <mutex>
#include <thread>

namespace gridlens::ui {

/// In order of urgency.
enum class JobKind {
    Trace,
    Shared,
    Detail,
    Warp,
    Reveal,
    Variable,
    Awkward,
    Judge,
    Profile,
    Rival,
    Timing,
    Recording,
    Review,
    Experiment,
    Sweep,
    Backup,
    Program
};

/// One worker thread. A new job replaces a waiting one of its kind, and stops a running one.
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
    /// The newest job of each kind, whether it waits, runs or has ended.
    std::map<JobKind, std::stop_source> newest_;
    std::jthread worker_;
};

}  // namespace gridlens::ui
