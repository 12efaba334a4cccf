// The CPU engine spreads a launch's blocks over threads, which share the buffers, the owner maps and the shadows. Each
// kernel here makes them meet in one of those, under ThreadSanitizer. A race in the user's kernel must be none of ours.
#include <gmock/gmock.h>

#include <thread>

#include "gpu/run/runner.h"

namespace gridlens {
namespace {

constexpr std::uint32_t blocks = 64, block_threads = 64, all_threads = blocks * block_threads;

class CpuEngineThreads : public testing::Test {
protected:
    /// `body` is that of a kernel with a zeroed buffer `v`, in which `i` is the thread's number.
    Trace trace(const std::string& body, TraceOptions options = {}, const std::stop_token& stop = {}) {
        Scenario scenario;
        scenario.source = {"k.cu", "__global__ void k(int* v) { int i = blockIdx.x * 64 + threadIdx.x;\n" + body + "}"};
        scenario.launch = {{blocks}, {block_threads}};
        // Large enough for copying and summarising to be shared out too.
        scenario.buffers["v"] = {{1U << 20}, Fill::Zeros};
        const std::shared_ptr<const CompiledKernel> kernel = runner.kernels().compile(scenario);
        options.counts_traffic = true;
        return trace_launch(engine, kernel->optimised, scenario.launch, runner.binder().bind(scenario, *kernel, {}),
                            options, stop);
    }

    static int first_value(const Trace& trace) { return trace.buffers[0].after->read_values<int>(0, 1).front(); }

    Runner runner{EngineChoice::Cpu, nullptr};
    emulator::CpuEngine engine{4};  ///< However many cores the machine has.
};

TEST_F(CpuEngineThreads, ShareOwnerMapsAndTraffic) {
    const Trace traced = trace(R"(__shared__ int tile[64];
        tile[threadIdx.x] = v[8192 + threadIdx.x];
        __syncthreads();
        v[threadIdx.x * 64 + blockIdx.x] = tile[63 - threadIdx.x];)");
    EXPECT_EQ(traced.buffers[0].writes.touched.count, all_threads);
    EXPECT_EQ(traced.buffers[0].reads.max_accesses, blocks);
    EXPECT_THAT(traced.races, testing::IsEmpty());
}

TEST_F(CpuEngineThreads, ShareShadowsInARacyKernel) {
    const Trace traced = trace("v[i % 100] += i; ((char*)v)[1000 + i % 7] = i;");
    ASSERT_EQ(traced.races.size(), 1U);
    EXPECT_EQ(traced.races[0].elements, 102U);
}

TEST_F(CpuEngineThreads, ShareAtomicsFaultsAndPrintedText) {
    const Trace traced = trace(R"(atomicAdd(v, 1); atomicAdd((float*)v + 1, 1.0f);
        v[-1 - i] = 0;
        if (threadIdx.x == 0) printf("%d\n", i);)",
                               {.watch = ElementRef{0, 0}});
    EXPECT_EQ(first_value(traced), all_threads);
    EXPECT_EQ(traced.faults.at(0).threads, all_threads);
    EXPECT_EQ(traced.printed.size(), blocks);
    EXPECT_EQ(traced.watched.size(), 2 * all_threads);
}

TEST_F(CpuEngineThreads, WaitForEachOther) {
    const Trace traced = trace(R"(if (threadIdx.x != 0) return;
        while (atomicAdd(v, 0) != blockIdx.x) {}
        __threadfence();
        atomicAdd(v, 1);)");
    EXPECT_FALSE(traced.stop);
    EXPECT_EQ(first_value(traced), blocks);
}

TEST_F(CpuEngineThreads, AllStopWhenOneRunsOutOfSteps) {
    const Trace traced = trace("for (volatile int n = 0; n >= 0;) v[i] = n;", {.max_steps = 100});
    EXPECT_EQ(traced.stop.value().reason, rules::StepBudget);
}

TEST_F(CpuEngineThreads, AreWatchedAndCancelledFromAnother) {
    std::stop_source cancel;
    const std::jthread watcher([&](const std::stop_token& given_up) {
        while (!engine.progress() && !given_up.stop_requested()) std::this_thread::yield();
        cancel.request_stop();
    });
    EXPECT_THROW(trace("for (volatile int n = 0; n >= 0;) v[i] = n;", {}, cancel.get_token()), Cancelled);
}

}  // namespace
}  // namespace gridlens
