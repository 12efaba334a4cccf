#include <gmock/gmock.h>

#include "tests/support/engines.h"

namespace gridlens::test {
namespace {

ON_BOTH_ENGINES(Cooperation);

/// Checks `value`, which `body` sets in each of 64 threads, in both builds.
void expect_values(const std::string& body, const std::function<int(int)>& expected) {
    const std::string source =
        "__global__ void k(int* out) { int t = threadIdx.x, value = 0;" + body + " out[t] = value; }";
    for (const BuildChoice build : {BuildChoice::Optimised, BuildChoice::Debug}) {
        const Outcome outcome = run(Cooperation::GetParam(), source, {{1}, {64}, {"out=64:iota"}}, {build});
        ASSERT_EQ(outcome.engine, Cooperation::GetParam());
        const std::vector<int> values = result<int>(outcome, "out");
        for (int thread = 0; thread < 64; ++thread)
            ASSERT_EQ(values[thread], expected(thread)) << body << " in thread " << thread;
    }
}

TEST_P(Cooperation, Shuffles) {
    expect_values("value = __shfl_sync(~0U, t, 3, 8);", [](int t) { return t / 8 * 8 + 3; });
    expect_values("value = __shfl_up_sync(~0U, t, 2);", [](int t) { return t % 32 < 2 ? t : t - 2; });
    expect_values("value = __shfl_down_sync(~0U, t, 5, 16);", [](int t) { return t % 16 > 10 ? t : t + 5; });
    expect_values("value = __shfl_xor_sync(~0U, (long long)t << 32, 1) >> 32;", [](int t) { return t ^ 1; });
    expect_values("value = __shfl_sync(t % 32 < 16 ? 0xffff : 0xffff0000, t, 0, 16);",
                  [](int t) { return t / 16 * 16; });
}

TEST_P(Cooperation, Votes) {
    expect_values("value = __ballot_sync(~0U, t % 2);", [](int) { return static_cast<int>(0xaaaaaaaa); });
    expect_values("value = __any_sync(~0U, t == 40) + 2 * __all_sync(~0U, t < 40);",
                  [](int t) { return t < 32 ? 2 : 1; });
    expect_values(
        "value = __syncthreads_count(t % 4 == 0) + 100 * __syncthreads_or(t == 63) + 1000 * __syncthreads_and(t > 0);",
        [](int) { return 116; });
}

TEST_P(Cooperation, ExitedThreadsDoNotHoldUpABarrier) {
    expect_values("__shared__ int s[40]; if (t >= 40) return; s[t] = 2 * t; __syncthreads(); value = s[39 - t];",
                  [](int t) { return t < 40 ? 2 * (39 - t) : t; });
}

TEST_P(Cooperation, Atomics) {
    expect_values(R"(__shared__ int s[5]; __shared__ unsigned u; __shared__ float f;
        if (t < 5) s[t] = 0;
        if (t == 0) u = 0, f = 0;
        __syncthreads();
        atomicMax(&s[0], t); atomicMin(&s[1], -t); atomicOr(&s[2], 1 << t % 4); atomicSub(&s[3], 1); atomicCAS(&s[4], 0, 9);
        atomicInc(&u, 9); atomicAdd(&f, 0.5f);
        __syncthreads();
        value = t < 5 ? s[t] : t == 5 ? u : f;)",
                  [](int t) { return t < 6 ? std::array{63, -63, 15, -64, 9, 4}[t] : 32; });
}

TEST(Reconvergence, LanesMeetAgainAfterBranchesLoopsAndCalls) {
    const char* source = R"(__device__ __noinline__ int odd(int t) { if (t % 3 == 0) return 1; return t * t % 7; }
        __global__ void k(volatile unsigned* out) {
            int t = threadIdx.x;
            for (int i = 0; i < t % 5; ++i) { if ((t + i) % 2) out[t] = odd(t); else if (t == 14) break; }
            out[t] = __activemask();
        })";
    for (const BuildChoice build : {BuildChoice::Optimised, BuildChoice::Debug})
        EXPECT_THAT(result<unsigned>(run(EngineKind::Cpu, source, {{1}, {32}, {"out=32"}}, {build}), "out"),
                    testing::Each(~0U));
}

}  // namespace
}  // namespace gridlens::test
