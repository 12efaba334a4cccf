#include <gmock/gmock.h>

#include "tests/support/engines.h"

namespace gridlens::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

ON_BOTH_ENGINES(Bounds);

const Fault& only_fault(const Outcome& outcome) {
    EXPECT_EQ(outcome.trace.value().faults.size(), 1U);
    return outcome.trace.value().faults.at(0);
}

constexpr std::array both_builds{RunOptions{BuildChoice::Optimised}, RunOptions{BuildChoice::Debug}};

TEST_P(Bounds, ASkippedLoadGivesZeroAndASkippedStoreChangesNothing) {
    const Outcome outcome =
        launch("__global__ void k(const int* in, int* out) { out[threadIdx.x] = in[threadIdx.x] + 5; }",
               {{1}, {6}, {"in=2:ones", "out=4:zeros"}});
    EXPECT_THAT(result<int>(outcome, "out"), ElementsAre(6, 6, 5, 5));
    EXPECT_EQ(buffer(outcome, "in").reads.out_of_bounds_threads, 4U);
    EXPECT_EQ(buffer(outcome, "out").writes.stray, (ElementSpan{2, 4, 5}));
    EXPECT_EQ(outcome.trace.value().idle_threads, 0U);
}

TEST_P(Bounds, AFarStrayIsBlamedOnItsOwnBuffer) {
    for (const RunOptions& build : both_builds) {
        const Outcome outcome =
            launch("__global__ void k(const double4* a, double* b) {\n b[threadIdx.x] = a[threadIdx.x - 1].x; }",
                   {{1}, {4}, {"a=4", "b=4"}}, build);
        EXPECT_EQ(only_fault(outcome).name, "a");
        EXPECT_EQ(only_fault(outcome).where.line, 2);
        EXPECT_EQ(outcome.findings.at(0).example().index, 0xffffffff);
    }
}

TEST_P(Bounds, AThreadCountsOnceAndItsFirstFaultIsTheExample) {
    const Outcome outcome =
        launch("__global__ void k(volatile int* out, int n) { for (int i = n; i > 0; --i) out[i + threadIdx.x] = i; }",
               {{3}, {8}, {"out=12", "n=9"}});
    EXPECT_EQ(only_fault(outcome).threads, 15U);
    EXPECT_EQ(only_fault(outcome).thread, 3U);
    EXPECT_EQ(outcome.findings.at(0).example().index, 12);
}

TEST_P(Bounds, EachSharedArrayHasItsOwn) {
    const char* source = R"(__global__ void k(int* out, int shift) {
        __shared__ int first[8], second[8];
        second[threadIdx.x] = 7;
        first[threadIdx.x + shift] = 1;
        __syncthreads();
        out[threadIdx.x] = second[7 - threadIdx.x] + first[1];
    })";
    for (const RunOptions& build : both_builds) {
        const Outcome outcome = launch(source, {{1}, {8}, {"out=8", "shift=1"}}, build);
        EXPECT_EQ(only_fault(outcome).name, "first");
        EXPECT_EQ(only_fault(outcome).thread, 7U);
        EXPECT_THAT(result<int>(outcome, "out"), testing::Each(8));
        EXPECT_THAT(kinds(launch(source, {{1}, {8}, {"out=8", "shift=0"}}, build)), IsEmpty());
    }
}

TEST_P(Bounds, DynamicSharedMemoryEndsWhereTheLaunchSays) {
    const char* source = "__global__ void k() { extern __shared__ volatile int slots[]; slots[threadIdx.x] = 1; }";
    EXPECT_THAT(kinds(launch(source, {{2}, {64}, {}, 256})), IsEmpty());
    EXPECT_EQ(only_fault(launch(source, {{2}, {64}, {}, 64})).threads, 96U);
}

