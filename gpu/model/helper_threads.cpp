#include "gpu/model/helper_threads.h"

#include <condition_variable>
#include <deque>
#include <exception>
#include <mutex>
#include <system_error>
#include <thread>

namespace gridlens {
namespace {

/// One call of `run_with_helpers`.
struct Job {
    const std::function<void()>& work;
    std::size_t unfinished = 0;  ///< How many helpers have not returned yet.
    std::exception_ptr failure{};

    [[nodiscard]] std::exception_ptr run() const {
        try {
            work();
            return nullptr;
        } catch (...) {
            return std::current_exception();
        }
    }
};

/// Each entry of the queue has a thread that is free to take it, so no job ever waits for another.
class Pool {
public:
    void run(std::size_t helpers, Job& job) {
        std::unique_lock lock(mutex_);
        for (; job.unfinished < helpers && reserve_thread(); ++job.unfinished) queue_.push_back(&job);
        lock.unlock();
        has_job_.notify_all();
        const std::exception_ptr failure = job.run();
        lock.lock();
        has_finished_.wait(lock, [&] { return job.unfinished == 0; });
        if (failure || job.failure) std::rethrow_exception(failure ? failure : job.failure);
    }

private:
    bool reserve_thread() {
        try {
            if (free_threads_ == 0)
                std::thread(&Pool::serve, this).detach();
            else
                --free_threads_;
            return true;
        } catch (const std::system_error&) {
            // The system has no room for another thread, so the threads that did start do all the work.
            return false;
        }
    }

    [[noreturn]] void serve() {
        for (std::unique_lock lock(mutex_);; ++free_threads_) {
            has_job_.wait(lock, [&] { return !queue_.empty(); });
            Job& job = *queue_.front();
            queue_.pop_front();
            lock.unlock();
            const std::exception_ptr failure = job.run();
            lock.lock();
            if (failure) job.failure = failure;
            if (--job.unfinished == 0) has_finished_.notify_all();
        }
    }

    std::mutex mutex_;
    std::condition_variable has_job_, has_finished_;
    std::deque<Job*> queue_;
    std::size_t free_threads_ = 0;
};

}  // namespace

void run_with_helpers(std::size_t helpers, const std::function<void()>& work) {
    // It is never destroyed, because its threads wait in it until the process ends.
    static Pool& pool = *new Pool;
    Job job{work};
    pool.run(helpers, job);
}

}  // namespace gridlens
