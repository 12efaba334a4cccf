#include <gmock/gmock.h>

#include <thread>

#include "gpu/diagnosis/investigation.h"
#include "gpu/emulator/progress.h"
#include "tests/support/engines.h"
#include "ui/paint/default_picture.h"

// The suites stand in rising order of risk, so that a card meets an endless loop only once the stops are proven.
namespace gridlens::test {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;
using testing::IsEmpty;
using Clock = std::chrono::steady_clock;

RunOptions limited(std::uint32_t steps, std::chrono::milliseconds stall_limit = {}) {
    return {BuildChoice::Optimised, {steps, stall_limit}};
}

EarlyStop stop_of(const Outcome& outcome) { return outcome.trace.value().stop.value(); }

constexpr const char* counting = R"(__global__ void k(volatile int* out, int n) {
    #pragma unroll 1
    for (int i = 0; i < n; ++i) out[threadIdx.x] = i;
})";
/// Ends by itself after some seconds on a card, should no stop work.
const Call long_count{{1}, {32}, {"out=32", "n=10000000"}};
/// Its one statement doubles forty times as it is inlined.
const std::string slow_to_compile = R"(
template <int N> __device__ __forceinline__ void twice(volatile int* a) { twice<N - 1>(a); twice<N - 1>(a + 1); }
template <> __device__ __forceinline__ void twice<0>(volatile int* a) { *a += 1; }
__global__ void k(int* a) { twice<40>(a); }
)";
constexpr std::uint32_t no_budget = 0xffffffff;

ON_BOTH_ENGINES(StopsOnFiniteLoops);

TEST_P(StopsOnFiniteLoops, TheBudgetCountsBackwardBranches) {
    const Call call{{1}, {32}, {"out=32", "n=101"}};
    EXPECT_THAT(kinds(launch(counting, call, limited(100))), IsEmpty());
    const Outcome stopped = launch(counting, call, limited(99));
    EXPECT_THAT(kinds(stopped), ElementsAre("no-end"));
    EXPECT_EQ(stop_of(stopped).reason, rules::StepBudget);
    EXPECT_EQ(stop_of(stopped).where.line, 3);
}

TEST_P(StopsOnFiniteLoops, TheClockEndsALaunchInWhichNoBlockFinishes) {
    const Outcome outcome = launch(counting, long_count, limited(no_budget, 50ms));
    EXPECT_EQ(stop_of(outcome).reason, rules::NoProgress);
    EXPECT_THAT(kinds(outcome), ElementsAre("stopped"));
}

