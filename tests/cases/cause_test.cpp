#include "tests/support/checking.h"

namespace gridlens::test {
namespace {

using testing::HasSubstr;

std::string on_vector(const std::string& body,
                      const std::string& index = "int i = blockIdx.x * blockDim.x + threadIdx.x;") {
    return "__global__ void k(const float* in, float* out, int n) {\n" + index + '\n' + body + "\n}\n";
}

std::string on_image(const std::string& body) {
    return "__global__ void k(float* out, int width, int height) {\nint x = blockIdx.x * blockDim.x + threadIdx.x;\n"
           "int y = blockIdx.y * blockDim.y + threadIdx.y;\n" +
           body + "\n}\n";
}

const std::string copy = on_vector("if (i < n) out[i] = in[i];");
const std::string paint = on_image("if (x < width && y < height) out[y * width + x] = x;");
const QStringList ragged{"--arg", "width=100", "--arg", "height=60"};

class Causes : public Checking {
protected:
    /// The first finding has that cause, with those words in its message, and with that fix or none.
    void expect(const std::string& text, const QStringList& options, const std::string& kind, const std::string& words,
                const json& fix = nullptr) {
        json report = check(text, options);
        ASSERT_TRUE(!report["findings"].empty() && report["findings"][0].contains("cause"))
            << text << report["findings"];
        json cause = report["findings"][0]["cause"];
        EXPECT_EQ(cause["kind"], kind) << text << cause;
        EXPECT_THAT(cause["message"].get<std::string>(), HasSubstr(words));
        EXPECT_EQ(cause["fix"], fix) << text;
    }
};

TEST_F(Causes, InTheLaunchComeWithACheckedFix) {
    expect(copy + "k<<<1000 / 256, 256>>>(a, b, 1000);", {}, "grid-too-small",
           "The grid has threads for only 768 of the 1,000 elements. Round the grid size up to 4 blocks.",
           "Use grid 4");
    expect(copy + "k<<<256, 3907>>>(a, b, 1000000);", {}, "grid-and-block-swapped", "block of 3907",
           "Use grid 3907 and block 256");
    expect(copy + "k<<<1, 2000>>>(a, b, 2000);", {"--grid", "1"}, "block-too-large", "smaller block",
           "Use grid 8 and block 256");
    expect("__global__ void k(int* a, int n) { if (blockIdx.x < n) a[blockIdx.x] += 1; }\nk<<<1, 2000>>>(a, 2000);",
           {"--grid", "1", "--arg", "a=2000"}, "grid-and-block-swapped", "block of 2000", "Use grid 2000 and block 1");
    expect(paint, ragged + QStringList{"--block", "64x64"}, "block-too-large", "smaller block",
           "Use grid 7 × 4 and block 16 × 16");
    expect(paint, ragged + QStringList{"--grid", "4x7"}, "grid-axes-swapped", "needs 7 × 4", "Use grid 7 × 4");
    expect(paint, {"--grid", "7x4", "--arg", "width=60", "--arg", "height=100", "--arg", "out=100x60"},
           "arguments-swapped", "given 60 × 100", "Use width = 100, height = 60");
    expect(copy, {"--block", "16x16"}, "ignores-thread", "threadIdx.y", "Use grid 4 and block 256");
    const std::string through_shared =
        "s[threadIdx.x] = i < n ? in[i] : 0; __syncthreads(); if (i < n) out[i] = s[threadIdx.x ^ 1];";
    expect(on_vector("extern __shared__ float s[];" + through_shared), {"--shared", "256"}, "shared-count-for-bytes",
           "need 1,024", "Use 1,024 bytes");
    expect(on_vector("__shared__ float s[64];" + through_shared), {"--block", "256"}, "block-is-not-tile",
           "which is 64", "Use grid 16 and block 64");
}

TEST_F(Causes, FixThatBringsAnErrorIsNotOffered) {
    expect(on_vector("out[i] = in[i];"), {"--grid", "3", "--arg", "n=1000"}, "grid-too-small", "768 of the 1,000");
}

TEST_F(Causes, InTheGuard) {
    expect(on_vector("out[i] = in[i];"), {}, "missing-guard", "1,024 threads along x, but only 1,000");
    expect(on_image("out[y * width + x] = x;"), ragged, "missing-guard", "along");
    expect(on_vector("if (i <= n) out[i] = in[i];"), {}, "inclusive-guard", "line 3", "Change <= to <");
    expect(on_vector("if (i > n) return;\nout[i] = in[i];"), {}, "inclusive-guard", "line 3", "Change > to >=");
    expect(on_image("if (x <= width && y <= height) out[y * width + x] = x;"), ragged, "inclusive-guard", "line 4",
           "Change <= to <");
    expect(on_image("int i = y * width + x;\nif (i < width * height) out[i] = x;"), ragged, "flat-guard",
           "x = 100 is past the end of a row of 100");
    expect(on_image("if (x < height && y < width) out[y * width + x] = x;"), ragged, "guards-swapped",
           "60 columns and 100 rows");
    expect(on_vector("if (i < n) out[i] = in[i - 1];"), {}, "neighbour",
           "element 0 accesses its neighbour at index -1");
    expect(on_vector("if (i < n) out[i] = in[i - 1];", "unsigned i = blockIdx.x * blockDim.x + threadIdx.x;"), {},
           "unsigned-underflow", "−1 wrapped around to 4,294,967,295");
}

TEST_F(Causes, InTheIndex) {
    const std::string guard = "if (x < width && y < height) ";
    expect(on_image(guard + "out[y * height + x] = x;"), ragged, "row-is-height", "by 60 per row",
           "Change height to width in line 4");
    expect(on_image(guard + "out[y * gridDim.x * blockDim.x + x] = x;"), ragged, "row-is-grid-width", "by 112 per row");
    // Weakening the first guard would remove the finding too, but leave the rows as wrong as before.
    expect(on_image("if (x >= width || y >= height) return;\nint i = y * gridDim.x * blockDim.x + x;\nif (i < width * "
                    "height) out[i] = i;"),
           {"--arg", "width=99", "--arg", "height=60", "--block", "25,25"}, "row-is-grid-width", "by 100 per row");
    expect(on_image(guard + "out[y * blockDim.x + x] = x;"), ragged, "wrong-row-length", "by 16 per row");
    expect(on_image(guard + "out[x] = y;"), ragged, "ignores-thread", "threadIdx.y");
    expect(on_vector("if (i < n) out[i] = in[i];", "int i = threadIdx.x;"), {}, "ignores-block", "the 4 blocks");
    expect(on_vector("if (i < n) out[i] = in[i];", "int i = blockIdx.x + threadIdx.x;"), {}, "blocks-overlap",
           "1 element after the previous block, but spans 256");
}

TEST_F(Causes, InTheOrderOfThreads) {
    expect(on_vector("__shared__ float s[256]; s[threadIdx.x] = i;\nif (i < n) out[i] = s[255 - threadIdx.x];"), {},
           "missing-barrier", "after the writes at line 3, before line 4");
    expect(on_vector("__shared__ float s[256]; float sum = 0; for (int k = 0; k < n; k += 400) {\ns[threadIdx.x] = "
                     "in[k]; __syncthreads();\nsum += s[255 - threadIdx.x]; }\nif (i < n) out[i] = sum;"),
           {}, "missing-barrier", "after the reads at line 5, before line 4");
    expect(on_vector("for (; i < n; i += blockDim.x) out[i] += in[i];"), {}, "loop-stride",
           "stride of 256, but the grid has 1,024 threads");
    expect(on_vector("if (i < n) out[0] += in[i];"), {}, "unatomic-update", "atomicAdd");
    expect(on_vector("if (i + 1 < n) out[i] = out[i + 1];"), {}, "updated-in-place", "second buffer");
}

TEST_F(Causes, NameTheLineToChange) {
    const auto expect_line = [&](const std::string& text, const QStringList& options, const std::string& kind,
                                 int line) {
        const json first = check(text, options)["fix_first"];
        ASSERT_TRUE(first.contains("cause")) << text << first;
        EXPECT_EQ(first["cause"]["kind"], kind) << text;
        EXPECT_EQ(first["cause"]["line"], line) << text;
    };
    const std::string body = "if (i < n) out[i] = in[i];";
    expect_line(on_vector(body, "int i = threadIdx.x;"), {}, "ignores-block", 2);
    expect_line(on_vector(body, "int i = blockIdx.x * gridDim.x + threadIdx.x;"), {}, "blocks-overlap", 2);
    expect_line(on_vector(body, "int i = blockIdx.x * blockDim.x - threadIdx.x;"), {}, "one-wrong-token", 2);
    expect_line(on_image("int i = y * blockDim.x + x;\nif (x < width && y < height)\nout[i] = x;"), ragged,
                "wrong-row-length", 4);
    expect_line(on_image("if (x >= width && y >= height) return;\nout[y * width + x] = x;"), ragged, "and-for-or", 4);
    expect_line(on_image("if (x < width || y < height)\nout[y * width + x] = x;"), ragged, "and-for-or", 4);
    expect_line(on_image("if (x < width && y < width)\nout[y * width + x] = x;"),
                ragged + QStringList{"--arg", "out=100x60"}, "one-wrong-token", 4);
    expect_line(
        on_vector("if (i < n) atomicAdd(out, in[i]);\n__threadfence();\nif (i < n) out[i + 1] = in[i] / out[0];"),
        {"--arg", "out=1001"}, "fence-is-no-barrier", 4);
}

TEST_F(Causes, FoldTheirConsequencesUnderTheFirstFinding) {
    const QString file = scratch.write("a.cu", QByteArray::fromStdString(on_vector("if (i <= n) out[i] = in[i];")));
    EXPECT_THAT(run_gridlens({"check", file}).output,
                testing::ContainsRegex(
                    "error: [^\n]*\nCause: [^\n]*\nChecked fix: [^\n]*\nWith the same cause:\n[^\n]*error: "));
    EXPECT_EQ(check(copy)["fix_first"], nullptr);
}

TEST_F(Causes, DoNotCallASeededStateUpdatedInPlace) {
    const json report = check(on_vector("if (i == 0) out[0] = 7;\nif (i > 0 && i < n) out[i] = out[0] + in[i];"));
    EXPECT_EQ(report["fix_first"]["kind"], "race");
    EXPECT_FALSE(report["fix_first"].contains("cause")) << report["fix_first"];
}

TEST_F(Causes, AreNotMadeUp) {
    for (const std::string& text :
         {on_vector("if (i < n) out[i * i % n] = i;"), on_vector("if (i < n && i % 7 != 0) out[i] = i;"),
          on_vector("if (i <= 5) out[i] = in[5000 * i];")}) {
        json report = check(text, {"--arg", "n=1000", "--arg", "in=1000", "--arg", "out=1000"});
        ASSERT_FALSE(report["findings"].empty());
        for (const json& finding : report["findings"]) EXPECT_FALSE(finding.contains("cause")) << text << finding;
    }
}

TEST_F(Causes, OfATransposeAreNotThoseOfACopy) {
    json report = check(
        on_image(R"(__shared__ float tile[32][33]; x = blockIdx.x * 32 + threadIdx.x; y = blockIdx.y * 32 + threadIdx.y;
        tile[threadIdx.y][threadIdx.x] = x + y;
        x = blockIdx.y * 32 + threadIdx.x; y = blockIdx.x * 32 + threadIdx.y;
        if (x < height && y < width) out[y * height + x] = tile[threadIdx.x][threadIdx.y];)"),
        {"--block", "16x16"});
    EXPECT_EQ(report["findings"][0]["cause"]["kind"], "missing-barrier");
    EXPECT_EQ(report["findings"][1]["cause"]["kind"], "block-is-not-tile");
}

TEST_F(Causes, AwkwardSizesFindWhatHidesAtEvenOnes) {
    const std::string by_grid = on_image("if (x < width && y < height) out[y * gridDim.x * blockDim.x + x] = x;");
    json report = check(by_grid, {"--awkward"});
    EXPECT_EQ(finished.status, 1);
    EXPECT_EQ(report["findings"], json::array());
    EXPECT_EQ(report["awkward"]["smallest_failure"]["scalars"], json({{"width", "1"}, {"height", "9"}}));
    report = check(paint, {"--awkward"});
    EXPECT_EQ(finished.status, 0);
    EXPECT_EQ(report["awkward"], json({{"tried", 36}, {"smallest_failure", nullptr}}));
    report = check(copy + "int n = 1024; k<<<n / 256, 256>>>(a, b, n);", {"--awkward"});
    EXPECT_EQ(report["awkward"]["smallest_failure"]["findings"][0]["cause"]["kind"], "grid-too-small");
}

}  // namespace
}  // namespace gridlens::test
