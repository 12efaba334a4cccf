#include <gmock/gmock.h>

#include "gpu/examine/completion.h"
#include "tests/support/engines.h"
#include "ui/course/examples.h"

namespace gridlens::test {
namespace {

Scenario guessed(const Source& source, const std::vector<std::string>& arguments = {}, const GivenShape& shape = {}) {
    return guess_scenario(runner(EngineKind::Cpu), files::as_draft({source, {}, shape, arguments}));
}

Source source_of(const char* example) { return course::example(example).scenario.source; }

TEST(Guesses, RunEveryRightExampleWithoutAFinding) {
    for (const course::Example& example : course::examples()) {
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

constexpr const char* place =
    "int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;";

/// The kernel runs at once without a finding, and `buffer` gets that shape.
void expect_quiet(const std::string& parameters, const std::string& body, const std::string& buffer, Dim3 shape,
                  const std::vector<std::string>& arguments = {}) {
    const Scenario scenario =
        guessed({"a.cu", "struct Matrix { int width, height; float* cells; };\n__global__ void k(" + parameters +
                             ") {" + place + body + '}'},
                arguments);
    EXPECT_THAT(kinds(runner(EngineKind::Cpu).run(scenario)), testing::IsEmpty()) << parameters;
    EXPECT_EQ(to_string(scenario.buffers.at(buffer).shape), to_string(shape)) << parameters;
}

TEST(Guesses, SizeEachBufferByWhatTheKernelDoesWithIt) {
    expect_quiet("const float* in, float* sums, int n",
                 "extern __shared__ float s[]; s[threadIdx.x] = x < n ? in[x] : 0; __syncthreads(); if (threadIdx.x == "
                 "0) sums[blockIdx.x] = s[1];",
                 "sums", {4});
    expect_quiet("const int* in, int* total, int n", "if (x < n) atomicAdd(total, in[x]);", "total", {1});
    expect_quiet("const unsigned char* in, int* histogram, int n", "if (x < n) atomicAdd(&histogram[in[x]], 1);",
                 "histogram", {256});
    const std::string product =
        "if (y < M && x < N) { float sum = 0; for (int k = 0; k < K; ++k) sum += A[y * K + k] * B[k * N + x]; C[y * N "
        "+ x] = sum; }";
    expect_quiet("float* A, float* B, float* C, int M, int N, int K", product, "A", {128, 192});
    expect_quiet("float* A, float* B, float* C, int M, int N, int K", product, "B", {20, 7}, {"M=5", "N=20", "K=7"});
    expect_quiet(
        "const float* m, const float* v, float* out, int rows, int cols",
        "if (x < rows) { float sum = 0; for (int c = 0; c < cols; ++c) sum += m[x * cols + c] * v[c]; out[x] = sum; }",
        "out", {768});
    expect_quiet("unsigned char* rgba, int w, int h",
                 "if (x < w && y < h) for (int c = 0; c < 4; ++c) rgba[4 * (y * w + x) + c] ^= 1;", "rgba",
                 {4096, 768});
    expect_quiet("Matrix a, Matrix b",
                 "if (x < b.width && y < b.height) b.cells[y * b.width + x] = a.cells[y * a.width + x];", "b.cells",
                 {1024, 768});
    expect_quiet("const float* in, float* out", "out[threadIdx.x] = in[threadIdx.x];", "out", {256});
}

TEST(Guesses, AreNotLedAstrayByTheBugThatIsLookedFor) {
    const auto shape_of = [](const std::string& parameters, const std::string& body, const char* buffer) {
        return to_string(
            guessed({"a.cu", "__global__ void k(" + parameters + ") {" + place + body + '}'}).buffers.at(buffer).shape);
    };
    EXPECT_EQ(shape_of("unsigned char* rgb, int w, int h", "if (x < w && y < h) rgb[3 * (y * h + x) + 2] = x;", "rgb"),
              "3072x768");
    EXPECT_EQ(
        shape_of("float* A, float* B, float* C, int M, int N, int K",
                 "if (y < M && x < N) for (int k = 0; k < K; ++k) C[y * N + x] += A[y * K + k] * B[k * K + x];", "B"),
        "256x128");
    EXPECT_EQ(shape_of("float* out, int w, int h", "if (x < w && y < h) out[x] = y;", "out"), "1024x768");
}

TEST(Guesses, KnowAPitchAndItsPaddingIsNoGap) {
    const std::vector<std::string> size{"w=100", "h=9"};
    expect_quiet("float* a, size_t pitch, int w, int h", "if (x < w && y < h) ((float*)((char*)a + y * pitch))[x] = x;",
                 "a", {128, 9}, size);
    expect_quiet("float* a, int pitch, int w, int h", "if (x < w && y < h) a[y * pitch + x] = x;", "a", {110, 9},
                 {"w=100", "h=9", "pitch=110"});
    const Source short_rows{"a.cu", std::string("__global__ void k(float* a, int pitch, int w, int h) {") + place +
                                        "if (x < w - 1 && y < h) a[y * pitch + x] = x; }"};
    EXPECT_EQ(
        runner(EngineKind::Cpu).run(guessed(short_rows, {"w=100", "h=9", "pitch=110", "a=990"})).findings.at(0).count(),
        9U);
}

TEST(Guesses, UseWhatTheKernelSaysAboutItself) {
    const auto expect_launch = [](const std::string& text, const Launch& launch) {
        const Scenario scenario = guessed({"a.cu", text});
        EXPECT_THAT(kinds(runner(EngineKind::Cpu).run(scenario)), testing::IsEmpty()) << text;
        EXPECT_EQ(to_string(scenario.launch.grid) + ' ' + to_string(scenario.launch.block),
                  to_string(launch.grid) + ' ' + to_string(launch.block))
            << text;
    };
    expect_launch("#define N 10\n__global__ void k(int* a) { int i = blockIdx.x; if (i < N) a[i] = i; }", {{10}, {1}});
    expect_launch(
        "#define N 300\n__global__ void k(int* a) { int i = blockIdx.x * blockDim.x + threadIdx.x; if (i < N) a[i] = "
        "i; }",
        {{2}, {256}});
    expect_launch(
        "__global__ void k(int* d, int n) { __shared__ int s[64]; int t = threadIdx.x; s[t] = d[t]; __syncthreads(); "
        "d[t] = s[n - 1 - t]; }",
        {{1}, {64}});
    expect_launch(
        "__global__ void k(const int* in, int* out) { int x = blockIdx.x * 32 + threadIdx.x, y = blockIdx.y * 32 + "
        "threadIdx.y, w = gridDim.x * 32;"
        "for (int j = 0; j < 32; j += 8) out[x * w + y + j] = in[(y + j) * w + x]; }",
        {{4, 4}, {32, 8}});
    expect_launch(
        "__global__ void k(float* m, int rows, int cols) { for (int c = threadIdx.x; c < cols; c += blockDim.x) "
        "m[blockIdx.x * cols + c] *= 2; }",
        {{768}, {256}});
}

TEST(Guesses, SuitTextAndPartialSums) {
    const std::string loop =
        "int t = blockIdx.x * blockDim.x + threadIdx.x; for (int i = t; i < n; i += gridDim.x * blockDim.x)";
    const Scenario letters =
        guessed({"a.cu", "#define GROUPS 7\n__global__ void k(const char* text, int* result, int n) {" + loop +
                             " atomicAdd(&result[(text[i] - 'a') / 4], 1); }"});
    EXPECT_THAT(kinds(runner(EngineKind::Cpu).run(letters)), testing::IsEmpty());
    EXPECT_EQ(letters.buffers.at("result").shape, Dim3{7});
    const Scenario sums = guessed({"a.cu", "__global__ void k(const float* in, float* out, int n) { float sum = 0;" +
                                               loop + " sum += in[i]; out[t] = sum; }"});
    EXPECT_THAT(kinds(runner(EngineKind::Cpu).run(sums)), testing::IsEmpty());
    EXPECT_EQ(sums.buffers.at("out").shape, Dim3{1024});
}

TEST(Guesses, HideNoMistake) {
    const std::string index = "int i = blockIdx.x * blockDim.x + threadIdx.x;";
    for (const std::string& text : std::vector<std::string>{
             "__global__ void k(int* a, int n) { __shared__ int s[256]; " + index +
                 "s[threadIdx.x] = a[i]; __syncthreads(); a[i] = s[0]; }",
             "#define N 1000\n__global__ void k(int* a) {" + index + "if (i <= N) a[i] = i; }",
             "__global__ void k(const int* in, int* out) {" + index + "out[i] = in[i + 1]; }",
             "__global__ void k(int* a, int n) { int i = threadIdx.x; if (i < n) a[i] = i; }",
             "__global__ void k(int* a, int n) { int i = blockIdx.x * blockDim.x; if (i < n) a[i] = i; }",
             "__global__ void k(int* in, int* out, int n) {" + index + "if (i < n) in[i] = i; }"})
        EXPECT_THAT(kinds(runner(EngineKind::Cpu).run(guessed({"a.cu", text}))), testing::Not(testing::IsEmpty()))
            << text;
}

TEST(Guesses, SayWhatATiledKernelAssumes) {
    const Source tiled{
        "a.cu",
        "__global__ void k(int* a, int size) { __shared__ int s[12]; int i = blockIdx.x * 12 + threadIdx.x;"
        "s[threadIdx.x] = a[i]; __syncthreads(); a[i] = s[11 - threadIdx.x] + size; }"};
    const Examination found = examine(runner(EngineKind::Cpu), Draft{tiled}, {});
    EXPECT_THAT(kinds(found.outcome), testing::IsEmpty());
    EXPECT_THAT(found.assumption.value().multiples, testing::ElementsAre(testing::Pair("size", 12)));
}

TEST(Guesses, InstantiateATemplate) {
    const Scenario scenario = guessed({"a.cu",
                                       "template <class T, int BlockSize, bool Fast = false> __global__ void k(T* a) { "
                                       "a[threadIdx.x] = BlockSize; }"});
    EXPECT_EQ(scenario.kernel, "k<float, 256, false>");
    EXPECT_TRUE(scenario.guesses.template_arguments);
}

TEST(Edits, KeepTheUsersSettingsForTheSameKernelOnly) {
    Scenario before = course::example("invert").scenario;
    before.launch.block = {32, 4};
    before.set_scalar("width", "100");
    const auto edited = [&](const std::string& text) {
        return after_edit(runner(EngineKind::Cpu), before, {"a.cu", text}, "");
    };
    EXPECT_EQ(edited("// A comment.\n" + before.source.text).launch, before.launch);

    std::string with_gain = before.source.text;
    const Scenario grown = edited(with_gain.replace(with_gain.find("int height"), 10, "int height, float gain"));
    EXPECT_EQ(grown.launch, before.launch);
    EXPECT_THAT(grown.guesses.arguments, testing::ElementsAre("gain"));

    Scenario broken = before;
    broken.source.text += '{';
    EXPECT_EQ(after_edit(runner(EngineKind::Cpu), broken, before.source, ""), before);

    Scenario fresh = edited(source_of("add-16").text);
    EXPECT_EQ(fresh.launch, (Launch{{4}, {256}}));
    fresh.set_scalar("n", "16");
    EXPECT_EQ(std::pair(fresh.buffers.at("c").shape, fresh.launch.grid), std::pair(Dim3{16}, Dim3{1}));
}

}  // namespace
}  // namespace gridlens::test
