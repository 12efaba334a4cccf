// A card that drives a display ends long kernels, so there a launch is traced in slices of blocks.
#include <gmock/gmock.h>

#include "gpu/device/gpu_engine.h"
#include "gpu/lower/compiled_kernel.h"
#include "tests/support/engines.h"

namespace gridlens::test {
namespace {

using Slices = OnCard;

Trace trace_in_slices(const Outcome& whole, std::chrono::microseconds limit, const TraceOptions& options = {}) {
    const std::shared_ptr<device::Card>& card = runner(EngineKind::Gpu).engines().status().card;
    compile::Compiler compiler;
    device::GpuEngine engine(card,
                             device::compile_embedded_code(compiler, whole.architecture, card->info().architecture));
    engine.limit_kernel_time(limit);
    return trace_launch(engine, whole.kernel->optimised, whole.scenario.launch, whole.arguments, options);
}

TEST_F(Slices, GiveTheTraceOfTheWholeLaunch) {
    const char* source = R"(__global__ void k(int* out) {
        __shared__ int tile[64];
        int block = blockIdx.y * gridDim.x + blockIdx.x;
        tile[threadIdx.x] = block * 64 + threadIdx.x; __syncthreads();
        out[block * 64 + threadIdx.x] = tile[63 - threadIdx.x];
        if (block == 29999 && threadIdx.x == 0) out[5] = 0;
    })";
    const Outcome whole = run(EngineKind::Gpu, source, {{300, 100}, {64}, {"out=1919990"}});
    Outcome sliced = whole;
    sliced.trace = trace_in_slices(whole, std::chrono::milliseconds(200));
    sliced.findings = list_findings(*sliced.trace);
    EXPECT_THAT(kinds(sliced), testing::ElementsAre("out-of-bounds", "race"));
    EXPECT_EQ(sliced.findings[0].count(), 10);
    EXPECT_EQ(buffer(sliced, "out").writes.owners(0, 1919990), buffer(whole, "out").writes.owners(0, 1919990));
    EXPECT_EQ(result<int>(sliced, "out")[1'000'000], result<int>(whole, "out")[1'000'000]);
}

TEST_F(Slices, ABlockThatIsTooLongByItselfIsEndedInTime) {
    const char* source =
        "__global__ void k(volatile int* out, int n) { for (int i = 0; i < n; ++i) out[threadIdx.x] = i; }";
    const Outcome whole = run(EngineKind::Gpu, source, {{1}, {32}, {"out=32", "n=1000000"}});
    EXPECT_EQ(error_of([&] { trace_in_slices(whole, std::chrono::milliseconds(5)); }).kind(),
              ErrorKind::TooLongForCard);
}

}  // namespace
}  // namespace gridlens::test
