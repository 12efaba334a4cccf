#include <gmock/gmock.h>

#include "tests/support/engines.h"
#include "ui/files/examples.h"

namespace gridlens::test {
namespace {

Scenario guessed(const Source& source, const std::vector<std::string>& arguments = {}, const GivenShape& shape = {}) {
    return files::build_scenario(runner(EngineKind::Cpu), {source, {}, shape, 0, arguments}).scenario;
}

Source source_of(const char* example) { return files::example(example).scenario.source; }

TEST(Guesses, RunEveryRightExampleWithoutAFinding) {
    for (const files::Example& example : files::examples()) {
        if (example.id == u"unguarded") continue;
        EXPECT_THAT(kinds(runner(EngineKind::Cpu).run(guessed(example.scenario.source))), testing::IsEmpty())
            << example.id.toStdString();
    }
}

TEST(Guesses, TakeTheBlockFromTheAxesThatAreRead) {
    EXPECT_EQ(guessed(source_of("add-16")).launch, (Launch{{4}, {256}}));
    EXPECT_EQ(guessed(source_of("invert")).launch, (Launch{{64, 48}, {16, 16}}));
    EXPECT_EQ(guessed(source_of("volume")).launch, (Launch{{8, 6, 8}, {8, 8, 4}}));
    EXPECT_EQ(guessed(source_of("hello")).launch, (Launch{{1}, {256}}));
}

TEST(Guesses, FollowTheGuardToEachAxis) {
    EXPECT_EQ(guessed(source_of("by-column")).grid_covers, (AxisSizes{"height", "width"}));
}

TEST(Guesses, TieSizesAndBuffersBothWays) {
    EXPECT_EQ(guessed(source_of("add-16"), {"n=70"}).buffers.at("c").shape, Dim3{70});
    EXPECT_EQ(guessed(source_of("invert"), {"in=100x50"}).scalars.at("height"), "50");
    EXPECT_EQ(guessed(source_of("invert"), {"in=100x1"}).scalars.at("height"), "1");
    EXPECT_EQ(guessed(source_of("invert"), {"in=786432"}).scalars.at("height"), "768");
    const Scenario mismatched = guessed(source_of("add-16"), {"n=700", "a=10"});
    EXPECT_EQ(mismatched.buffers.at("a").shape, Dim3{10});
    EXPECT_EQ(mismatched.launch.grid, Dim3{3});
}

TEST(Guesses, CoverAFlatImageAndAKernelWithoutSizes) {
    const std::string index = "int i = blockIdx.x * blockDim.x + threadIdx.x;";
    EXPECT_EQ(guessed({"a.cu", "__global__ void k(int* out, int w, int h) {" + index + "if (i < w * h) out[i] = 1; }"})
                  .launch.grid,
              Dim3{3072});
    const Source unsized{"b.cu", "__global__ void k(const int* in, int* out) {" + index + "out[i] = in[i]; }"};
    EXPECT_EQ(guessed(unsized, {"in=4096", "out=512"}).launch.grid, Dim3{2});
    EXPECT_EQ(guessed(unsized, {}, {Dim3{3}, Dim3{10}}).buffers.at("out").shape, Dim3{30});
}

}  // namespace
}  // namespace gridlens::test
