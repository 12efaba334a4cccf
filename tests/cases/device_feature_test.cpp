// Whole programs with textures, the device's heap, many allocations, cooperative launches and launches from kernels.
#include <gmock/gmock.h>

#include "tests/support/running.h"

namespace gridlens::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class DeviceFeatures : public RunningOnBothEngines {
protected:
    /// The findings of the host code and of all launches, as `kind@line`.
    static std::vector<std::string> all_places(const json& report) {
        std::vector<std::string> all = places(report);
        for (const json& launch : report.at("launches")) std::ranges::copy(places(launch), std::back_inserter(all));
        return all;
    }
};
INSTANTIATE_TEST_SUITE_P(On, DeviceFeatures, testing::Values(EngineKind::Cpu, EngineKind::Gpu),
                         testing::PrintToStringParamName());

TEST_P(DeviceFeatures, TexturesFilterAndAddressByTheGuidesRules) {
    const json report = record(program("textures.cu"));
    EXPECT_EQ(report["output"],
              "wrap: 3 4 1 2 3 4 1 2\nclamp: 1 1 1 2 3 4 4 4\nmirror: 2 1 1 2 3 4 4 3\nborder: 9 9 1 2 3 4 9 9\n"
              "eight bits: 26 77\nplane: 3.5 4.5\nvolume: 4.5 6.5\nlayers: 2 6 10\ncube: 1 6 12 14 18 21\n"
              "gather: 3 4 2 1\ncolour: 0.2 1\nsigned: -1 1\nwhole: -32768 32767\n"
              "filtered whole: cudaErrorInvalidFilterSetting\nlinear: 0 1 2 3 0\npitched: 4 5 6 6\nsurface: 8 10 12\n");
    EXPECT_THAT(all_places(report), testing::IsEmpty());
}

TEST_P(DeviceFeatures, ExpandedInstructionsGiveWhatTheCardsOwnDo) {
    const json report = record(program("expanded.cu"));
    EXPECT_EQ(report["output"].get<std::string>(), program("expanded.txt"));
    EXPECT_THAT(all_places(report), testing::IsEmpty());
}

TEST_P(DeviceFeatures, MistakesWithTexturesAreNamed) {
    const json report = record(R"(
        __global__ void sample(cudaTextureObject_t* texture, float* out) { *out = tex1D<float>(*texture, 0); }
        int main() {
            float* out; cudaMalloc(&out, 4);
            const auto format = cudaCreateChannelDesc<float>();
            cudaResourceDesc resource{}; cudaTextureDesc how{}; cudaTextureObject_t* texture;
            cudaMallocArray(&resource.res.array.array, &format, 1); cudaMallocManaged(&texture, 8);
            for (int i = 0; i < 9; ++i) cudaCreateTextureObject(texture, &resource, &how, nullptr);
            sample<<<1, 1>>>(texture, out); cudaDeviceSynchronize();
            cudaDestroyTextureObject(*texture);
            sample<<<1, 1>>>(texture, out); cudaDeviceSynchronize();
        })");
    EXPECT_THAT(all_places(report), ElementsAre("uninitialized@2", "trap@2"));
    EXPECT_THAT(message(report["launches"][1]), HasSubstr("has been destroyed"));
}

TEST_P(DeviceFeatures, TheHeapLastsFromLaunchToLaunch) {
    const json report = record(R"(#include <cstdio>
        struct Shape { __device__ virtual int area() const = 0; __device__ virtual ~Shape() {} };
        struct Square : Shape { int side; __device__ Square(int s) : side(s) {} __device__ int area() const override { return side * side; } };
        __device__ Shape* shapes[500];
        __global__ void make() { shapes[threadIdx.x] = new Square(threadIdx.x); }
        __global__ void show(int which) { printf("%d\n", shapes[which]->area()); }
        __global__ void destroy() { delete shapes[threadIdx.x]; }
        __global__ void side(int* out) { *out = static_cast<Square*>(shapes[7])->side; }
        int main() {
            int* out; cudaMalloc(&out, 4);
            for (int turn = 0; turn < 2; ++turn) { make<<<1, 500>>>(); show<<<1, 1>>>(498 + turn); destroy<<<1, 500>>>(); }
            side<<<1, 1>>>(out); cudaFree(out);
        })");
    EXPECT_EQ(report["output"], "248004\n249001\n");
    EXPECT_THAT(all_places(report), ElementsAre("out-of-bounds@8"));
    EXPECT_THAT(message(report["launches"][6]), HasSubstr("after it had been freed"));
}

TEST_P(DeviceFeatures, AKernelCanReachThousandsOfAllocations) {
    const json report = record(R"(#include <cstdio>
        __global__ void fill(int** rows, int n) { for (int i = 0; i < n; ++i) rows[blockIdx.x][i] = blockIdx.x + i; }
        __global__ void peek(int** rows, int* out) { *out = rows[1234][1]; }
        int main() {
            int *rows[2000], **table, value;
            for (int*& row : rows) cudaMalloc(&row, 12);
            cudaMalloc(&table, sizeof rows); cudaMemcpy(table, rows, sizeof rows, cudaMemcpyHostToDevice);
            peek<<<1, 1>>>(table, rows[0]);
            fill<<<2000, 1>>>(table, 3);
            cudaMemcpy(&value, rows[1999] + 2, 4, cudaMemcpyDeviceToHost); printf("%d\n", value);
            fill<<<2000, 1>>>(table, 4);
            for (int* row : rows) cudaFree(row);
            cudaFree(table);
        })");
    EXPECT_EQ(report["output"], "2001\n");
    EXPECT_THAT(places(report), testing::IsEmpty());
    EXPECT_THAT(message(report["launches"][0]),
                HasSubstr("a part of an allocation of 12 bytes that nothing had written"));
    EXPECT_THAT(places(report["launches"][1]), testing::IsEmpty());
    EXPECT_THAT(message(report["launches"][2]),
                testing::MatchesRegex("2,000 threads wrote outside an allocation of 12 bytes.*at byte 12."));
}

