#include "gpu/model/helper_threads.h"

#include <gtest/gtest.h>

#include <atomic>
#include <stdexcept>
#include <thread>

namespace gridlens::test {
namespace {

TEST(HelperThreads, AllWorkAtOnceEvenInsideAnotherCall) {
    for (int turn = 0; turn < 20; ++turn) {
        std::atomic<int> arrived = 0;
        run_with_helpers(1, [&] {
            run_with_helpers(2, [&] {
                // MinGW's `std::latch` can miss its wake-up.
                for (++arrived; arrived < 6;) std::this_thread::yield();
            });
        });
        EXPECT_EQ(arrived, 6);
    }
}

TEST(HelperThreads, PassOnAFailureOnceAllHaveReturned) {
    const std::thread::id caller = std::this_thread::get_id();
    for (const bool does_caller_fail : {false, true}) {
        std::atomic<int> finished = 0;
        const auto work = [&] {
            if ((std::this_thread::get_id() == caller) == does_caller_fail) throw std::runtime_error("failed");
            std::this_thread::sleep_for(std::chrono::milliseconds(10));
            ++finished;
        };
        EXPECT_THROW(run_with_helpers(1, work), std::runtime_error);
        EXPECT_EQ(finished, 1);
    }
}

}  // namespace
}  // namespace gridlens::test
