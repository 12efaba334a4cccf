// The barriers beyond `__syncthreads`: for the grid, for part of a block, and `cuda::barrier`.
#include <gmock/gmock.h>

#include "tests/support/assembling.h"
#include "tests/support/engines.h"

namespace gridlens::test {
namespace {

using testing::ElementsAre;

ON_BOTH_ENGINES(OtherBarriers);

void expect_clean(const Outcome& outcome) {
    EXPECT_THAT(kinds(outcome), testing::IsEmpty());
    EXPECT_FALSE(outcome.debug_build_skipped);
    expect_assembles(outcome);
}

constexpr const char* rotation = R"(
    #include <cooperative_groups.h>
    __global__ void k(int* v) {
        const auto grid = cooperative_groups::this_grid();
        for (int turn = 0; turn < 5; ++turn) {
            const int next = v[(grid.thread_rank() + 64) % grid.size()];
            grid.sync();
            v[grid.thread_rank()] = next;
            SECOND_SYNC;
        }
    })";

TEST_P(OtherBarriers, GridSyncOrdersBlocks) {
    const Call call{{8}, {64}, {"v=512:iota"}};
    const Outcome outcome =
        launch(std::string("#define SECOND_SYNC grid.sync()") + rotation, call, {BuildChoice::Both});
    EXPECT_EQ(result<int>(outcome, "v")[500], (500 + 5 * 64) % 512);
    expect_clean(outcome);

    const Outcome racy = launch(std::string("#define SECOND_SYNC __syncthreads()") + rotation, call);
    ASSERT_THAT(kinds(racy), ElementsAre("race"));
    EXPECT_EQ(racy.trace->races[0].first.where.line, 8);
    EXPECT_EQ(racy.trace->races[0].second->where.line, 6);
}

TEST_P(OtherBarriers, ACooperativeGridMustFitOnTheCard) {
    const Outcome outcome =
        launch(std::string("#define SECOND_SYNC grid.sync()") + rotation, {{5000}, {256}, {"v=1280000"}});
    ASSERT_THAT(kinds(outcome), ElementsAre("illegal-launch"));
    EXPECT_EQ(std::get<BrokenLimit>(outcome.findings[0].detail).limit, LaunchLimit::CooperativeBlocks);
}

/// Warp 0 hands values to warp 1, one turn after another. Warp 2 takes no part.
std::string hand_over(const std::string& await_full, const std::string& await_empty) {
    return R"(__global__ void k(int* out, int turns) {
            __shared__ int slot[32];
            const int lane = threadIdx.x % 32;
            int sum = 0;
            for (int turn = 0; turn < turns; ++turn) {
                if (threadIdx.x / 32 == 0) {
                    slot[lane] = 100 * turn + lane;
                    asm volatile("bar.arrive 1, 64;" ::: "memory");
                    asm volatile(")" +
           await_empty + R"(" ::: "memory");
                } else if (threadIdx.x / 32 == 1) {
                    asm volatile(")" +
           await_full + R"(" ::: "memory");
                    sum += slot[31 - lane];
                    asm volatile("bar.arrive 2, 64;" ::: "memory");
                }
            }
            if (threadIdx.x / 32 == 1) out[blockIdx.x * 32 + lane] = sum;
        })";
}

TEST_P(OtherBarriers, PartOfABlockCanSynchronise) {
    const Outcome outcome = launch(hand_over("bar.sync 1, 64;", "bar.sync 2, 64;"), {{3}, {96}, {"out=96", "turns=4"}},
                                   {BuildChoice::Both});
    EXPECT_EQ(result<int>(outcome, "out")[64], 600 + 4 * 31);
    EXPECT_FALSE(outcome.trace->blocks_with_order_checked);
    expect_clean(outcome);

    const Outcome large =
        launch(hand_over("bar.sync 1, 64;", "bar.sync 2, 64;"), {{100}, {96}, {"out=3200", "turns=4"}});
    EXPECT_THAT(kinds(large), testing::IsEmpty());
    EXPECT_EQ(large.trace->blocks_with_order_checked, 17);
}

