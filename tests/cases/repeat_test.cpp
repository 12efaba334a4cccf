// Launches that `record` does not trace again, and look-alikes that it must.
#include <gmock/gmock.h>

#include "tests/support/running.h"

namespace gridlens::test {
namespace {

using Repeats = RunningOnBothEngines;
INSTANTIATE_TEST_SUITE_P(On, Repeats, testing::Values(EngineKind::Cpu, EngineKind::Gpu),
                         testing::PrintToStringParamName());

/// For each launch, the one that it repeats, or -1.
std::vector<int> repeated_launches(const json& report) {
    std::vector<int> all;
    for (const json& launch : report.at("launches")) all.push_back(launch.value("repeats", -1));
    return all;
}

TEST_P(Repeats, GiveTheResultsOfRunningEveryLaunch) {
    const json report = record(R"(
        __device__ int launches;
        __global__ void twice(const int* in, int* out) { out[threadIdx.x] = 2 * in[threadIdx.x]; }
        __global__ void count() { ++launches; }
        __global__ void at_least(const int* in, int* out) { if (in[threadIdx.x] > 2) out[threadIdx.x] = in[threadIdx.x]; }
        int main() {
            int *a, *b, first[4] = {1, 2, 3, 4}, last, *shared;
            cudaMalloc(&a, 16); cudaMalloc(&b, 16); cudaMallocManaged(&shared, 16);
            cudaMemcpy(a, first, 16, cudaMemcpyHostToDevice);
            const auto print = [&](int* from) { cudaMemcpy(&last, from + 3, 4, cudaMemcpyDeviceToHost); printf("%d ", last); };
            for (int turn = 0; turn < 3; ++turn) {
                if (turn == 2) cudaMemset(b, 0, 16);
                at_least<<<1, 4>>>(a, b);
                print(b);
            }
            for (int turn = 0; turn < 4; ++turn) twice<<<1, 4>>>(turn % 2 ? b : a, turn % 2 ? a : b);
            print(a);
            for (int turn = 0; turn < 3; ++turn) count<<<1, 1>>>();
            cudaMemcpyFromSymbol(&last, launches, 4); printf("%d ", last);
            for (int turn = 0; turn < 2; ++turn) {
                shared[3] = 5 + turn;
                twice<<<1, 4>>>(shared, b);
                print(b);
            }
            cudaFree(a); cudaFree(b); cudaFree(shared);
        })");
    EXPECT_EQ(report["output"], "4 4 4 64 3 10 12 ");
    // The third launch must be traced, because its data steers it and its result has been wiped.
    EXPECT_THAT(repeated_launches(report), testing::ElementsAre(-1, 0, -1, -1, -1, 3, 4, -1, 7, 7, -1, 10));
    EXPECT_THAT(report["notes"].dump(), testing::HasSubstr("Launches that were not checked again: 6."));
}

TEST_P(Repeats, ScatteredStoresRaceOnlyWhereTheyMeet) {
    const json report = record(R"(
        __global__ void every_third(int* out, int first) { out[threadIdx.x * 3 + first] = first; }
        int main() {
            int* out;
            cudaMalloc(&out, 1212);
            cudaStream_t streams[4];
            for (cudaStream_t& stream : streams) cudaStreamCreate(&stream);
            for (int first = 0; first < 3; ++first) every_third<<<1, 100, 0, streams[first]>>>(out, first);
            every_third<<<1, 1, 0, streams[3]>>>(out, 298);
            cudaFree(out);
        })");
    EXPECT_THAT(places(report), testing::ElementsAre("stream-race@9"));
}

TEST_P(Repeats, MayTakeTurnsInPartsOfOneAllocation) {
    const json report = record(R"(
        __global__ void fill(int* part) { part[threadIdx.x] = 1; }
        int main() {
            int* all;
            cudaMalloc(&all, 4096);
            for (int turn = 0; turn < 6; ++turn) fill<<<1, 32>>>(all + turn % 2 * 32);
            cudaFree(all);
        })");
    EXPECT_THAT(repeated_launches(report), testing::ElementsAre(-1, -1, 0, 1, 0, 1));
}

TEST_P(Repeats, NeverHideAFaultThatOnlyALaterTurnHas) {
    const json report = record(R"(
        __global__ void hop(int* place, int* marks) { marks[(*place)++] = 1; }
        __global__ void copy(const int* in, int* out) { *out = *in; }
        int main() {
            int *place, *marks, *unset;
            cudaMalloc(&place, 4); cudaMalloc(&marks, 8); cudaMalloc(&unset, 4);
            cudaMemset(place, 0, 4);
            for (int turn = 0; turn < 3; ++turn) hop<<<1, 1>>>(place, marks);
            for (int turn = 0; turn < 3; ++turn) {
                if (turn == 2) cudaMemcpy(place, unset, 4, cudaMemcpyDeviceToDevice);
                copy<<<1, 1>>>(place, marks);
            }
            cudaStream_t streams[2];
            for (cudaStream_t& stream : streams) cudaStreamCreate(&stream);
            cudaMemset(place, 0, 4);
            for (cudaStream_t stream : streams) copy<<<1, 1, 0, stream>>>(place, unset);
            cudaFree(place); cudaFree(marks); cudaFree(unset);
        })");
    EXPECT_THAT(repeated_launches(report), testing::ElementsAre(-1, -1, -1, -1, 3, -1, -1, 6));
    EXPECT_THAT(places(report["launches"][2]), testing::Contains("out-of-bounds@2"));
    EXPECT_THAT(places(report["launches"][5]), testing::Contains("uninitialized@3"));
    EXPECT_THAT(places(report), testing::ElementsAre("stream-race@16"));
}

TEST_P(Repeats, MayUseNewAllocationsOfTheSameSizes) {
    const json report = record(R"(
        __global__ void twice(const int* in, int* out) { out[threadIdx.x] = 2 * in[threadIdx.x]; }
        __global__ void sum(const int* in, int* total) { *total = in[0] + in[3]; }
        int main() {
            int *in, *out, *total, value;
            cudaMalloc(&in, 16); cudaMalloc(&total, 4);
            cudaStream_t stream; cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
            for (int turn = 0; turn < 4; ++turn) {
                const int values[4] = {turn, 0, 0, 10};
                cudaMemcpy(in, values, 16, cudaMemcpyHostToDevice);
                cudaMalloc(&out, turn == 3 ? 12 : 16);
                twice<<<1, 4>>>(in, out);
                if (turn < 3) sum<<<1, 1>>>(out, total);
                if (turn == 2) cudaMemsetAsync(out, 0, 16, stream);
                cudaMemcpy(&value, total, 4, cudaMemcpyDeviceToHost); printf("%d ", value);
                cudaFree(out);
            }
            cudaFree(in); cudaFree(total);
        })");
    EXPECT_EQ(report["output"], "20 22 24 24 ");
    EXPECT_THAT(repeated_launches(report), testing::ElementsAre(-1, -1, 0, 1, 0, 1, -1));
    EXPECT_THAT(places(report), testing::ElementsAre("stream-race@14"));
    EXPECT_THAT(places(report["launches"][6]), testing::ElementsAre("out-of-bounds@2"));
}

TEST_P(Repeats, KeepAFaultForAsLongAsItsCauseStays) {
    const json report = record(R"(
        __global__ void add(const int* in, int* out) { *out += *in; }
        int main() {
            int *in, *out, one = 1, value;
            cudaMalloc(&in, 4); cudaMalloc(&out, 4);
            for (int turn = 0; turn < 6; ++turn) {
                if (turn == 4) cudaMemcpy(in, &one, 4, cudaMemcpyHostToDevice);
                add<<<1, 1>>>(in, out);
            }
            cudaMemcpy(&value, out, 4, cudaMemcpyDeviceToHost); printf("%d", value);
            cudaFree(in); cudaFree(out);
        })");
    EXPECT_EQ(report["output"], "2");
    EXPECT_THAT(repeated_launches(report), testing::ElementsAre(-1, -1, 1, 1, -1, 4));
    std::vector<std::size_t> findings;
    for (const json& launch : report["launches"]) findings.push_back(places(launch).size());
    EXPECT_THAT(findings, testing::ElementsAre(2, 1, 1, 1, 0, 0));
}

TEST_P(Repeats, ALoopThatIsStoppedLeavesNoGap) {
    const json report = record(R"(#include <csignal>
        __global__ void fill(int* part) { part[threadIdx.x] = 1; }
        int main() {
            int* out; cudaMalloc(&out, 64);
            for (int part = 0; part < 4; ++part) {
                if (part == 2) raise(SIGTERM);
                fill<<<1, 4>>>(out + 4 * part);
            }
        })");
    ASSERT_EQ(report["launches"].size(), 2);
    for (const json& launch : report["launches"]) EXPECT_THAT(places(launch), testing::IsEmpty());
}

/// The GPU engine leaves buffers of this size on the card, and the CPU engine reuses their pages.
TEST_P(Repeats, LargeBuffersKeepTheirValuesThroughEveryKindOfCall) {
    const json report = record(R"(
        constexpr int n = 1 << 21;
        __global__ void step(long* values) { values[blockIdx.x * 512 + threadIdx.x] += threadIdx.x; }
        __global__ void point(long** table, long* to) { table[blockIdx.x * 512 + threadIdx.x] = blockIdx.x == 9 ? to : nullptr; }
        __global__ void follow(long** table) { *table[9 * 512] = 77; }
        void print(long* from) { long value; cudaMemcpy(&value, from, 8, cudaMemcpyDeviceToHost); printf("%ld ", value); }
        int main() {
            long *a, *b, *small, **table, hundred = 100;
            cudaMalloc(&a, 8 * n); cudaMalloc(&b, 8 * n); cudaMalloc(&small, 8); cudaMalloc(&table, 8 * n);
            cudaMemset(a, 0, 8 * n);
            for (int turn = 0; turn < 4; ++turn) {
                step<<<n / 512, 512>>>(a);
                if (turn == 1) cudaMemcpy(b, a, 8 * n, cudaMemcpyDeviceToDevice);
                if (turn == 2) cudaMemcpy(a + 3, &hundred, 8, cudaMemcpyHostToDevice);
            }
            cudaMemset(b + 2, 0, 8);
            print(a + 2); print(a + 3); print(a + n - 1); print(b + 2); print(b + 3);
            cudaMemset(a, 0, 8 * n);
            cudaMemcpy(a + 1, &hundred, 8, cudaMemcpyHostToDevice);
            print(a + 1); print(a + 3);
            point<<<n / 512, 512>>>(table, small);
            follow<<<1, 1>>>(table);
            print(small);
            cudaFree(a); cudaFree(b); cudaFree(small); cudaFree(table);
        })");
    EXPECT_EQ(report["output"], "8 103 2044 0 6 100 0 77 ");
    EXPECT_THAT(repeated_launches(report), testing::ElementsAre(-1, 0, 0, 0, -1, -1));
    EXPECT_THAT(places(report), testing::IsEmpty());
}

TEST_P(Repeats, AWriteToAPartialLastElementIsKept) {
    const json report = record(R"(
        __global__ void mark(int* words) { ((char*)words)[65] = 7; }
        int main() {
            char *bytes, last;
            cudaMalloc(&bytes, 66);
            cudaMemset(bytes, 0, 66);
            mark<<<1, 1>>>((int*)bytes);
            cudaMemcpy(&last, bytes + 65, 1, cudaMemcpyDeviceToHost);
            printf("%d", last);
            cudaFree(bytes);
        })");
    EXPECT_EQ(report["output"], "7");
}

}  // namespace
}  // namespace gridlens::test
