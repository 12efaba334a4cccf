#include "ui/session/job_queue.h"

#include <gmock/gmock.h>

#include <latch>

namespace gridlens::ui {
namespace {

JobQueue::Job until_stopped(std::latch& started) {
    return [&started](const std::stop_token& stop) {
        started.count_down();
        while (!stop.stop_requested()) std::this_thread::yield();
    };
}

TEST(JobQueue, RunsTheNewestOfEachKindInOrderOfUrgency) {
    std::latch started(1);
    std::latch finished(1);
    std::vector<int> order;
    JobQueue queue;
    queue.submit(JobKind::Trace, until_stopped(started));
    started.wait();
    queue.submit(JobKind::Timing, [&](const std::stop_token&) {
        order.push_back(3);
        finished.count_down();
    });
    queue.submit(JobKind::Detail, [&](const std::stop_token&) { order.push_back(-2); });
    queue.submit(JobKind::Detail, [&](const std::stop_token&) { order.push_back(2); });
    queue.submit(JobKind::Trace, [&](const std::stop_token& stop) { order.push_back(stop.stop_requested() ? -1 : 1); });
    finished.wait();
    EXPECT_THAT(order, testing::ElementsAre(1, 2, 3));
}

TEST(JobQueue, StopsItsWorkAndDropsTheRestWhenItCloses) {
    std::latch started(1);
    bool ran = false;
    {
        JobQueue queue;
        queue.submit(JobKind::Trace, until_stopped(started));
        started.wait();
        queue.submit(JobKind::Timing, [&](const std::stop_token&) { ran = true; });
    }
    EXPECT_FALSE(ran);
}

}  // namespace
}  // namespace gridlens::ui
