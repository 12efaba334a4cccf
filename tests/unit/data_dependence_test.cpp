#include "gpu/lower/data_dependence.h"

#include "gpu/lower/compiled_kernel.h"
#include "tests/support/engines.h"

namespace gridlens::test {
namespace {

bool is_steered(const std::string& body) {
    const Source source{
        "k.cu",
        "__device__ __noinline__ int pick(int value) { return value & 3; }\n"
        "__global__ void k(int* in, int* out, int** rows, int n) { int t = threadIdx.x; __shared__ int tile[32]; " +
            body + " }"};
    return can_data_steer(*runner(EngineKind::Cpu).kernels().compile(source, "k")->optimised);
}

TEST(DataDependence, DataThatIsOnlyComputedWithSteersNothing) {
    for (const char* body :
         {"if (t < n) out[t] = max(in[t], 0) * 3;", "for (int k = 0; k < n; ++k) atomicAdd(out, in[t * n + k]);",
          "tile[t] = in[t]; __syncthreads(); out[t] = tile[31 - t] + __shfl_down_sync(~0U, in[t], 1);"})
        EXPECT_FALSE(is_steered(body)) << body;
}

TEST(DataDependence, EveryWayFromDataToAnAddressOrABranchIsSeen) {
    for (const char* body :
         {"out[in[t]] = 1;", "if (in[t] > 0) out[t] = 1;", "rows[t][0] = 1;",
          "for (int k = 0; k < in[0]; ++k) out[k * 33] = t;", "out[atomicAdd(in, 1)] = t;",
          "tile[t] = in[t]; __syncthreads(); out[tile[t ^ 1]] = 1;", "out[__shfl_xor_sync(~0U, in[t], 1)] = 1;",
          "out[t] = __shfl_sync(in[0], t, 0);", "out[pick(in[t])] = 1;", "out[clock() & 7] = 1;",
          "int at = 0; for (int k = 0; k < n; ++k) { out[at] = k; at = in[k]; }"})
        EXPECT_TRUE(is_steered(body)) << body;
}

}  // namespace
}  // namespace gridlens::test
