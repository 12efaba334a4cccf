// Values on the command line, and `check --steps`.
#include "tests/support/running.h"
#include "ui/files/npy_file.h"
#include "ui/files/scenario_file.h"

namespace gridlens::test {
namespace {

using testing::HasSubstr;
using TypedData = Running;
using TypedVariables = RunningOnBothEngines;
INSTANTIATE_TEST_SUITE_P(On, TypedVariables, testing::Values(EngineKind::Cpu, EngineKind::Gpu),
                         testing::PrintToStringParamName());

const std::string copying_kernel =
    "__global__ void k(const int* in, int* out, int n) { if (threadIdx.x < n) out[threadIdx.x] = in[threadIdx.x]; }";
const std::string filtering_kernel = R"(__constant__ float mask[4];
__device__ int bias;
__global__ void k(const float* in, float* out) { out[threadIdx.x] = in[threadIdx.x] * mask[threadIdx.x] + bias; })";

std::string textbook_kernel(const QString& name) {
    return files::read_file(":/cases/textbook/" + name, 1).toStdString();
}

TEST_F(TypedData, StepsGoFromBarrierToBarrier) {
    const json report =
        check(textbook_kernel("sequential_sum.cu"), {"--block", "4", "--arg", "in=[3,1,7,0,4,1,6]", "--steps", "1"});
    json steps = report.at("steps");
    for (json& step : steps) {
        json& part = step["memory"]["part"];
        ASSERT_EQ(part.size(), 256);
        part.erase(part.begin() + 5, part.end());
    }
    EXPECT_EQ(steps, json::parse(R"([
        {"line": 6, "active": 4, "variables": {"n": 7}, "memory": {"part": [4, 1, 6, 0, null]}},
        {"line": 10, "active": 2, "variables": {"n": 7, "half": 2}, "memory": {"part": [10, 1, 6, 0, null]}},
        {"line": 10, "active": 1, "variables": {"n": 7, "half": 1}, "memory": {"part": [11, 1, 6, 0, null]}},
        {"line": null, "active": 1, "variables": {"n": 7}, "memory": {"part": [11, 1, 6, 0, null]}}])"));
    check(textbook_kernel("sequential_sum.cu"), {"--steps", "4"});
    EXPECT_THAT(finished.errors, HasSubstr("“4” is not a block of this grid, whose shape is 4."));
}

TEST_F(TypedData, ListsAreReadAsPeopleTypeThem) {
    for (const char* list :
         {"[3,-1,7]", "[ 3, -1, 7, ]", "{3, -1, 7}", "[3 -1 7]", "[3，-1，7]", "【3，−1，7】", "[+3,\n-1,\n7]"}) {
        SCOPED_TRACE(list);
        const json report = check(copying_kernel, {"--arg", QStringLiteral("in=") + list, "--element", "out:1"});
        EXPECT_EQ(report.at("scalars").at("n"), "3");
        EXPECT_EQ(report.at("element").at("value"), -1);
    }
}

TEST_F(TypedData, MistakesAreNamed) {
    for (const auto& [value, message] :
         std::vector<std::pair<const char*, const char*>>{{"[1,2", "cannot be read"},
                                                          {"[1,,2]", "cannot be read at “,2]”"},
                                                          {"[1]2", "cannot be read at “2”"},
                                                          {"[[1,2],[3]]", "the same length"},
                                                          {"[1,[2]]", "the same length"},
                                                          {"[[1],2]", "the same length"},
                                                          {"[]", "at least one element"},
                                                          {"[1.5]", "“1.5” is not a value for in"},
                                                          {"[3000000000]", "is not a value for in"},
                                                          {"\"open", "cannot be read"},
                                                          {"hello", "single quotes"},
                                                          {"1,2,3,4", "values such as [3,1,7]"}}) {
        check(copying_kernel, {"--arg", QStringLiteral("in=") + value});
        EXPECT_THAT(finished.errors, HasSubstr(message)) << value;
        EXPECT_EQ(finished.output, "");
    }
}

TEST_F(TypedData, RowsAndTextGiveTheShape) {
    const json product = check(textbook_kernel("naive_product.cu"),
                               {"--arg", "a=[[1,2],[3,4]]", "--arg", "b=[[5,6],[7,8]]", "--element", "c:0,1"});
    EXPECT_EQ(product.at("element").at("value"), 3 * 5 + 4 * 7);
    const json letters =
        check(textbook_kernel("text_histogram.cu"), {"--arg", "text=\"a bad 中 zed\"", "--element", "bins:0"});
    EXPECT_EQ(letters.at("buffers").at("text").at("elements"), 13);
    EXPECT_EQ(letters.at("element").at("value"), 5);
}

TEST_F(TypedData, AShapeMayHaveMoreThanThreeAxes) {
    const json report =
        check(copying_kernel, {"--arg", "in=2x3x4x5:iota", "--arg", "out=2x3x4x5", "--arg", "n=120", "--block", "128",
                               "--element", "out:1,2,3,4", "--save", "out=" + scratch.path("out.npy")});
    EXPECT_EQ(report.at("element").at("value"), 119);
    EXPECT_THAT(files::decode_npy(files::read_file(scratch.path("out.npy"), 1), "").shape,
                testing::ElementsAre(5, 4, 3, 2));
    check(copying_kernel, {"--arg", "out=2x3x4x5", "--element", "out:0,0,4,0"});
    EXPECT_THAT(finished.errors, HasSubstr("whose shape is 2x3x4x5"));
}

TEST_P(TypedVariables, ReachTheKernel) {
    const QStringList launch{
        "--engine", GetParam() == EngineKind::Gpu ? "gpu" : "cpu", "--block", "4", "--arg", "in=[1,2,3,4]", "--element",
        "out:2"};
    const json report = check(filtering_kernel, launch + QStringList{"--arg", "mask=[1,0.5,-2]", "--arg", "bias=10"});
    EXPECT_EQ(report.at("element").at("value"), 4);
    EXPECT_EQ(report.at("timing").is_null(), GetParam() == EngineKind::Cpu);
    check(filtering_kernel, launch + QStringList{"--arg", "mask=[1,2,3,4,5]"});
    EXPECT_THAT(finished.errors, HasSubstr("mask was given 5 values, but has room for only 4."));
}

TEST_F(TypedData, Format5OpensWithItsVariablesFillsAndAxes) {
    const Scenario stored = files::read_scenario(":/cases/format-5.gridlens");
    files::write_scenario(stored, scratch.path("again.gridlens"));
    for (const Scenario& scenario : {stored, files::read_scenario(scratch.path("again.gridlens"))}) {
        EXPECT_THAT(scenario.buffers.at("in").axes(), testing::ElementsAre(1, 1, 2, 2));
        EXPECT_EQ(scenario.buffers.at("out").fill, Fill::Small);
        const Outcome outcome = runner(EngineKind::Cpu).run(scenario);
        const std::vector<float> in = result<float>(outcome, "in");
        EXPECT_THAT(result<float>(outcome, "out"), testing::ElementsAre(10, 10 + 2 * in[1], 10 + 3 * in[2], 34));
    }
}

TEST_F(TypedData, OffsetsAreGuessedButHideNoMistake) {
    std::string kernel = textbook_kernel("sparse_product.cu");
    EXPECT_THAT(places(check(kernel)), testing::IsEmpty());
    kernel.replace(kernel.find("j < starts"), 3, "j <=");
    EXPECT_THAT(places(check(kernel)), testing::Contains(testing::StartsWith("out-of-bounds")));
}

TEST_F(TypedData, HostLinesWithUnknownNamesStillSetTheLaunch) {
    const json report = check(R"(std::vector<float> data(N);
        struct timeval start;
        const size_t bytes = N * sizeof(float);
        const float* input = data.data();
        CHECK(cudaMalloc(&device, bytes));
        cudaError_t error = cudaMemcpy(device, input, bytes, cudaMemcpyHostToDevice);
        const int side = 8;
        missing<<<dim3(128, 96), dim3(side, side)>>>(device);)");
    EXPECT_EQ(report.at("block"), json::array({8, 8, 1}));
    EXPECT_EQ(report.at("grid"), json::array({128, 96, 1}));
    const json own = check(
        "const int half = 2, whole = half * 2;\n__global__ void k(int* p) { p[threadIdx.x] = whole; }\n"
        "const int bytes = count * 4;\nk<<<1, whole>>>(p);",
        {"--element", "p:3"});
    EXPECT_EQ(own.at("element").at("value"), 4);
}

}  // namespace
}  // namespace gridlens::test