TEST(PartialBarriers, ArrivingOrdersNothingAndAWrongCountDeadlocks) {
    const Call call{{1}, {96}, {"out=32", "turns=1"}};
    EXPECT_THAT(kinds(run(EngineKind::Cpu, hand_over("bar.arrive 1, 64;", "bar.sync 2, 64;"), call)),
                ElementsAre("race"));
    const Outcome stuck = run(EngineKind::Cpu, hand_over("bar.sync 1, 64;", "bar.sync 3, 96;"), call);
    ASSERT_THAT(kinds(stuck), ElementsAre("no-end"));
    EXPECT_EQ(stuck.trace->stop->reason, rules::Deadlock);
    EXPECT_EQ(stuck.trace->stop->where.line, 9);
}

constexpr const char* bulk_copy = R"(
    #include <cooperative_groups.h>
    #include <cuda/barrier>
    __global__ void k(const int* in, int* out) {
        __shared__ cuda::barrier<cuda::thread_scope_block> barrier;
        __shared__ alignas(16) int tile[64];
        if (threadIdx.x == 0) init(&barrier, blockDim.x);
        __syncthreads();
        int sum = 0;
        for (int turn = 0; turn < 3; ++turn) {
            cuda::memcpy_async(cooperative_groups::this_thread_block(), tile, in + 64 * turn, cuda::aligned_size_t<16>(256), barrier);
            FIRST_WAIT;
            sum += tile[63 - threadIdx.x];
            barrier.arrive_and_wait();
        }
        out[threadIdx.x] = sum;
    })";

TEST_P(OtherBarriers, CudaBarrierWaitsForThreadsAndCopies) {
    const Call call{{1}, {64}, {"in=192:iota", "out=64"}};
    const Outcome outcome =
        launch(std::string("#define FIRST_WAIT barrier.arrive_and_wait()") + bulk_copy, call, {BuildChoice::Both});
    EXPECT_EQ(result<int>(outcome, "out")[1], 62 + 126 + 190);
    expect_clean(outcome);
    EXPECT_THAT(kinds(launch(std::string("#define FIRST_WAIT") + bulk_copy, call)), ElementsAre("race"));
}

TEST_P(OtherBarriers, ABlockPipelineHandsOverItsStages) {
    const Outcome outcome = launch(R"(
        #include <cooperative_groups.h>
        #include <cuda/pipeline>
        __global__ void k(const int* in, int* out) {
            __shared__ cuda::pipeline_shared_state<cuda::thread_scope_block, 2> state;
            __shared__ int tiles[2][64];
            auto pipeline = cuda::make_pipeline(cooperative_groups::this_thread_block(), &state);
            int sum = 0;
            for (int turn = 0, fetched = 0; turn < 4; ++turn) {
                for (; fetched < 4 && fetched < turn + 2; ++fetched) {
                    pipeline.producer_acquire();
                    cuda::memcpy_async(&tiles[fetched % 2][threadIdx.x], in + 64 * fetched + threadIdx.x, 4, pipeline);
                    pipeline.producer_commit();
                }
                pipeline.consumer_wait();
                sum += tiles[turn % 2][63 - threadIdx.x];
                pipeline.consumer_release();
            }
            out[threadIdx.x] = sum;
        })",
                                   {{1}, {64}, {"in=256:iota", "out=64"}}, {BuildChoice::Both});
    EXPECT_EQ(result<int>(outcome, "out")[0], 63 + 127 + 191 + 255);
    expect_clean(outcome);
}

TEST_P(OtherBarriers, ATileCanSpanSeveralWarps) {
    const Outcome outcome = launch(R"(
        #include <cooperative_groups.h>
        #include <cooperative_groups/reduce.h>
        namespace cg = cooperative_groups;
        __global__ void k(int* out) {
            __shared__ int own[128];
            const auto tile = cg::tiled_partition<64>(cg::this_thread_block());
            own[threadIdx.x] = threadIdx.x;
            tile.sync();
            out[threadIdx.x] = cg::reduce(tile, own[threadIdx.x ^ 63], cg::plus<int>());
        })",
                                   {{1}, {128}, {"out=128"}}, {BuildChoice::Both});
    EXPECT_EQ(result<int>(outcome, "out")[5], 63 * 32);
    EXPECT_EQ(result<int>(outcome, "out")[100], 63 * 32 + 64 * 64);
    expect_clean(outcome);
}

}  // namespace
}  // namespace gridlens::test
