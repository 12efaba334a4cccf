#include <gmock/gmock.h>

#include "tests/support/engines.h"

namespace gridlens::test {
namespace {

using testing::Each;
using testing::ElementsAre;
using testing::IsEmpty;

ON_BOTH_ENGINES(OwnerMaps);

constexpr const char* stencil = R"(
__global__ void stencil(const int* in, int* out, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i == 0 || i >= n - 1) return;
    out[i] = in[i - 1] + in[i] + in[i + 1];
})";

const Call stencil_call{{4}, {32}, {"in=100:iota", "out=100:zeros", "n=100"}};

TEST_P(OwnerMaps, HoldLowestHighestAndCount) {
    const Outcome outcome = launch(stencil, stencil_call);
    EXPECT_EQ(outcome.engine, GetParam());
    EXPECT_EQ(buffer(outcome, "in").reads.owners(32), (Owners{31, 33, 3}));
    EXPECT_EQ(buffer(outcome, "out").writes.owners(32), (Owners{32, 32, 1}));
    EXPECT_EQ(buffer(outcome, "out").writes.owners(0), std::nullopt);
    EXPECT_EQ(buffer(outcome, "out").untouched, (ElementSpan{2, 0, 99}));
    EXPECT_EQ(buffer(outcome, "in").writes.cells, nullptr);
    EXPECT_EQ(result<int>(outcome, "out")[32], 96);
    EXPECT_EQ(buffer(outcome, "out").range_after, (ValueRange{0, 294}));
}

TEST_P(OwnerMaps, AreReadInPatchesThatMayStickOut) {
    const Outcome outcome = launch(stencil, stencil_call);
    const BufferTrace& in = buffer(outcome, "in");
    EXPECT_THAT(in.reads.owners(Patch{20, 1, 2, 30}), ElementsAre(Owners{19, 21, 3}, Owners{49, 51, 3}));
    for (const Patch patch : {Patch{12, 5, 8, 10}, Patch{-23, 7, 14, 10}, Patch{-4, 20, 7, 20}, Patch{-9, 200},
                              Patch{100, 3, 2, 5}, Patch{5, 0, 3, 10}}) {
        std::vector<int> expected;
        for (std::int64_t row = 0; row < patch.rows; ++row)
            for (std::int64_t x = 0, index = patch.first + row * patch.pitch; x < patch.width; ++x, ++index)
                expected.push_back(index >= 0 && index < 100 ? static_cast<int>(index) : 0);
        std::vector<int> read(patch.count(), -1);
        in.before->read_patch(patch, sizeof(int), std::as_writable_bytes(std::span(read)));
        EXPECT_EQ(read, expected) << patch.first;
    }
}

TEST_P(OwnerMaps, TellIdleThreadsApart) {
    const Trace trace = launch(stencil, stencil_call).trace.value();
    EXPECT_EQ(trace.idle_threads, 30U);
    EXPECT_THAT(trace.are_active({97, 4}), ElementsAre(true, true, false, false));
    EXPECT_FALSE(trace.is_active(0));
}

TEST_P(OwnerMaps, AFocusKeepsOnlyItsThreadsButRunsAll) {
    RunOptions options;
    options.trace.focus = ThreadRange{40, 1};
    const Outcome outcome = launch(stencil, stencil_call, options);
    EXPECT_EQ(buffer(outcome, "in").reads.touched, (ElementSpan{3, 39, 41}));
    EXPECT_EQ(result<int>(outcome, "out")[10], 30);
}

TEST_P(OwnerMaps, AWatchListsEveryThreadWithItsLine) {
    RunOptions options;
    options.trace.watch = ElementRef{0, 32};
    const SourceLine line{"test.cu", 5};
    EXPECT_THAT(launch(stencil, stencil_call, options).trace.value().watched,
                ElementsAre(ElementAccess{31, Direction::Reads, line}, ElementAccess{32, Direction::Reads, line},
                            ElementAccess{33, Direction::Reads, line}));
}

TEST_P(OwnerMaps, AWideAccessOwnsEachElementUnderIt) {
    const Outcome outcome =
        launch("__global__ void k(float* out) { ((float4*)out)[threadIdx.x] = make_float4(1, 2, 3, 4); }",
               {{1}, {8}, {"out=32"}});
    EXPECT_THAT(buffer(outcome, "out").writes.owners(12, 4), Each(Owners{3, 3, 1}));
    EXPECT_THAT(kinds(outcome), IsEmpty());
}

TEST_P(OwnerMaps, ElementsOfOddSizeAreCountedWhole) {
    const Outcome outcome = launch(
        "__global__ void k(float3* out) { out[(int)threadIdx.x - 1] = make_float3(1, 2, 3); }", {{1}, {8}, {"out=7"}});
    EXPECT_EQ(buffer(outcome, "out").writes.owners(2), (Owners{3, 3, 3}));
    EXPECT_EQ(buffer(outcome, "out").writes.stray, (ElementSpan{1, -1, -1}));
    EXPECT_EQ(outcome.findings.at(0).example().index, -1);
}

TEST_P(OwnerMaps, AnAtomicReadsAndWrites) {
    const Outcome outcome =
        launch("__global__ void k(int* sum) { atomicAdd(sum, 2); }", {{40}, {100}, {"sum=1:zeros"}});
    EXPECT_EQ(buffer(outcome, "sum").reads.owners(0), (Owners{0, 3999, 4000}));
    EXPECT_EQ(buffer(outcome, "sum").writes.shared.count, 1U);
    EXPECT_THAT(result<int>(outcome, "sum"), ElementsAre(8000));
}

TEST_P(OwnerMaps, EveryRunStartsFromTheOriginalData) {
    const char* source = "__device__ int calls = 5; __global__ void k(int* data) { data[0] += ++calls; }";
    for (int repeat = 0; repeat < 2; ++repeat) {
        const Outcome outcome = launch(source, {{1}, {1}, {"data=1:ones"}});
        EXPECT_THAT(result<int>(outcome, "data"), ElementsAre(7));
        EXPECT_THAT(buffer(outcome, "data").before->read_values<int>(0, 1), ElementsAre(1));
        EXPECT_FALSE(outcome.trace.value().written_variables.empty());
    }
}

TEST_P(OwnerMaps, SpareThreadsGetAPlaceOnlyWhereTheTraceShowsOne) {
    const auto axes = [](const std::string& index) {
        const std::string source =
            "__global__ void k(int* out) { int a = blockIdx.x * blockDim.x + threadIdx.x, "
            "b = blockIdx.y * blockDim.y + threadIdx.y; if (a < 10 && b < 10) out[" +
            index + "] = 1; }";
        return buffer(launch(source, {{3, 3}, {4, 4}, {"out=10x10"}}), "out").writes.grid_axes;
    };
    EXPECT_EQ(axes("b * 10 + a"), (std::array{0, 1, 2}));
    EXPECT_EQ(axes("a * 10 + b"), (std::array{1, 0, 2}));
    EXPECT_EQ(axes("b * 10 + 9 - a"), std::nullopt);
}

}  // namespace
}  // namespace gridlens::test
