#include <gmock/gmock.h>

#include "tests/support/assembling.h"
#include "tests/support/engines.h"

namespace gridlens::test {
namespace {

ON_BOTH_ENGINES(AsyncCopies);

/// Each thread copies one element of `tile` and then one of `next`, in two groups, and reads `tile[read]`.
std::string with_between(const std::string& between, const std::string& read) {
    return R"(#include <cuda_pipeline.h>
        __global__ void k(const int* in, int* out) {
            __shared__ int tile[64], next[64];
            const int t = threadIdx.x;
            __pipeline_memcpy_async(&tile[t], &in[t], 4);
            __pipeline_commit();
            __pipeline_memcpy_async(&next[t], &in[t], 4);
            __pipeline_commit();
            )" +
           between + "\n out[t] = tile[" + read + "]; }";
}

TEST_P(AsyncCopies, MayBeReadOnlyAfterTheWaitAndThenABarrier) {
    struct Use {
        const char *between, *read;
        bool races;
    };
    for (const Use& use : {Use{"__pipeline_wait_prior(0); __syncthreads();", "63 - t", false},
                           {"__pipeline_wait_prior(1); __syncthreads();", "63 - t", false},
                           {"__pipeline_wait_prior(1);", "t", false},
                           {"__pipeline_wait_prior(1); __syncwarp();", "t ^ 1", false},
                           {"asm volatile(\"cp.async.wait_all;\" ::: \"memory\"); __syncthreads();", "63 - t", false},
                           {"", "t", true},
                           {"__syncthreads();", "63 - t", true},
                           {"__pipeline_wait_prior(2); __syncthreads();", "63 - t", true},
                           {"__syncthreads(); __pipeline_wait_prior(0);", "63 - t", true},
                           {"__syncthreads(); __pipeline_wait_prior(0);", "t ^ 1", true}}) {
        SCOPED_TRACE(std::string(use.between) + use.read);
        const Outcome outcome =
            launch(with_between(use.between, use.read), {{1}, {64}, {"in=64:ones", "out=64"}}, {BuildChoice::Both});
        EXPECT_THAT(result<int>(outcome, "out"), testing::Each(1));
        EXPECT_FALSE(outcome.debug_build_skipped);
        ASSERT_EQ(kinds(outcome), std::vector<std::string>(use.races ? 1 : 0, "race"));
        if (!use.races) continue;
        const Race& race = std::get<Race>(outcome.findings[0].detail);
        EXPECT_EQ(std::tuple(race.name, race.elements, race.first.where.line, race.second.value().where.line),
                  std::tuple("tile", 64U, 5, 10));
        EXPECT_TRUE(race.first.is_async_copy);
    }
}

TEST_P(AsyncCopies, FillWithZerosWhatTheSourceLacks) {
    const Outcome outcome = launch(R"(__global__ void k(const int* in, int4* out) {
            __shared__ int4 tile[17];
            asm volatile("cp.async.cg.shared.global [%0], [%1], 16, %2; cp.async.wait_all;"
                :: "r"(unsigned(__cvta_generic_to_shared(&tile[threadIdx.x]))), "l"(threadIdx.x ? in : nullptr),
                   "r"(threadIdx.x) : "memory");
            out[threadIdx.x] = tile[threadIdx.x];
        })",
                                   {{1}, {17}, {"in=[-1,-1,-1,-1]", "out=17"}});
    std::vector<std::uint8_t> expected;
    for (int present = 0; present <= 16; ++present)
        for (int byte = 0; byte < 16; ++byte) expected.push_back(byte < present ? 0xff : 0);
    EXPECT_EQ(result<std::uint8_t>(outcome, "out"), expected);
    EXPECT_THAT(kinds(outcome), testing::IsEmpty());
    expect_assembles(outcome);
}

TEST_P(AsyncCopies, OfAGroupRunAndAreBoundsChecked) {
    const char* source = R"(#include <cooperative_groups/memcpy_async.h>
        namespace cg = cooperative_groups;
        __global__ void k(const float* in, float* out) {
            __shared__ float tile[64];
            cg::memcpy_async(cg::this_thread_block(), tile, in, sizeof tile);
            cg::wait(cg::this_thread_block());
            out[threadIdx.x] = tile[63 - threadIdx.x];
        })";
    const Outcome outcome = launch(source, {{1}, {64}, {"in=64:ones", "out=64"}});
    EXPECT_THAT(result<float>(outcome, "out"), testing::Each(1));
    EXPECT_THAT(kinds(outcome), testing::IsEmpty());
    EXPECT_THAT(kinds(launch(source, {{1}, {64}, {"in=60:ones", "out=64"}})), testing::ElementsAre("out-of-bounds"));
}

}  // namespace
}  // namespace gridlens::test
