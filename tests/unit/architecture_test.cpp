// One compute capability decides what is compiled, what may be launched, and how much of it fits.
#include <gmock/gmock.h>

#include <QScopeGuard>
#include <cfloat>
#include <cmath>

#include <numbers>

#include "gpu/run/measurements.h"
#include "gpu/run/profile.h"
#include "tests/support/engines.h"

namespace gridlens::test {
namespace {

Outcome run_for(EngineKind engine, BuildTarget target, const std::string& source, const Call& call) {
    runner(engine).target().set(target);
    const QScopeGuard restore([&] { runner(engine).target().set({}); });
    return run(engine, source, call);
}

ON_BOTH_ENGINES(Architectures);

TEST_P(Architectures, AGroupOfAnyKindRunsThoughItHasCodeForClusters) {
    const std::string source = R"(#include <cooperative_groups.h>
        using namespace cooperative_groups;
        __device__ __noinline__ int next_in(thread_group group, int* values) {
            values[threadIdx.x] = blockIdx.x * 100 + threadIdx.x;
            group.sync();
            return values[(group.thread_rank() + 1) % group.size()];
        }
        __global__ void CLUSTERS k(int* out) {
            __shared__ int values[64];
            const int next = next_in(this_thread_block(), values);
            this_cluster().sync();
            if (threadIdx.x == 31) out[this_grid().cluster_rank()] = next + values[63] * 1000 * this_cluster().num_blocks();
        })";
    const Call call{{2}, {64}, {"out=2"}};
    const Outcome outcome = run_for(GetParam(), {90}, "#define CLUSTERS\n" + source, call);
    EXPECT_THAT(result<int>(outcome, "out"), testing::ElementsAre(63'032, 163'132));
    EXPECT_FALSE(has_any(outcome.findings, Severity::Error));
    EXPECT_EQ(error_of([&] {
                  run_for(EngineKind::Cpu, {90}, "#define CLUSTERS __cluster_dims__(2)\n" + source, call);
              }).kind(),
              ErrorKind::UnsupportedInstruction);
}

TEST_P(Architectures, EachIsCompiledForAndHasItsOwnOccupancy) {
    const char* source = "__global__ void k(int* out) { if (threadIdx.x == 0) *out = __CUDA_ARCH__; }";
    const int usual = runner(GetParam()).target().architecture();
    if (GetParam() == EngineKind::Cpu) {
        EXPECT_EQ(usual, default_architecture);
    }
    for (const SmLimits& sm : runner(GetParam()).target().architectures()) {
        const Outcome outcome = run_for(GetParam(), {sm.architecture}, source, {{1}, {128}, {"out=1"}});
        EXPECT_THAT(result<int>(outcome, "out"), testing::ElementsAre(10 * sm.architecture));
        EXPECT_EQ(outcome.engine, sm.architecture > usual ? EngineKind::Cpu : GetParam());
        EXPECT_EQ(outcome.untimed.has_value(), outcome.engine == EngineKind::Cpu);
        const Occupancy occupancy = profile_launch(runner(GetParam()), outcome).occupancy.value();
        EXPECT_EQ(std::tuple(occupancy.sm.architecture, occupancy.warps() * 32),
                  std::tuple(sm.architecture, sm.threads));
    }
    for (const int added : {87, 103, 110, 121})
        EXPECT_EQ(std::ranges::count(known_architectures(), added,
                                     [](const Architecture& each) { return each.limits.architecture; }),
                  1);
}

TEST_P(Architectures, ABlockThatLacksRegistersIsIllegalUnlessTheyAreCapped) {
    const char* source = kernel_with_100_registers;
    const Outcome refused = launch(source, {{1}, {1024}, {"data=102400:iota"}});
    ASSERT_THAT(kinds(refused), testing::ElementsAre("illegal-launch"));
    const auto& broken = std::get<BrokenLimit>(refused.findings[0].detail);
    EXPECT_EQ(std::tuple(broken.limit, broken.maximum), std::tuple(LaunchLimit::Registers, 512));
    EXPECT_TRUE(launch(source, {{1}, {512}, {"data=102400"}}).trace);
    EXPECT_EQ(result<float>(run_for(GetParam(), {0, 64}, source, {{1}, {1024}, {"data=102400:iota"}}), "data")[0],
              99 * 1024);
}

TEST_P(Architectures, SharedMemoryPastTheUsualLimitNeedsOptingIn) {
    const std::string source = R"(__global__ void k(int* out) {
        extern __shared__ int wide[];
        wide[15000 + threadIdx.x] = threadIdx.x; __syncthreads();
        out[threadIdx.x] = wide[15031 - threadIdx.x];
    })";
    const std::string opted =
        source + "\nvoid f() { cudaFuncSetAttribute(k, cudaFuncAttributeMaxDynamicSharedMemorySize, 98304); }";
    const Call call{{1}, {32}, {"out=32"}, 98304};
    EXPECT_THAT(kinds(launch(source, call)), testing::ElementsAre("illegal-launch"));
    const Outcome outcome = launch(opted, call);
    EXPECT_EQ(result<int>(outcome, "out")[0], 31);
    EXPECT_GE(profile_launch(runner(GetParam()), outcome).occupancy.value().blocks, 1U);
    EXPECT_EQ(time_launch(runner(GetParam()), outcome, HostMemory::Pageable).has_value(),
              GetParam() == EngineKind::Gpu);
    EXPECT_THAT(kinds(run_for(GetParam(), {75}, opted, call)), testing::ElementsAre("illegal-launch"));
}

TEST(UsualNames, NeedNoHeaderAndGiveWayToTheUsersOwn) {
    const char* source = R"(__global__ void k(double* out, int64_t n) {
        auto twice = [](auto x) { return x + x; };
        const double values[] = {twice(M_PI), INT_MAX, INFINITY, FLT_MAX, DBL_EPSILON, double(uint(UINT32_MAX)), double(sizeof(std::uint16_t)), double(isnan(NAN))};
        out[threadIdx.x] = values[threadIdx.x];
    })";
    EXPECT_THAT(result<double>(run(EngineKind::Cpu, source, {{1}, {8}, {"out=8", "n=8"}}), "out"),
                testing::ElementsAre(2 * std::numbers::pi, INT_MAX, INFINITY, FLT_MAX, DBL_EPSILON, UINT32_MAX, 2, 1));
    const char* own =
        "typedef unsigned long long uint64_t; constexpr double M_PI = 3; __global__ void k(uint64_t* out) { *out = "
        "M_PI; }";
    EXPECT_THAT(result<std::uint64_t>(run(EngineKind::Cpu, own, {{1}, {1}, {"out=1"}}), "out"),
                testing::ElementsAre(3));
    const char* calls_host = "int one() { return 1; }\n__global__ void k(int* out) { *out = one(); }";
    EXPECT_EQ(error_of([&] { run(EngineKind::Cpu, calls_host, {{1}, {1}}); }).kind(), ErrorKind::CompileFailed);
}

}  // namespace
}  // namespace gridlens::test