TEST_P(Bounds, TheWholeOfSharedMemoryAndTheLargestBlockStayUsable) {
    const char* source = R"(__global__ void k(int* out) {
        __shared__ int all[12288];
        for (int i = threadIdx.x; i < 12288; i += 1024) all[i] = i;
        __syncthreads();
        out[threadIdx.x] = all[12287 - threadIdx.x];
    })";
    EXPECT_EQ(result<int>(launch(source, {{1}, {1024}, {"out=1024"}}), "out")[0], 12287);
    EXPECT_THAT(kinds(launch(source, {{1}, {1024}, {"out=1024"}, 4})), ElementsAre("illegal-launch"));
}

TEST_P(Bounds, ConstantAndDeviceVariablesAreChecked) {
    const char* source = R"(__constant__ int weights[3] = {4, 5, 6};
        __device__ int table[2] = {10, 20};
        __device__ int* second = table + 1;
        __global__ void k(int* out) { out[threadIdx.x] = weights[threadIdx.x] + *second; })";
    for (const RunOptions& build : both_builds) {
        const Outcome outcome = launch(source, {{1}, {4}, {"out=4"}}, build);
        EXPECT_THAT(result<int>(outcome, "out"), ElementsAre(24, 25, 26, 20));
        EXPECT_EQ(only_fault(outcome).memory, MemoryKind::Constant);
        EXPECT_EQ(only_fault(outcome).name, "weights");
    }
}

TEST_P(Bounds, LocalMemoryEndsWithItsFrame) {
    const char* source =
        R"(__device__ __noinline__ void fill(int* values, int n) { for (int i = 0; i < n; ++i) values[i] = i * i; }
        __global__ void k(int* out, int n) { int squares[8]; fill(squares, n); out[threadIdx.x] = squares[threadIdx.x]; })";
    for (const RunOptions& build : both_builds) {
        EXPECT_THAT(result<int>(launch(source, {{1}, {4}, {"out=4", "n=8"}}, build), "out"), ElementsAre(0, 1, 4, 9));
        EXPECT_EQ(only_fault(launch(source, {{1}, {4}, {"out=4", "n=100"}}, build)).memory, MemoryKind::Local);
    }
}

TEST_P(Bounds, AnArrayInAStructPassedByValueCanBeIndexed) {
    const std::string before = R"(struct Table { int values[10]; int* out; };
        struct Digits { char of[3]; };
        __device__ __noinline__ int by_value(Table t, int i) { return t.values[i]; }
        __device__ __noinline__ int by_reference(const Table& t, int i) { return t.values[i]; }
        __global__ void k(const __grid_constant__ Table t, Digits d, int n) {
            for (int i = threadIdx.x; i < 4; i += 2) t.out[i] = )";
    const Call call{{1}, {2}, {"t.values=0,1,2,3,4,5,6,7,8,9", "t.out=4", "d.of=1,1,1", "n=3"}};
    for (const RunOptions& build : both_builds) {
        for (const char* read : {"t.values[i * n]", "by_value(t, i * n)", "by_reference(t, i * n)"}) {
            const Outcome outcome = launch(before + read + " + d.of[i % n]; }", call, build);
            EXPECT_THAT(kinds(outcome), IsEmpty()) << read;
            EXPECT_THAT(result<int>(outcome, "t.out"), ElementsAre(1, 4, 7, 10)) << read;
        }
        EXPECT_EQ(only_fault(launch(before + "t.values[i * n * 100]; }", call, build)).memory, MemoryKind::Local);
    }
}

TEST_P(Bounds, ANullPointerBelongsToNoBuffer) {
    const Outcome outcome =
        launch("__global__ void k(size_t address) { *(int*)address = 1; }", {{1}, {2}, {"address=0"}});
    EXPECT_EQ(only_fault(outcome).memory, MemoryKind::Nowhere);
}

TEST_P(Bounds, AMisalignedAccessIsSkipped) {
    const Outcome outcome = launch("__global__ void k(char* bytes, int at) { *(int*)(bytes + at) = -1; }",
                                   {{1}, {1}, {"bytes=8:zeros", "at=1"}});
    EXPECT_THAT(kinds(outcome), testing::Contains("misaligned"));
    EXPECT_THAT(result<char>(outcome, "bytes"), testing::Each(0));
}

