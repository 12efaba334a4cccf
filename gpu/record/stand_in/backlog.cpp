#include "gpu/record/stand_in/backlog.h"

#include <algorithm>
#include <chrono>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>
#include <utility>

namespace gridlens::stand_in {
namespace {

struct Backlog {
    std::mutex mutex;
    std::condition_variable changed;
    std::deque<std::pair<Queue, std::function<void()>>> items;  ///< The first stays while it runs.
    bool has_thread = false;

    [[nodiscard]] bool holds_up(Queue queue) const {
        return std::any_of(items.begin(), items.end(), [&](const auto& item) {
            const Queue& earlier = item.first;
            if (queue.event != 0 && queue.event == earlier.event) return true;
            return queue.stream != 0 && (queue.stream == earlier.stream || queue.stream == protocol::legacy_stream ||
                                         earlier.stream == protocol::legacy_stream);
        });
    }
};

/// Never destroyed, because its thread runs on while the program exits.
Backlog& backlog() {
    static auto* one = new Backlog;
    return *one;
}

thread_local bool works_off_backlog = false;

void work_off_backlog() {
    works_off_backlog = true;
    Backlog& all = backlog();
    for (std::unique_lock<std::mutex> lock(all.mutex);;) {
        all.changed.wait(lock, [&] { return !all.items.empty(); });
        const std::function<void()> work = std::move(all.items.front().second);
        lock.unlock();
        work();
        lock.lock();
        all.items.pop_front();
        all.changed.notify_all();
    }
}

}  // namespace

bool is_held_up(Queue queue) {
    Backlog& all = backlog();
    std::unique_lock<std::mutex> lock(all.mutex);
    const std::chrono::milliseconds grace(all.items.size() == 1 ? 20 : 0);
    return !works_off_backlog && !all.changed.wait_for(lock, grace, [&] { return !all.holds_up(queue); });
}

void add_to_backlog(Queue queue, std::function<void()> work) {
    Backlog& all = backlog();
    const std::lock_guard<std::mutex> lock(all.mutex);
    all.items.emplace_back(queue, std::move(work));
    if (!std::exchange(all.has_thread, true)) std::thread(work_off_backlog).detach();
    all.changed.notify_all();
}

void await_backlog(Queue queue) {
    Backlog& all = backlog();
    std::unique_lock<std::mutex> lock(all.mutex);
    all.changed.wait(lock, [&] { return works_off_backlog || !all.holds_up(queue); });
}

cudaError_t send_in_order(Queue queue, Call call, const Values& values, const std::shared_ptr<void>& data,
                          const protocol::Callers& callers) {
    if (!is_held_up(queue)) return send(call, values, callers).status;
    add_to_backlog(queue, [call, values, data, callers] { fail_later(send(call, values, callers).status); });
    return accept();
}

}  // namespace gridlens::stand_in
