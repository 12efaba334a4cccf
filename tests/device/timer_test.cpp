#include "gpu/run/measurements.h"
#include "tests/support/engines.h"
#include "ui/course/examples.h"

namespace gridlens::test {
namespace {

using Times = OnCard;

constexpr std::uint64_t picture_bytes = std::uint64_t{1024} * 768 * 4;

Timing time(const Scenario& scenario, HostMemory memory = HostMemory::Pageable) {
    return time_launch(runner(EngineKind::Gpu), runner(EngineKind::Gpu).run(scenario), memory).value();
}

TEST_F(Times, TheTraceDecidesWhatIsTransferred) {
    const Timing added = time(course::example("add-1000").scenario);
    EXPECT_EQ(added.upload.bytes, 8000U);
    EXPECT_EQ(added.download.bytes, 4000U);
    const Timing in_place = time(course::example("greyscale").scenario);
    EXPECT_EQ(in_place.upload.bytes, picture_bytes);
    EXPECT_EQ(in_place.download.bytes, picture_bytes);
    EXPECT_EQ(time(course::example("volume").scenario).upload.bytes, 0U);
}

TEST_F(Times, ShowWhatEveryCourseTeaches) {
    Scenario scenario = course::example("invert").scenario;
    const Timing pageable = time(scenario);
    EXPECT_GT(pageable.kernel.median, 0);
    EXPECT_LE(pageable.kernel.low, pageable.kernel.median);
    EXPECT_GT(pageable.transfer_share(), 0.5);
    EXPECT_LT(time(scenario, HostMemory::Pinned).transfer_microseconds(), pageable.transfer_microseconds());
    scenario.launch.block = {4, 4};
    scenario.settle();
    EXPECT_GT(time(scenario).kernel.median, 1.5 * pageable.kernel.median);
}

TEST_F(Times, EachRepeatStartsFromTheOriginalData) {
    // A repeat that saw an earlier one's data would sleep for a millisecond.
    const auto microseconds = [](const std::string& counter) {
        const std::string source = "__device__ int runs; __global__ void k(int* data) { data[0] += 1; if (" + counter +
                                   " > 1) for (long long start = clock64(); clock64() - start < 2000000;) {} }";
        const Outcome outcome = run(EngineKind::Gpu, source, {{1}, {1}, {"data=1:zeros"}});
        return time_launch(runner(EngineKind::Gpu), outcome, HostMemory::Pageable).value().kernel.high;
    };
    EXPECT_LT(microseconds("data[0]"), 200);
    EXPECT_LT(microseconds("++runs"), 200);
}

TEST_F(Times, ABlockThatOnlyFitsUnderACapIsTimedOnlyWithIt) {
    const char* source = kernel_with_100_registers;
    runner(EngineKind::Gpu).target().set({0, 64});
    const Outcome outcome = run(EngineKind::Gpu, source, {{1}, {1024}, {"data=102400:iota"}});
    runner(EngineKind::Gpu).target().set({});
    EXPECT_TRUE(time_kernel(runner(EngineKind::Gpu), outcome, 64));
    EXPECT_EQ(outcome.untimed, UntimedReason::TooManyRegisters);
    EXPECT_EQ(result<float>(outcome, "data")[0], 99 * 1024);
    EXPECT_EQ(run(EngineKind::Gpu, source, {{1}, {512}, {"data=102400"}}).untimed, std::nullopt);
}

TEST_F(Times, FaultyAndPrintingKernelsAreNotTimed) {
    for (const auto& [id, reason] :
         {std::pair("unguarded", UntimedReason::HasErrors), {"hello", UntimedReason::Prints}}) {
        const Outcome outcome = runner(EngineKind::Gpu).run(course::example(id).scenario);
        EXPECT_EQ(outcome.untimed, reason);
        EXPECT_FALSE(time_launch(runner(EngineKind::Gpu), outcome, HostMemory::Pageable));
    }
}

}  // namespace
}  // namespace gridlens::test
