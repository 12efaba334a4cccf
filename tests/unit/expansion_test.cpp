// The smaller instructions that lowering expands, and calls through pointers.
#include <gmock/gmock.h>

#include "tests/support/assembling.h"
#include "tests/support/engines.h"

namespace gridlens::test {
namespace {

ON_BOTH_ENGINES(Expansions);

TEST_P(Expansions, SimdFunctionsWorkOnEachPart) {
    // The bytes are 0x80, 0x7f, 0xff, 0x01 and 0x01, 0xff, 0x02, 0x05.
    const Outcome outcome = launch(R"(__global__ void k(const unsigned* in, unsigned* out) {
            const unsigned a = in[0], b = in[1];
            out[0] = __vabsdiffu4(a, b);
            out[1] = __vsadu4(a, b);
            out[2] = __vsadu2(a, b);
            out[3] = __vadd2(a, b);
            out[4] = __vmaxs2(a, b);
            out[5] = __vminu2(a, b);
            out[6] = __vsub2(a, b);
            out[7] = __vimin_s16x2_relu(a, b);
            out[8] = __vimin_s32_relu(a, b);
            asm("vadd4.s32.s32.s32.sat %0, %1, %2, %2;" : "=r"(out[9]) : "r"(a), "r"(a));
        })",
                                   {{1}, {1}, {"in=[2155872001,33489413]", "out=10"}});
    EXPECT_THAT(result<std::uint32_t>(outcome, "out"),
                testing::ElementsAre(0x7f80fd04, 0x7f + 0x80 + 0xfd + 4, 0x807f - 0x01ff + 0xff01 - 0x0205, 0x827e0106,
                                     0x01ff0205, 0x01ff0205, 0x7e80fcfc, 0, 0, 0x807ffe02));
    expect_assembles(outcome);
}

TEST_P(Expansions, MatchAllTellsWhetherTheLanesAgree) {
    const Outcome outcome = launch(R"(__global__ void k(unsigned* out) {
            int agree;
            const unsigned lanes = __match_all_sync(~0U, threadIdx.x == 40, &agree);
            if (threadIdx.x % 32 == 0) out[threadIdx.x / 16] = lanes, out[threadIdx.x / 16 + 1] = agree;
        })",
                                   {{1}, {64}, {"out=4"}});
    EXPECT_THAT(result<std::uint32_t>(outcome, "out"), testing::ElementsAre(0xffffffff, 1, 0, 0));
    expect_assembles(outcome);
}

TEST_P(Expansions, APointerTellsItsMemorySpace) {
    const Outcome outcome = launch(R"(__global__ void k(int* out) {
            __shared__ int tile[4];
            int own[4];
            const int* pointers[] = {out, tile, own};
            const int* pointer = pointers[threadIdx.x];
            out[threadIdx.x] = 100 * __isGlobal(pointer) + 10 * __isShared(pointer) + __isLocal(pointer);
        })",
                                   {{1}, {3}, {"out=3"}}, {BuildChoice::Both});
    EXPECT_THAT(result<int>(outcome, "out"), testing::ElementsAre(100, 10, 1));
    EXPECT_FALSE(outcome.debug_build_skipped);
    expect_assembles(outcome);
}

constexpr const char* calls_through_pointers = R"(
    struct Shape { __device__ virtual int area(const int* sides) const = 0; };
    struct Square : Shape { __device__ int area(const int* sides) const override { return sides[0] * sides[0]; } };
    struct Box : Shape { __device__ int area(const int* sides) const override { return sides[0] * sides[1]; } };
    __device__ int twice(int x) { return 2 * x; }
    static __device__ int negated(int x) { return -x; }
    __device__ int (*steps[3])(int) = {twice, negated};
    __global__ void k(const int* sides, int* out) {
        Square square;
        Box box;
        const Shape* shapes[] = {&square, &box};
        out[threadIdx.x] = steps[threadIdx.x / 2](shapes[threadIdx.x % 2]->area(sides));
    })";

TEST_P(Expansions, VirtualFunctionsAndFunctionPointersAreCalled) {
    const Outcome outcome = launch(calls_through_pointers, {{1}, {4}, {"sides=[3,5]", "out=4"}}, {BuildChoice::Both});
    EXPECT_THAT(result<int>(outcome, "out"), testing::ElementsAre(18, 30, -9, -15));
    EXPECT_THAT(kinds(outcome), testing::IsEmpty());
    EXPECT_FALSE(outcome.debug_build_skipped);
    expect_assembles(outcome);

    const Outcome too_few = launch(calls_through_pointers, {{1}, {4}, {"sides=[3]", "out=4"}});
    ASSERT_THAT(kinds(too_few), testing::ElementsAre("out-of-bounds"));
    EXPECT_EQ(too_few.findings[0].where().line, 4);
}

TEST_P(Expansions, ACallThroughANullPointerTraps) {
    EXPECT_THAT(kinds(launch(calls_through_pointers, {{1}, {5}, {"sides=[3,5]", "out=5"}})), testing::Contains("trap"));
}

}  // namespace
}  // namespace gridlens::test