TEST_P(StopsOnFiniteLoops, ALongLoopIsNotCalledEndless) {
    for (const char* loop : {"for (int i = 0; i < n; ++i) for (int j = 0; j < out[1]; ++j) out[0] = j;",
                             "while (out[0] < n) out[0] = out[0] + 1;",
                             "for (int i = 0, j = 0; i < n; ++j) { out[0] = j; if (j == 900000) i = n; }"}) {
        const std::string source = std::string("__global__ void k(volatile int* out, int n) { ") + loop + " }";
        EXPECT_THAT(kinds(launch(source, {{1}, {1}, {"out=2:ones", "n=1000000"}}, limited(20'000, 5s))),
                    ElementsAre("stopped"))
            << loop;
    }
}

TEST(Clock, DoesNotCountAPause) {
    emulator::Progress progress(300ms);
    std::this_thread::sleep_for(400ms);
    EXPECT_FALSE(progress.stalled());
    const Clock::time_point start = Clock::now();
    while (!progress.stalled()) continue;
    EXPECT_GE(Clock::now() - start, 190ms);
}

TEST_P(StopsOnFiniteLoops, OneBlockForEachSmMeetsAtACounter) {
    const char* source = R"(__global__ void k(unsigned* arrived, int* out) {
        if (threadIdx.x == 0) { atomicAdd(arrived, 1); while (atomicAdd(arrived, 0) < gridDim.x) {} }
        __syncthreads();
        out[blockIdx.x * blockDim.x + threadIdx.x] = 1;
    })";
    const std::uint32_t sms =
        GetParam() == EngineKind::Gpu ? runner(GetParam()).engines().status().info->multiprocessors : 132;
    for (const BuildChoice build : {BuildChoice::Optimised, BuildChoice::Debug})
        EXPECT_THAT(
            kinds(launch(source, {{sms}, {256}, {"arrived=1:zeros", "out=" + std::to_string(sms * 256)}}, {build})),
            IsEmpty());
}

/// Cancels `work` after `delay`. The best of three counts, since other programs may hold the cores.
void expect_quick_cancel(std::chrono::milliseconds delay, const std::function<void(const std::stop_token&)>& work) {
    Clock::duration quickest = 1h;
    for (int attempt = 0; attempt < 3 && quickest >= 200ms; ++attempt) {
        std::stop_source source;
        const Clock::time_point due = Clock::now() + delay;
        const std::jthread canceller([&] {
            std::this_thread::sleep_until(due);
            source.request_stop();
        });
        EXPECT_THROW(work(source.get_token()), Cancelled);
        quickest = std::min(quickest, Clock::now() - due);
    }
    EXPECT_LT(quickest / 1ms, 200) << "after " << delay.count() << " ms";
}

TEST_P(StopsOnFiniteLoops, CancelTakesEffectAtOnce) {
    const Scenario scenario = guess_scenario(runner(GetParam()), files::as_draft(request(counting, long_count)));
    runner(GetParam()).run(scenario, limited(1));
    expect_quick_cancel(50ms, [&](const auto& stop) { runner(GetParam()).run(scenario, limited(no_budget), stop); });
}

TEST(Cancel, TakesEffectInEachStageOfAHugeLaunch) {
    for (const char* input : {"in=7680x4320:picture", "in=50000000:random"}) {
        Runner fresh(EngineChoice::Cpu, ui::draw_default_picture);
        const Scenario scenario = guess_scenario(
            fresh,
            files::as_draft(request("__global__ void k(uchar4* in) { in[blockIdx.x * 256 + threadIdx.x].x += 1; }",
                                    {{129'600}, {256}, {input}})));
        for (const auto delay : {10ms, 150ms, 400ms, 700ms})
            expect_quick_cancel(delay, [&](const auto& stop) {
                for (;;) fresh.run(scenario, {}, stop);
            });
    }
}

TEST(Cancel, EndsTheSearchForAWrongTokenInALaunchThatOnlyACardRunsQuickly) {
    const char* source = R"(__global__ void k(int* out, int n) {
        int i = blockIdx.x * blockDim.x + threadIdx.x;
        for (int turn = 0; turn < n; ++turn) asm volatile("" ::: "memory");
        if (i <= n) out[i] = i;
    })";
    Outcome outcome = run(EngineKind::Cpu, source, {{1}, {1024}, {"out=1000", "n=1000"}});
    Runner& engine = runner(EngineKind::Cpu);
    std::vector<Cause> causes;
    find_slip({engine, outcome, {}, {}}, causes);
    ASSERT_EQ(causes.size(), 1U);

    outcome.scenario.fix_grid({1 << 21});
    causes.clear();
    const Clock::time_point start = Clock::now();
    find_slip({engine, outcome, {}, {}}, causes);
    EXPECT_LT(Clock::now() - start, 10s);
}

TEST(Cancel, TakesEffectInACompilerThatHangs) {
    for (const char* ending : {"", "int main() {}"})
        expect_quick_cancel(500ms, [&](const auto& stop) {
            runner(EngineKind::Cpu).kernels().compile({"slow.cu", slow_to_compile + ending}, {}, stop);
        });
}

TEST_P(StopsOnFiniteLoops, ThreadsAtABarrierDoNotHoldUpAStop) {
    const char* source = R"(__global__ void k(volatile int* out, int n) {
        if (threadIdx.x == 40) for (int i = 0; i < n; ++i) out[0] = i;
        __syncthreads();
        out[1] = 1;
    })";
    EXPECT_EQ(stop_of(launch(source, {{1}, {64}, {"out=2", "n=100000"}}, limited(50))).thread, 40U);
}

TEST_P(StopsOnFiniteLoops, RecursionWorksUpToItsLimit) {
    const std::string source = R"(__device__ __noinline__ int depth(volatile int* seen, int n) {
            if (n == 0) return 0;
            int below = depth(seen, n - 1);
            *seen = n;
            return below + 1;
        }
        __global__ void k(int* out, int n) { out[0] = depth(out, n); })";
    ASSERT_THAT(result<int>(launch(source, {{1}, {1}, {"out=1", "n=20"}}), "out"), ElementsAre(20));
    EXPECT_THAT(kinds(launch(source, {{1}, {1}, {"out=1", "n=99"}})), ElementsAre("stack-overflow"));
    const std::string with_room = source + "\nvoid f() { cudaDeviceSetLimit(cudaLimitStackSize, 65536); }";
    ASSERT_THAT(result<int>(launch(with_room, {{1}, {1}, {"out=1", "n=99"}}), "out"), ElementsAre(99));
    const Outcome too_deep = launch(with_room, {{1}, {1}, {"out=1", "n=101"}});
    EXPECT_EQ(stop_of(too_deep).reason, rules::TooDeep);
    EXPECT_THAT(kinds(too_deep), ElementsAre("stopped"));
}

/// Never ends for a `step` of 0.
constexpr const char* stepping_kernel = R"(
__global__ void step_along(volatile int* out, int width, int height, int step) {
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    for (int i = 0; i < 1000; i += step) out[y * width + x] = i;
})";