TEST_P(Bounds, ASkippedAtomicGivesZeroAndNamesTheCallersLine) {
    for (const RunOptions& build : both_builds) {
        const Outcome outcome = launch(
            "__global__ void k(int* bins, int* old) {\n\n old[threadIdx.x] = atomicAdd(&bins[threadIdx.x], 1); }",
            {{1}, {2}, {"bins=1:ones", "old=2:ones"}}, build);
        EXPECT_THAT(result<int>(outcome, "old"), ElementsAre(1, 0));
        EXPECT_EQ(outcome.findings.at(0).where().line, 3);
    }
}

TEST_P(Bounds, TheBuildAsWrittenShowsWhatTheOptimiserDrops) {
    const char* source =
        "__global__ void k(const int* in, int* out) { int unused = in[threadIdx.x + 1]; out[threadIdx.x] = 1; }";
    const Call call{{1}, {4}, {"in=4", "out=4"}};
    EXPECT_THAT(kinds(launch(source, call)), IsEmpty());
    const Outcome both = launch(source, call, {BuildChoice::Both});
    EXPECT_THAT(kinds(both), ElementsAre("out-of-bounds"));
    EXPECT_TRUE(both.findings.at(0).only_in_debug_build);
}

TEST_P(Bounds, AGapNeedsAWrittenOrAForgottenBuffer) {
    const auto gaps = [](const char* parameters, const char* body) {
        return kinds(
            launch(std::string("__global__ void k(") + parameters + ") {" + body + "}", {{1}, {2}, {"a=4", "b=2"}}));
    };
    EXPECT_THAT(gaps("int* a, int* b", "b[threadIdx.x] = a[threadIdx.x];"), IsEmpty());
    EXPECT_THAT(gaps("const int* a, int* b", "b[threadIdx.x] = 1;"), IsEmpty());
    EXPECT_THAT(gaps("int* a, const int* b", "a[threadIdx.x] = a[threadIdx.x + 2];"), IsEmpty());
    EXPECT_THAT(gaps("int* a, int* b", "b[threadIdx.x] = 1;"), ElementsAre("gap"));
    EXPECT_THAT(gaps("int* a, const int* b", "a[threadIdx.x] = 1;"), ElementsAre("gap"));
}

TEST_P(Bounds, AStoreThroughAConstPointerChangesOnlyTheResult) {
    const Outcome outcome = launch(R"(__global__ void k(const int* in, int* out) {
            int* own = const_cast<int*>(in) + blockIdx.x;
            *own += 10;
            __syncthreads();
            out[blockIdx.x] = *own;
        })",
                                   {{64}, {1}, {"in=64:iota", "out=64"}});
    EXPECT_EQ(result<int>(outcome, "in")[63], 73);
    EXPECT_EQ(result<int>(outcome, "out"), result<int>(outcome, "in"));
    EXPECT_EQ(buffer(outcome, "in").before->read_values<int>(63, 1)[0], 63);
}

TEST_P(Bounds, LaunchBoundsAreALimit) {
    const char* source = "__global__ void __launch_bounds__(64) k() {}";
    EXPECT_THAT(kinds(launch(source, {{1}, {8, 8}})), IsEmpty());
    EXPECT_THAT(kinds(launch(source, {{1}, {65}})), ElementsAre("illegal-launch"));
}

TEST_P(Bounds, WhatCannotBeCheckedIsRefusedByName) {
    const Error error = error_of([] {
        launch("__global__ void k(int** out) {\n asm volatile(\"brkpt;\"); }", {{1}, {1}});
    });
    EXPECT_EQ(error.kind(), ErrorKind::UnsupportedInstruction);
    EXPECT_THAT(error.values(), ElementsAre("brkpt", "2"));
}

}  // namespace
}  // namespace gridlens::test
