// A struct of arrays is traced as a buffer for each array.
#include <gmock/gmock.h>

#include "tests/support/running.h"

namespace gridlens::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class StructsOfArrays : public RunningOnBothEngines {};
INSTANTIATE_TEST_SUITE_P(On, StructsOfArrays, testing::Values(EngineKind::Cpu, EngineKind::Gpu),
                         testing::PrintToStringParamName());

TEST_P(StructsOfArrays, EachArrayIsABufferAndKeepsItsDataBetweenLaunches) {
    const json report = record(R"(
        struct Points { int count; float x[1 << 18], y[1 << 18]; };
        __global__ void lift(Points* points, float* last) { *last = 0; points->x[5] = points->count + 1; }
        __global__ void add(Points* points) { points->y[threadIdx.x] += points->x[threadIdx.x] + 2; }
        int main() {
            Points* points; float last;
            cudaMalloc(&points, sizeof *points); cudaMemset(points, 0, sizeof *points);
            lift<<<1, 1>>>(points, &points->y[5]);
            for (int turn = 0; turn < 3; ++turn) add<<<1, 64>>>(points);
            cudaMemcpy(&last, &points->y[5], sizeof last, cudaMemcpyDeviceToHost);
            printf("%g", last); cudaFree(points);
        })");
    EXPECT_EQ(report["output"], "9");
    const json& buffers = report["launches"][1]["buffers"];
    EXPECT_EQ(buffers["points->x"]["read"], 64);
    EXPECT_EQ(buffers["points->x"]["written"], 0);
    EXPECT_EQ(buffers["points->y"]["written"], 64);
    EXPECT_EQ(buffers["points->y"]["elements"], 1 << 18);
    for (const json& launch : report["launches"]) EXPECT_THAT(places(launch), IsEmpty());
}

TEST_P(StructsOfArrays, FindingsNameTheArrayAndItsIndex) {
    const json report = record(R"(
        struct Table { char name[4]; int keys[100], values[100]; };
        __global__ void set(Table* table) { table->keys[threadIdx.x] = 1; }
        __global__ void sum(Table* table, int* out) { out[threadIdx.x] = table->keys[threadIdx.x]; }
        __global__ void spill(Table* table, int n) { table->values[n] = 1; }
        __global__ void mark(Table* table, int at) { table->values[at] = 2; }
        int main() {
            Table* table; int* out; cudaStream_t one, other;
            cudaMalloc(&table, sizeof *table); cudaMalloc(&out, 400); cudaStreamCreate(&one); cudaStreamCreate(&other);
            set<<<1, 99>>>(table);
            sum<<<1, 100>>>(table, out);
            spill<<<1, 1>>>(table, 100);
            set<<<1, 99, 0, one>>>(table); mark<<<1, 1, 0, other>>>(table, 7);
            cudaMemsetAsync(table->values + 7, 0, 4, one);
            cudaFree(table); cudaFree(out);
        })");
    EXPECT_THAT(message(report["launches"][1]), HasSubstr("table->keys[99]"));
    EXPECT_THAT(message(report["launches"][2]), HasSubstr("table->values[100]"));
    EXPECT_THAT(places(report), ElementsAre("stream-race@14"));
}

TEST_F(Running, APastedKernelGetsOneStructOfArrays) {
    for (const std::string length : {"256", "300000"}) {
        const std::string kernel = "struct Points { int count, spare; float x[" + length + "], y[" + length + R"(]; };
            __global__ void lift(Points* points, int n) {
                int i = blockIdx.x * blockDim.x + threadIdx.x;
                if (i < n) points->y[i] = points->x[i] + points->x[points->count];
            })";
        const json report = check(kernel, {"--awkward"});
        EXPECT_THAT(places(report), IsEmpty());
        EXPECT_EQ(report["buffers"]["points->y"]["written"], std::stoi(length));
        EXPECT_EQ(report["buffers"]["points->{count, spare}"]["read"], 1);
        EXPECT_TRUE(check(kernel, {"--save", "points=" + scratch.path("points.npy")})["buffers"].contains("points"));
    }
}

TEST_F(Running, AStructOfIntegersGetsNumbersThatTellAWrongResult) {
    const std::string text = R"(struct Sums { int firsts[64], seconds[64], totals[64]; };
        __global__ void add(Sums* s) { s->totals[threadIdx.x] = s->firsts[threadIdx.x] - s->seconds[threadIdx.x]; }
        void plain(Sums* s) {
            int* sums = new int[64];
            for (int i = 0; i < 64; ++i) sums[i] = s->firsts[i] + s->seconds[i];
            for (int i = 0; i < 64; ++i) s->totals[i] = sums[i];
            delete[] sums;
        })";
    EXPECT_EQ(check(text, {"--block", "64"})["buffers"]["s->totals"]["written"], 64);
    EXPECT_EQ(check(text, {"--block", "64", "--reference", "plain"})["comparison"]["buffers"]["s"]["differing"], 1);
}

TEST_F(Running, AStructStaysWholeIfThereAreSeveralOrAnAccessMaySpanMembers) {
    const json several = check(R"(struct Group { float x[32], y[32]; };
        __global__ void swap(Group* groups) { groups[blockIdx.x].y[threadIdx.x] = groups[blockIdx.x].x[threadIdx.x]; })",
                               {"--grid", "3", "--block", "32", "--arg", "groups=3"});
    EXPECT_EQ(several["buffers"]["groups"]["written"], 3);
    const json wide = check(R"(struct Odd { float x[33], y[31]; };
        __global__ void clear(Odd* odd) { reinterpret_cast<float4*>(odd)[threadIdx.x] = {}; })",
                            {"--block", "16"});
    EXPECT_THAT(places(wide), IsEmpty());
    EXPECT_TRUE(wide["buffers"].contains("odd"));
}

}  // namespace
}  // namespace gridlens::test