TEST_F(Running, AListThatALoopFillsByAtomicsHasNoGap) {
    const std::string kernel = R"(__global__ void keep(int* kept, int* count, const int* in, int n) {
        for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x)
            if (in[i] > 4) kept[atomicAdd(count, 1)] = in[i];
    })";
    const json report = check(kernel, {"--arg", "in=1000:small", "--arg", "count=1:zeros", "--arg", "kept=1000"});
    EXPECT_LT(report["buffers"]["kept"]["written"], 1000);
    EXPECT_THAT(places(report), testing::IsEmpty());
}

TEST_F(Running, APastedTensorCoreKernelGetsOneWarpAndNoAdviceOnItsLanes) {
    const json report = check(R"(#include <mma.h>
        using namespace nvcuda::wmma;
        __global__ void square(const half* a, float* c) {
            fragment<matrix_a, 16, 16, 16, half, row_major> left;
            fragment<matrix_b, 16, 16, 16, half, row_major> right;
            fragment<accumulator, 16, 16, 16, float> sum;
            fill_fragment(sum, 0); load_matrix_sync(left, a, 16);
            load_matrix_sync(right, a, 16);
            mma_sync(sum, left, right, sum); store_matrix_sync(c, sum, 16, mem_row_major);
        })");
    EXPECT_EQ(report["block"][0], 32);
    EXPECT_THAT(report["findings"], testing::IsEmpty());
}

TEST_P(DeviceFeatures, GridSyncNeedsACooperativeLaunch) {
    const json report = record(R"(#include <cooperative_groups.h>
        #include <cstdio>
        __device__ int parts[4];
        __global__ void total() {
            parts[blockIdx.x] = blockIdx.x + 1;
            cooperative_groups::this_grid().sync();
            if (blockIdx.x == 0) printf("%d\n", parts[0] + parts[1] + parts[2] + parts[3]);
        }
        int main() {
            cudaLaunchCooperativeKernel((void*)total, 4, 1, nullptr);
            puts(cudaGetErrorName(cudaLaunchCooperativeKernel((void*)total, 100000, 1, nullptr)));
            cudaDeviceSynchronize();
            total<<<4, 1>>>();
            puts(cudaGetErrorName(cudaDeviceSynchronize()));
        })");
    EXPECT_EQ(report["output"], "cudaErrorCooperativeLaunchTooLarge\n10\ncudaErrorLaunchFailure\n");
    EXPECT_THAT(all_places(report), ElementsAre("illegal-launch@0", "trap@6"));
    EXPECT_THAT(message(report["launches"][2]), HasSubstr("Use cudaLaunchCooperativeKernel"));
}

TEST_P(DeviceFeatures, KernelsLaunchKernels) {
    const json report = record(R"(#include <cstdio>
        struct Range { char depth; double scale; };
        __global__ void show(const int* v) { printf("%d %d\n", v[0], v[7]); }
        template <class T> __global__ void halve(T* v, int n, Range range) {
            if (n == 1) *v = range.depth * range.scale;
            else halve<<<1, 2, 0, cudaStreamFireAndForget>>>(v + threadIdx.x % 2 * n / 2, n / 2, Range{char(range.depth + 1), range.scale + threadIdx.x});
        }
        __global__ void start(int* v) {
            show<<<1, 1, 0, cudaStreamTailLaunch>>>(v);
            halve<<<1, 2>>>(v, 8, Range{0, 1});
        }
        int main() { int* v; cudaMalloc(&v, 32); start<<<1, 1>>>(v); cudaFree(v); })");
    EXPECT_EQ(report["output"], "3 12\n");
    ASSERT_EQ(report["launches"].size(), 1 + 15 + 1);
    EXPECT_EQ(report["launches"][2]["line"], 6);
    EXPECT_EQ(report["launches"][2]["parent"], 1);
    EXPECT_EQ(report["launches"][16]["parent"], 0);
    EXPECT_THAT(places(report), testing::IsEmpty());
}

TEST_P(DeviceFeatures, APointerIntoTheHeapIsNoHostPointer) {
    const json report = record(R"(
        __global__ void child(int* block, int* missing) { *block = 1; *missing = 2; }
        __global__ void parent() { child<<<1, 1>>>(new int, nullptr); }
        int main() { parent<<<1, 1>>>(); cudaDeviceSynchronize(); })");
    EXPECT_THAT(all_places(report), ElementsAre("out-of-bounds@2"));
}

TEST_P(DeviceFeatures, ChildrenOfDifferentBlocksCanRace) {
    const json report = record(R"(
        __global__ void add(int* sum) { ++*sum; }
        __global__ void parent(int* sum) { add<<<1, 1>>>(sum); }
        int main() {
            int* sum; cudaMalloc(&sum, 4); cudaMemset(sum, 0, 4);
            parent<<<1, 3>>>(sum);
            parent<<<2, 1>>>(sum);
            cudaFree(sum);
        })");
    ASSERT_THAT(all_places(report), ElementsAre("stream-race@3"));
    EXPECT_EQ(report["findings"][0]["count"], 1);
}

}  // namespace
}  // namespace gridlens::test
