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
    std::deque<std::pair<OrderingScope, std::function<void()>>> items;  ///< The first stays here while it runs.
    bool has_thread = false;

    [[nodiscard]] bool holds_up(OrderingScope scope) const {
        return std::any_of(items.begin(), items.end(), [&](const auto& item) {
            const OrderingScope& earlier = item.first;
            if (scope.event != protocol::EventHandle{} && scope.event == earlier.event) return true;
            return scope.stream != protocol::StreamHandle{} &&
                   (scope.stream == earlier.stream || scope.stream == protocol::legacy_stream ||
                    earlier.stream == protocol::legacy_stream);
        });
    }
};

/// It is never destroyed, because its thread runs on while the program exits.
Backlog& backlog() {
    static auto* one = new Backlog;
    return *one;
}

thread_local bool is_callback_thread = false;

void run_callback_thread() {
    is_callback_thread = true;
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

bool is_held_up(OrderingScope scope) {
    Backlog& all = backlog();
    std::unique_lock<std::mutex> lock(all.mutex);
    const std::chrono::milliseconds grace(all.items.size() == 1 ? 20 : 0);
    return !is_callback_thread && !all.changed.wait_for(lock, grace, [&] { return !all.holds_up(scope); });
}

void add_to_backlog(OrderingScope scope, std::function<void()> work) {
    Backlog& all = backlog();
    const std::lock_guard<std::mutex> lock(all.mutex);
    all.items.emplace_back(scope, std::move(work));
    if (!std::exchange(all.has_thread, true)) std::thread(run_callback_thread).detach();
    all.changed.notify_all();
}

void await_backlog(OrderingScope scope) {
    Backlog& all = backlog();
    std::unique_lock<std::mutex> lock(all.mutex);
    all.changed.wait(lock, [&] { return is_callback_thread || !all.holds_up(scope); });
}

cudaError_t send_in_order(OrderingScope scope, const protocol::AnyRequest& request, const std::shared_ptr<void>& data,
                          const protocol::CallStack& call_stack) {
    if (!is_held_up(scope)) return send_any(request, call_stack).status;
    add_to_backlog(scope, [request, data, call_stack] { fail_later(send_any(request, call_stack).status); });
    return succeed_unless_faulted();
}

}  // namespace gridlens::stand_in
