#include <gmock/gmock.h>

#include "tests/support/engines.h"

namespace gridlens::test {
namespace {

using testing::ElementsAre;

ON_BOTH_ENGINES(Printing);

std::string printed(const std::string& body, const Call& call = {}, const RunOptions& options = {}) {
    return run(Printing::GetParam(), "__global__ void k() {" + body + "}", call, options).trace.value().printed_text();
}

TEST_P(Printing, FormatsAsTheCLibraryDoes) {
    const char* body =
        R"(printf("%d|%5.2f|%-4s|%c|%llu|%04x|%e|%%|%ld|%*d|%hd\n", -7, 3.14159f, "ab", 'z', 1ULL << 40, 255, 1e10, -1L, 4, 2, 65537);)";
    for (const BuildChoice build : {BuildChoice::Optimised, BuildChoice::Debug})
        EXPECT_EQ(printed(body, {}, {build}), "-7| 3.14|ab  |z|1099511627776|00ff|1.000000e+10|%|-1|   2|1\n");
}

TEST_P(Printing, TakesTextFromLocalMemory) {
    EXPECT_EQ(printed(R"(char word[3] = {'n', char('0' + threadIdx.x), 0}; printf("%s ", word);)", {{1}, {2}}),
              "n0 n1 ");
}

TEST_P(Printing, ABadFormatCannotHurtTheHost) {
    EXPECT_EQ(printed(R"(printf("%n|%999999999d|%s|%", 1, 2);)"), "%n|%999999999d|(null)|");
}

TEST_P(Printing, ComesByBlockThenBarrierThenCallThenLane) {
    const char* body = R"(if (threadIdx.x % 32 > 1) return;
        printf("a%d ", threadIdx.x); printf("b%d ", threadIdx.x);
        __syncthreads();
        if (threadIdx.x == 0) printf("end%d ", blockIdx.x);)";
    EXPECT_EQ(printed(body, {{2}, {64}}), "a0 a1 b0 b1 a32 a33 b32 b33 end0 a0 a1 b0 b1 a32 a33 b32 b33 end1 ");
}

TEST_P(Printing, LanesMeetAgainAfterOneHasPrintedAlone) {
    const char* body = R"(for (int row = 0; row < 2; ++row) {
            if (threadIdx.x == 0) printf("row %d:", row);
            printf(" %d", threadIdx.x);
            if (threadIdx.x == 0) printf("\n");
        })";
    EXPECT_EQ(printed(body, {{1}, {3}}), "row 0: 0 1 2\nrow 1: 0 1 2\n");
}

TEST_P(Printing, StopsAtItsLimitAndSaysSo) {
    const Trace trace =
        launch(R"(__global__ void k() { printf("a line from a thread of a large grid\n"); })", {{1000}, {256}})
            .trace.value();
    EXPECT_TRUE(trace.printed_too_much);
    EXPECT_GT(trace.printed.size(), 100'000U);
    EXPECT_EQ(trace.idle_threads, 0U);
}

// `packaging/windows/test-package` runs this with the code page of a Chinese Windows.
TEST_P(Printing, ChineseTextComesOutAsItWasWritten) {
    const Outcome outcome = launch(R"(__global__ void k() { /* 好*/ // 好
        printf("好"); printf("好\n"); assert(!"好"); })",
                                   {{1}, {1}, {}});
    EXPECT_EQ(outcome.trace.value().printed_text(), "好好\n");
    EXPECT_EQ(outcome.trace.value().trapped.value().condition, "!\"好\"");
}

TEST_P(Printing, AFailedAssertEndsItsThreadOnly) {
    const Outcome outcome = launch("__global__ void k(int* out) {\n assert(threadIdx.x < 2);\n out[threadIdx.x] = 1; }",
                                   {{1}, {4}, {"out=4:zeros"}});
    EXPECT_THAT(kinds(outcome), ElementsAre("trap"));
    const Trapped trapped = outcome.trace.value().trapped.value();
    EXPECT_EQ(trapped.condition, "threadIdx.x < 2");
    EXPECT_EQ(trapped.where.line, 2);
    EXPECT_EQ(trapped.threads, 2U);
    EXPECT_THAT(result<int>(outcome, "out"), ElementsAre(1, 1, 0, 0));
}

}  // namespace
}  // namespace gridlens::test
