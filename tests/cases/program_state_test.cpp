// What a program's launches share: its variables, its limits and its architecture.
#include <gmock/gmock.h>

#include "tests/support/running.h"
#include "ui/files/scenario_file.h"

namespace gridlens::test {
namespace {

using ProgramState = RunningOnBothEngines;
INSTANTIATE_TEST_SUITE_P(On, ProgramState, testing::Values(EngineKind::Cpu, EngineKind::Gpu),
                         testing::PrintToStringParamName());

TEST_P(ProgramState, AVariableIsOneThingHoweverItIsReached) {
    const json report = record(R"(
        __device__ int pair[2], table[4] = {10, 20, 30, 40}, other[4] = {-1, -2, -3, -4};
        __device__ int* third = table + 2;
        __constant__ int weights[2] = {3, 4};
        __managed__ int both[2];
        struct Kept { const int *table, *weights; const char* text; };
        __global__ void on_device(int* p) { p[0] = 11; pair[1] = pair[0] * 2; }
        __global__ void on_managed(int* p) { p[0] = 5; both[1] = both[0] + 1; }
        __global__ void keep(Kept* kept) { *kept = {table, weights, "kept"}; }
        __global__ void use(Kept* kept, int k) { *third += other[k]; printf("%d %d %s\n", kept->table[2], kept->weights[1], kept->text); }
        int main() {
            int *p, h[2]; Kept* kept;
            cudaGetSymbolAddress((void**)&p, pair);
            on_device<<<1, 1>>>(p); cudaMemcpyFromSymbol(h, pair, sizeof h);
            on_managed<<<1, 1>>>(both); cudaDeviceSynchronize();
            printf("%d %d %d %d\n", h[0], h[1], both[0], both[1]);
            cudaMalloc(&kept, sizeof *kept);
            keep<<<1, 1>>>(kept); use<<<1, 1>>>(kept, 1);
            cudaMemcpyFromSymbol(&p, third, sizeof p); cudaMemcpy(h, p, 4, cudaMemcpyDeviceToHost);
            printf("%d\n", h[0]);
            cudaFree(kept);
        })");
    EXPECT_EQ(report["output"], "11 22 5 6\n28 4 kept\n28\n");
    EXPECT_THAT(places(report), testing::IsEmpty());
    EXPECT_EQ(finished.status, 0);
}

TEST_P(ProgramState, LimitsAreTheOnesThatItSets) {
    const json report = record(R"(
        __global__ void wide(int* out) { __shared__ int fixed[4096]; extern __shared__ int more[];
            fixed[threadIdx.x] = 1; more[threadIdx.x] = 2; __syncthreads(); *out = fixed[*out] + more[0]; }
        __device__ __noinline__ int depth(volatile int* seen, int n) { if (n == 0) return 0; int below = depth(seen, n - 1); *seen = n; return below + 1; }
        __global__ void deep(int* out, int n) { *out = depth(out, n); }
        __global__ void heavy(volatile float* data) { float held[100];
            _Pragma("unroll") for (int i = 0; i < 100; ++i) held[i] = data[i];
            _Pragma("unroll") for (int i = 0; i < 100; ++i) data[i] = held[99 - i]; }
        void tell() { printf("%s ", cudaGetErrorName(cudaGetLastError())); }
        int main() {
            int* out; cudaMalloc(&out, 4); cudaMemset(out, 0, 4);
            wide<<<1, 1, 40960>>>(out); tell();
            cudaFuncSetAttribute(wide, cudaFuncAttributeMaxDynamicSharedMemorySize, 1 << 20); tell();
            cudaFuncSetAttribute(wide, cudaFuncAttributeMaxDynamicSharedMemorySize, 40960);
            wide<<<1, 1, 40960>>>(out); tell();
            wide<<<1, 1, 40964>>>(out); tell();
            heavy<<<1, 1024>>>((float*)out); tell();
            cudaDeviceSetLimit(cudaLimitStackSize, 16384); deep<<<1, 1>>>(out, 90);
            cudaDeviceSetLimit(cudaLimitStackSize, 1024); deep<<<1, 1>>>(out, 90);
        })");
    EXPECT_EQ(
        report["output"],
        "cudaErrorInvalidValue cudaErrorInvalidValue cudaSuccess cudaErrorInvalidValue cudaErrorLaunchOutOfResources ");
    std::vector<std::string> first_findings;
    for (const json& launch : report["launches"])
        first_findings.push_back(places(launch).empty() ? "" : places(launch)[0]);
    EXPECT_THAT(first_findings, testing::ElementsAre("illegal-launch@0", "", "illegal-launch@0", "illegal-launch@0", "",
                                                     "stack-overflow@4"));
}

TEST_P(ProgramState, PrintingAHostStringIsFollowingAHostPointer) {
    const json report = record(R"(__global__ void greet(const char* name) { printf("[%s]\n", name); }
        int main() { greet<<<1, 1>>>(nullptr); cudaDeviceSynchronize();
            greet<<<1, 1>>>("world"); puts(cudaGetErrorName(cudaDeviceSynchronize())); })");
    EXPECT_THAT(places(report), testing::ElementsAre("host-pointer@3"));
    EXPECT_THAT(report["output"],
                testing::AllOf(testing::StartsWith("[(null)]\n"), testing::EndsWith("cudaErrorIllegalAddress\n")));
}

TEST_F(Running, TheDeviceHasTheArchitectureThatIsCompiledFor) {
    const char* text = R"(__global__ void k() {
        #ifdef __CUDA_ARCH__
            printf("%d", __CUDA_ARCH__);
        #endif
        }
        int main() { cudaDeviceProp all; cudaGetDeviceProperties(&all, 0);
            printf("%d.%d %d %d %zu ", all.major, all.minor, all.maxThreadsPerMultiProcessor, all.maxBlocksPerMultiProcessor, all.sharedMemPerBlockOptin);
            k<<<1, 1>>>(); cudaDeviceSynchronize(); })";
    EXPECT_EQ(record(text, {"--engine", "cpu", "--arch", "8.6"})["output"], "8.6 1536 16 101376 860");
    EXPECT_EQ(record(text)["output"], "9.0 2048 32 232448 900");
}

TEST_F(Running, Format4OpensWithItsVariablesAndLimits) {
    const Scenario stored = files::read_scenario(":/cases/format-4.gridlens");
    files::write_scenario(stored, scratch.path("again.gridlens"));
    for (const Scenario& scenario : {stored, files::read_scenario(scratch.path("again.gridlens"))}) {
        EXPECT_EQ(std::tuple(scenario.seed, scenario.recorded->shared_limit, scenario.recorded->stack_limit),
                  std::tuple(7, 65536, 1024));
        EXPECT_THAT(result<int>(runner(EngineKind::Cpu).run(scenario), "p"), testing::ElementsAre(11, 22));
    }
}

}  // namespace
}  // namespace gridlens::test
