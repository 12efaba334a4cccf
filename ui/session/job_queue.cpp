#include "ui/session/job_queue.h"

#include "gpu/model/live_objects.h"

namespace gridlens::ui {

JobQueue::JobQueue() : worker_([this](const std::stop_token& closing) { work(closing); }) {}

JobQueue::~JobQueue() {
    const std::lock_guard lock(mutex_);
    waiting_.clear();
    for (auto& [kind, source] : newest_) source.request_stop();
}

void JobQueue::submit(JobKind kind, Job job) {
    const std::lock_guard lock(mutex_);
    newest_[kind].request_stop();
    newest_[kind] = {};
    waiting_[kind] = [job = std::move(job), counted = Counted<LiveKind::Job>()](const std::stop_token& stop) {
        job(stop);
    };
    wake_.notify_one();
}

void JobQueue::cancel(JobKind kind) {
    const std::lock_guard lock(mutex_);
    newest_[kind].request_stop();
    waiting_.erase(kind);
}

void JobQueue::work(const std::stop_token& closing) {
    for (;;) {
        std::unique_lock lock(mutex_);
        if (!wake_.wait(lock, closing, [&] { return !waiting_.empty(); })) return;
        const auto next = waiting_.extract(waiting_.begin());
        const std::stop_token stop = newest_[next.key()].get_token();
        lock.unlock();
        next.mapped()(stop);
    }
}

}  // namespace gridlens::ui
