// The quick ways on the card, held against the probes: guards, and samples of a long launch's blocks.
#include <gmock/gmock.h>

#include "gpu/lower/compiled_kernel.h"
#include "gpu/run/card_tools.h"
#include "gpu/run/long_launch.h"
#include "tests/support/assembling.h"
#include "tests/support/engines.h"

namespace gridlens::test {
namespace {

constexpr const char* every_kind_of_memory = R"(
    __constant__ int weights[4] = {3, 1, 4, 1};
    __device__ int total;
    __device__ __noinline__ int sum_of(const int* values, int count) {
        int sum = 0;
        for (int i = 0; i < count; ++i) sum += values[i];
        return sum;
    }
    __global__ void k(const int* in, int* out, int4* wide, int* spare, int n) {
        __shared__ int tile[64];
        extern __shared__ short more[];
        int own[8], i = blockIdx.x * 64 + threadIdx.x;
        for (int j = 0; j < n; ++j) own[j % 8] = in[(i + j) % 640] * weights[j % 4];
        tile[threadIdx.x] = own[in[i] % 8];
        more[threadIdx.x] = i;
        __syncthreads();
        out[i] = sum_of(i % 2 ? tile : in, 64) + more[63 - threadIdx.x] + __shfl_xor_sync(~0U, i, 1);
        wide[i] = {i, out[i], spare[0], 3};
        atomicAdd(&total, tile[63 - threadIdx.x]);
        assert(n < 100);
    })";
const Call every_kind_call{{10}, {64}, {"in=640:small", "out=640", "wide=640", "spare=1:small", "n=20"}, 128};

Trace with_options(const Outcome& outcome, const TraceOptions& options) {
    return runner(EngineKind::Gpu)
        .engines()
        .on_card([&](CardTools& card) {
            return trace_launch(card.engine, outcome.kernel->optimised, outcome.scenario.launch, outcome.arguments,
                                options);
        })
        .value();
}

const TraceOptions only_guards{.focus = ThreadRange{}, .only_guards = true};

TEST(GuardedCode, Assembles) { expect_assembles(run(EngineKind::Cpu, every_kind_of_memory, every_kind_call)); }

using Guards = OnCard;

TEST_F(Guards, GiveTheResultsOfTheProbes) {
    const Outcome probed = run(EngineKind::Gpu, every_kind_of_memory, every_kind_call);
    const Trace guarded = with_options(probed, only_guards);
    for (std::size_t index = 0; index < guarded.buffers.size(); ++index) {
        const BufferTrace& expected = probed.trace->buffers[index];
        EXPECT_EQ(guarded.buffers[index].after->to_vector(), expected.after->to_vector()) << index;
        EXPECT_EQ(guarded.buffers[index].is_written_under_guards, expected.writes.touched.count != 0) << index;
    }
    EXPECT_EQ(guarded.written_variables.at("total")->to_vector(),
              probed.trace->written_variables.at("total")->to_vector());
}

TEST_F(Guards, GiveUpAtEveryAccessThatTheProbesReport) {
    for (const std::string bad :
         {"out[64 + n] = 1", "out[n - 1] = 1", "out[0] = out[64 + n]", "atomicAdd(out + 64 + n, 1)", "tile[64 + n] = 1",
          "own[4 + n] = 1", "*(int*)((char*)out + 2 + n) = 1", "*(int*)(size_t)n = 1", "assert(n)", "__trap()"}) {
        const Outcome probed = run(EngineKind::Gpu,
                                   R"(__global__ void k(int* out, int n) {
                __shared__ int tile[64];
                int own[4] = {1, 2, 3, 4};
                tile[threadIdx.x] = 0;
                if (blockIdx.x == 5 && threadIdx.x == 0) )" +
                                       bad + R"(;
                out[threadIdx.x] = tile[threadIdx.x] + own[(threadIdx.x + n) % 4];
            })",
                                   {{9}, {64}, {"out=64", "n=0"}});
        EXPECT_TRUE(!probed.trace->faults.empty() || probed.trace->trapped) << bad;
        EXPECT_THROW(with_options(probed, only_guards), GuardsGaveUp) << bad;
    }
}

TEST_F(Guards, GiveUpWhenTheirTimeIsOver) {
    // Even unstopped, the longer launch would end within seconds.
    Outcome outcome =
        run(EngineKind::Gpu, "__global__ void k(int* out, int n) { for (int i = 0; i < n; ++i) out[i % 2] += i; }",
            {{1}, {1}, {"out=2", "n=10"}});
    outcome.scenario.scalars["n"] = "100000000";
    outcome.arguments = runner(EngineKind::Gpu).binder().bind(outcome.scenario, *outcome.kernel, {});
    TraceOptions options = only_guards;
    options.patience = std::chrono::milliseconds(5);
    EXPECT_THROW(with_options(outcome, options), GuardsGaveUp);
}

class LongLaunches : public OnCard {
protected:
    /// The shortest patience runs out after the first slice.
    static Outcome launch(const std::string& extra, std::chrono::milliseconds patience = std::chrono::milliseconds(1)) {
        return run(EngineKind::Gpu, R"(__global__ void k(const int* in, int* out, int* flag) {
                __shared__ int tile[32];
                int i = blockIdx.x * 32 + threadIdx.x, sum = 0;
                for (int j = 0; j < 4000; ++j) sum += in[(i + j) % 4096];
                tile[threadIdx.x] = sum;
                __syncthreads();
                out[i] = tile[31 - threadIdx.x];
                if (i == 320000) *flag = 7;
                )" + extra + "}",
                   {{20000}, {32}, {"in=4096:small", "out=640000", "flag=1"}}, {.trace = {.patience = patience}});
    }
};

TEST_F(LongLaunches, HaveTheResultsOfAllBlocksAndNoGap) {
    const Outcome sampled = launch("");
    const Outcome whole = launch("", {});
    ASSERT_TRUE(sampled.trace->sampled_blocks);
    EXPECT_FALSE(whole.trace->sampled_blocks);
    EXPECT_THAT(kinds(sampled), testing::IsEmpty());
    EXPECT_EQ(sampled.trace->idle_threads, 0);
    EXPECT_EQ(buffer(sampled, "out").writes.touched, (ElementSpan{32 * *sampled.trace->sampled_blocks, 0, 639999}));
    EXPECT_EQ(result<int>(sampled, "out"), result<int>(whole, "out"));
    EXPECT_THAT(result<int>(sampled, "flag"), testing::ElementsAre(7));
}

TEST_F(LongLaunches, AreTracedInFullIfAnyBlockLeavesItsBounds) {
    const Outcome outcome = launch("if (i == 300001) flag[1] = 0;");
    EXPECT_FALSE(outcome.trace->sampled_blocks);
    ASSERT_THAT(kinds(outcome), testing::ElementsAre("out-of-bounds"));
    EXPECT_EQ(outcome.findings[0].example().thread, 300001);
}

TEST_F(LongLaunches, ShowTheRacesOfTheirLastBlock) {
    const Outcome outcome = launch("if (blockIdx.x == 19999) out[639999] = i;");
    EXPECT_TRUE(outcome.trace->sampled_blocks);
    EXPECT_THAT(kinds(outcome), testing::ElementsAre("race"));
}

}  // namespace
}  // namespace gridlens::test