ON_BOTH_ENGINES(StopsOnEndlessLoops);

TEST_P(StopsOnEndlessLoops, ASmallLaunchSpendsItsBudget) {
    const Outcome outcome =
        launch(stepping_kernel, {{1}, {32}, {"out=32", "width=32", "height=1", "step=0"}}, limited(10'000));
    EXPECT_EQ(stop_of(outcome).reason, rules::StepBudget);
}

TEST_P(StopsOnEndlessLoops, EndlessRecursionEnds) {
    const char* source =
        R"(__device__ __noinline__ int down(volatile int* seen, int n) { return down(seen, n + 1) + *seen; }
        __global__ void k(int* out) { out[1] = down(out, 0); })";
    EXPECT_THAT(kinds(launch(source, {{1}, {1}, {"out=2"}}, limited(10'000))), ElementsAre("stack-overflow"));
}

TEST_P(StopsOnEndlessLoops, AStateThatComesAgainIsTheEvidence) {
    for (const char* loop : {"for (int i = 0; i < n; i += blockIdx.x) out[i] = out[i] + 1;",
                             "for (unsigned left = n; left >= 0; --left) out[0] = left;",
                             "for (int i = 0, j = 0; j < n; ++i) if (i % 3 == n) out[0] = i;",
                             "for (int s = n; s >= 0; s >>= 1) { if (s > 1) out[1] = s; __syncthreads(); }"}) {
        const std::string source = std::string("__global__ void k(volatile int* out, int n) {\n") + loop + "\n}";
        const Outcome outcome = launch(source, {{1}, {1}, {"out=2", "n=2"}}, limited(20'000, 5s));
        EXPECT_THAT(kinds(outcome), ElementsAre("no-end")) << loop;
        EXPECT_EQ(std::tuple(stop_of(outcome).evidence, stop_of(outcome).where.line),
                  std::tuple(EndlessEvidence::Repeats, 2))
            << loop;
    }
}

ON_BOTH_ENGINES(StopsOnAWholeImage);

TEST_P(StopsOnAWholeImage, AllThreadsSpinAndTheEngineStillWorksAfterwards) {
    const auto with_step = [](const char* step) {
        return launch(stepping_kernel, {{64, 48}, {16, 16}, {"out=1024x768", step}});
    };
    const Clock::time_point start = Clock::now();
    EXPECT_THAT(kinds(with_step("step=0")), ElementsAre("no-end"));
    EXPECT_LT(Clock::now() - start, 10s);
    EXPECT_THAT(kinds(with_step("step=1000")), IsEmpty());
}

TEST(Deadlocks, LanesThatWaitForDifferentThingsAreFound) {
    const char* source = R"(__global__ void k(int* out) {
        if (threadIdx.x < 16) __syncwarp(); else __syncthreads();
        out[threadIdx.x] = 1;
    })";
    const Outcome outcome = run(EngineKind::Cpu, source, {{1}, {32}, {"out=32"}});
    EXPECT_EQ(stop_of(outcome).reason, rules::Deadlock);
    EXPECT_TRUE(outcome.kernel->optimised->can_deadlock);
}

TEST(Deadlocks, ASpinOnAFlagThatNobodySetsEnds) {
    const char* source = "__global__ void k(volatile int* flag) { while (*flag == 0) {} }";
    EXPECT_THAT(kinds(run(EngineKind::Cpu, source, {{2}, {64}, {"flag=1:zeros"}}, limited(5000))),
                ElementsAre("no-end"));
    EXPECT_EQ(stop_of(run(EngineKind::Cpu, source, {{2}, {64}, {"flag=1:zeros"}}, limited(20'000, 5s))).evidence,
              EndlessEvidence::WaitsInVain);
}

TEST(Deadlocks, ASpinOnTheFlagOfABlockThatCannotStartEnds) {
    const char* source = R"(__global__ void k(volatile int* flag) {
        if (blockIdx.x == gridDim.x - 1) *flag = 1;
        while (*flag == 0) {}
    })";
    EXPECT_THAT(kinds(run(EngineKind::Cpu, source, {{100'000}, {32}, {"flag=1:zeros"}}, limited(5000))),
                ElementsAre("no-end"));
}

TEST(Deadlocks, AWaitingLaneYieldsToTheOneThatHoldsTheLock) {
    const char* source = R"(__global__ void k(int* lock, volatile int* count) {
        while (atomicCAS(lock, 0, 1) != 0) {}
        *count = *count + 1;
        __threadfence();
        atomicExch(lock, 0);
    })";
    EXPECT_THAT(result<int>(run(EngineKind::Cpu, source, {{1}, {64}, {"lock=1:zeros", "count=1:zeros"}}), "count"),
                ElementsAre(64));
}

}  // namespace
}  // namespace gridlens::test
