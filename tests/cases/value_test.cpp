#include <numeric>
#include "tests/support/running.h"

// What the execution log finds, and the right kernels that look alike and must stay quiet.
namespace gridlens::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

/// The body begins at line 3.
std::string over_vector(const std::string& body) {
    return "__global__ void k(const float* in, float* out, int n) {\nint t = threadIdx.x, i = blockIdx.x * blockDim.x "
           "+ t;\n" +
           body + "\n}\n";
}

std::string over_image(const std::string& body) {
    return "__global__ void k(const float* in, float* out, int w, int h) {\nint x = blockIdx.x * blockDim.x + "
           "threadIdx.x, "
           "y = blockIdx.y * blockDim.y + threadIdx.y; if (x >= w || y >= h) return;\n" +
           body + "\n}\n";
}

std::string block_sum(const std::string& loop) {
    return over_vector(
        "__shared__ float part[64]; part[t] = in[i];\n" + loop +
        " { __syncthreads();\nif (t < half) part[t] += part[t + half]; }\nif (t == 0) out[blockIdx.x] = part[0];");
}

class Values : public RunningOnBothEngines {
protected:
    json check(const std::string& text, const QString& options = {}) {
        return Running::check(text, options.split(' ', Qt::SkipEmptyParts)
                                        << "--engine" << (GetParam() == EngineKind::Gpu ? "gpu" : "cpu"));
    }
    std::vector<std::string> found_in(const std::string& text, const QString& options = {}) {
        return places(check(text, options));
    }
};
INSTANTIATE_TEST_SUITE_P(On, Values, testing::Values(EngineKind::Cpu, EngineKind::Gpu),
                         testing::PrintToStringParamName());

const QString small_image = "--arg w=40 --arg h=24";
const QString two_blocks = "--block 64 --grid 2 --arg n=128 --arg in=128 --arg out=2";

TEST_P(Values, ColumnThatLeavesItsRow) {
    const json report = check(over_image("int i = y * w + x;\nout[i] = i > 0 ? in[y * w + x - 1] : 0;"), small_image);
    EXPECT_THAT(places(report), ElementsAre("row-wrap@4"));
    EXPECT_THAT(message(report), HasSubstr("column -1 of row 1"));
    const std::string with_own = "out[y * w + x] = in[y * w + x] + (y * w + x > 0 ? in[y * w + x - 1] : 0);";
    EXPECT_FALSE(check(over_image(with_own), small_image)["fix_first"].contains("cause")) << finished.output;
    for (const char* right :
         {"out[y * w + x] = in[y * w + (x + 1) % w];", "out[y * w + x] = in[y * w + max(x - 1, 0)];",
          "float left = y > 0 ? in[y * w + x - 1] : 0; out[y * w + x] = in[y * w + x] + (x > 0 ? left : 0);"})
        EXPECT_THAT(found_in(over_image(right), small_image), IsEmpty()) << right;
}

TEST_P(Values, SubscriptsOfSharedAndLocalArrays) {
    const auto with_tile = [](const std::string& read) {
        return over_image(
            "__shared__ float tile[9][8]; int tx = threadIdx.x, ty = threadIdx.y; tile[ty][tx] = tile[ty + 1][tx] = 0; "
            "__syncthreads();\nout[y * w + x] = in[y * w + x] + " +
            read + ';');
    };
    const auto errors = [&](const std::string& text) {
        std::vector<std::string> all = found_in(text, small_image + " --block 8x8");
        std::erase(all, "possible-race@3");
        return all;
    };
    EXPECT_THAT(errors(with_tile("tile[ty][tx + 1]")), ElementsAre("out-of-bounds@4"));
    EXPECT_THAT(errors(with_tile("((float*)tile)[ty * 8 + tx + 1]")), IsEmpty());
    const json report =
        check(over_vector("float a[4], b[4]; for (int j = 0; j < 4; ++j) a[j] = b[j] = j;\nif (i < n) out[i] = in[i] + "
                          "a[t % 5] + b[t % 4];"));
    EXPECT_THAT(places(report), ElementsAre("out-of-bounds@4"));
    EXPECT_EQ(report["findings"][0]["buffer"], "a");
}

TEST_P(Values, UnsetVariablesMatterOnlyInAResult) {
    for (const char* wrong : {"float sum;\nsum += n; if (i < n) out[i] = in[i] + sum;",
                              "int a = 1, scale;\nif (i < n) out[i] = in[i] * scale + a;",
                              "float sum;\nfor (int j = 0; j < 3; ++j) sum += j; if (i < n) out[i] = in[i] + sum;",
                              "float best;\nif (t % 2) best = 1; if (i < n) out[i] = in[i] + best;",
                              "float seen[3];\nseen[0] = seen[1] = 1; if (i < n) out[i] = in[i] + seen[t % 3];"})
        EXPECT_THAT(found_in(over_vector(wrong)), ElementsAre("uninitialized@3")) << wrong;
    for (const char* right :
         {"float v; if (i < n) v = in[i]; __syncthreads(); if (i < n) out[i] = v;",
          "float last; for (int j = 0; j < 3; ++j) { if (j > 0 && i < n) out[i] = in[i] + last; last = j; }",
          "float v; if (t % 32 == 0) v = 2; v = __shfl_sync(~0U, v, 0); if (i < n) out[i] = in[i] * v;",
          "float v; float* p = &v; *p = 1; if (i < n) out[i] = in[i] * v;",
          "float s, c; sincosf(i, &s, &c); if (i < n) out[i] = in[i] * s + c;",
          "float2 p, q; p.x = i; q = p; if (i < n) out[i] = in[i] + q.x;"})
        EXPECT_THAT(found_in(over_vector(right)), IsEmpty()) << right;
}

TEST_P(Values, ShuffleFromALaneThatHasExited) {
    const std::string sum =
        "for (int d = 16; d > 0; d /= 2) v += __shfl_down_sync(~0U, v, d);\nif (t % 32 == 0) atomicAdd(out, v);";
    EXPECT_THAT(found_in(over_vector("if (i >= n) return; float v = in[i];\n" + sum)), ElementsAre("absent-lane@4"));
    EXPECT_THAT(found_in(over_vector("float v = i < n ? in[i] : 0;\n" + sum)), IsEmpty());
}

TEST_P(Values, InputThatIsDroppedOrNeverRead) {
    for (const char* loop : {"for (int half = 32; half > 1; half /= 2)", "for (int half = 16; half > 0; half /= 2)"}) {
        const json report = check(block_sum(loop), two_blocks);
        ASSERT_THAT(places(report), ElementsAre(testing::StartsWith("unused-input"))) << loop;
        EXPECT_EQ(report["findings"][0]["count"], 64);
        EXPECT_EQ(report["findings"][0]["cause"]["line"], 4);
    }
    EXPECT_THAT(found_in(block_sum("for (int half = 32; half > 0; half /= 2)"), two_blocks), IsEmpty());
    const json grey = check(over_image("int p = y * w + x;\nout[y * w + x] = in[p] + in[p + 1] + in[p + 2];"),
                            small_image + " --arg in=120x24");
    EXPECT_EQ(grey["fix_first"]["kind"], "unused-input");
    EXPECT_EQ(grey["fix_first"]["cause"]["kind"], "ignores-channels");
    EXPECT_THAT(found_in(over_image("float s = 0; for (int j = 1; j < w; ++j) s += in[y * w + j]; out[y * w + x] = s;"),
                         small_image + " --arg in=40x24"),
                ElementsAre("unused-input@0"));
    EXPECT_THAT(found_in(over_image("float s = 0; for (int j = 0; j < w; ++j) s += in[y * w]; out[y * w + x] = s;"),
                         small_image + " --arg in=40x24"),
                ElementsAre("unused-input@0"));
    for (const char* right : {"out[y * w + x] = in[y * w] * in[y * w] * in[y * w];", "out[y * w + x] = in[x];",
                              "out[y * w + x] = in[y / 8 * 8 * w + x / 8 * 8];"})
        EXPECT_THAT(found_in(over_image(right), small_image + " --arg in=40x24"), IsEmpty()) << right;
}

TEST_P(Values, InputThatIsLeftOnPurpose) {
    for (const char* right : {"if (i < n) out[i] = in[min(i + 1, n - 1)];",
                              "float s = 0; for (int j = i + 1; j < n; ++j) s += in[j]; if (i < n) out[i] = s;",
                              "float v = in[i]; for (int d = 1; d < 16; d *= 2) { float u = __shfl_up_sync(~0U, v, d, "
                              "16); if (t % 16 >= d) v += u; }"
                              "v = __shfl_up_sync(~0U, v, 1, 16); out[i] = t % 16 ? v : 0;"})
        EXPECT_THAT(found_in(over_vector(right), "--arg n=256 --arg in=256"), IsEmpty()) << right;
    EXPECT_THAT(
        found_in(
            over_image("float v = in[y * w + x] * in[y * w + y]; out[y * w + x] = 0; if (x <= y) out[y * w + x] = v;"),
            "--arg w=32 --arg h=32"),
        IsEmpty());
}

TEST_P(Values, AnElementsInputsAndUses) {
    const std::string sum = block_sum("for (int half = 32; half > 0; half /= 2)");
    json report = check(sum, two_blocks + ":zeros --arg in=128:iota --element out:1");
    std::vector<int> second_half(64);
    std::iota(second_half.begin(), second_half.end(), 64);
    EXPECT_EQ(report["element"]["depends_on"], json({{"in", second_half}}));
    EXPECT_EQ(report["element"]["value"], 6112);
    EXPECT_EQ(report["replay"], json({{"blocks", 2}, {"of", 2}}));
    EXPECT_EQ(check(sum, two_blocks + " --element in:70")["element"]["feeds"], json({{"out", {1}}}));
    EXPECT_EQ(check(over_image("out[y * w + x] = in[y * w + x];"))["replay"], json({{"blocks", 4}, {"of", 3072}}));
}

TEST_P(Values, GapsThatAreMeant) {
    EXPECT_THAT(found_in(over_image("if (x > 0 && y > 0 && x < w - 1 && y < h - 1) out[y * w + x] = in[y * w + x];"),
                         small_image),
                IsEmpty());
    EXPECT_THAT(found_in(over_image("if (x > 0 && y > 0) out[y * w + x] = in[y * w + x];"), small_image),
                ElementsAre("gap@0"));
    EXPECT_THAT(found_in("__global__ void k(const int* in, int* list, int* count, int n) { int i = blockIdx.x * "
                         "blockDim.x + threadIdx.x;"
                         "if (i < n && in[i] % 2) list[atomicAdd(count, 1)] = i; }",
                         "--arg n=500 --arg in=500:iota --arg list=500 --arg count=1:zeros"),
                IsEmpty());
}

TEST_P(Values, HowAResultDiffers) {
    const auto pattern_of = [&](const std::string& value) {
        const std::string plain =
            "__global__ void plain(const float* in, float* out, int w, int h) { for (int i = 0; i < w * h; ++i) if "
            "(blockIdx.x + blockIdx.y + threadIdx.x + threadIdx.y == 0) out[i] = in[i]; }";
        return check(over_image("int i = y * w + x; out[i] = " + value + ';') + plain,
                     "--kernel k --reference plain --arg w=32 --arg h=32")["comparison"]["buffers"]["out"]["pattern"];
    };
    EXPECT_EQ(pattern_of("in[min(i + 1, w * h - 1)]"), "shifted");
    EXPECT_EQ(pattern_of("in[x * w + y]"), "transposed");
    EXPECT_EQ(pattern_of("x == 0 || y == h - 1 ? -1 : in[i]"), "edges");
    EXPECT_EQ(pattern_of("threadIdx.x == 15 ? -1 : in[i]"), "last-of-block");
    EXPECT_EQ(pattern_of("i >= 512 ? -1 : in[i]"), "past-a-size");
}

std::string copying_program(const std::string& allocated, const std::string& setting) {
    return "__global__ void twice(float* data, int n) { int i = threadIdx.x; if (i < n) data[i] *= 2; }\n"
           "int main() { const int n = 64; float host[n] = {}, *data;\ncudaMalloc(&data, " +
           allocated + ");\n" + setting + "\ntwice<<<1, n>>>(data, n);\ncudaDeviceSynchronize(); cudaFree(data); }\n";
}

TEST_P(Values, SizesAndFillsInAProgram) {
    const auto first_of = [&](const std::string& allocated, const std::string& setting) {
        return record(copying_program(allocated, setting))["fix_first"];
    };
    json first = first_of("n", "cudaMemset(data, 0, n);");
    EXPECT_EQ(first["cause"]["kind"], "count-for-bytes");
    EXPECT_EQ(first["cause"]["line"], 3);
    first = first_of("n * sizeof(float)", "cudaMemcpy(data, host, n, cudaMemcpyHostToDevice);");
    EXPECT_EQ(first["kind"], "uninitialized");
    EXPECT_EQ(first["cause"]["line"], 4);
    for (const char* value : {"1", "1000"})
        EXPECT_EQ(first_of("sizeof host", "cudaMemset(data, " + std::string(value) + ", sizeof host);")["kind"],
                  "bad-fill");
    for (const char* value : {"0", "-1", "0x7f"})
        EXPECT_EQ(first_of("sizeof host", "cudaMemset(data, " + std::string(value) + ", sizeof host);"), nullptr);
}

TEST_P(Values, ARepeatedLaunchIsLoggedOnce) {
    const json report = record(over_vector("float sum; out[i] = sum += n;") +
                               "int main() { float* d; cudaMalloc(&d, 128); for (int turn = 0; turn < 3; ++turn) "
                               "k<<<1, 32>>>(nullptr, d, 32); cudaDeviceSynchronize(); cudaFree(d); }");
    std::vector<int> logged;
    for (const json& launch : report["launches"]) logged.push_back(launch["replay"]["blocks"]);
    EXPECT_THAT(logged, ElementsAre(1, 0, 0));
    EXPECT_EQ(report["fix_first"]["kind"], "uninitialized");
}

using Corners = Running;

TEST_F(Corners, FindAnIndexThatOverflows) {
    const auto cause_of = [&](const std::string& text, const QString& options) {
        const json first = check(text, ("--corners " + options).split(' '))["fix_first"];
        EXPECT_EQ(finished.status, first.is_null() ? 0 : 1) << finished.errors;
        return first.is_null() ? "none"
               : first.contains("cause")
                   ? first["cause"]["kind"].get<std::string>() + '@' + first["cause"]["line"].dump()
                   : first["kind"].get<std::string>();
    };
    // The last index of the second wraps round to a place inside the buffer.
    for (const char* side : {"50000", "70000"}) {
        const QString size = QString("--arg w=%1 --arg h=%1").arg(side);
        EXPECT_EQ(cause_of(over_image("int i = y * w + x;\nout[i] = in[i];"), size), "index-overflow@3");
        EXPECT_EQ(cause_of(over_image("size_t i = (size_t)y * w + x;\nout[i] = in[i] + (x * 2654435761U >> 9);"), size),
                  "none");
    }
    const std::string flat =
        "__global__ void k(char* out, size_t n) {\nsize_t i = %1blockIdx.x * blockDim.x + threadIdx.x;\nif (i %2 n) "
        "out[i] = 1; }";
    const QString huge = "--block 1024 --grid 4882813 --arg n=5000000000 --arg out=100000x50000";
    EXPECT_EQ(cause_of(QString::fromStdString(flat).arg("", "<").toStdString(), huge), "index-overflow@2");
    EXPECT_EQ(cause_of(QString::fromStdString(flat).arg("(size_t)", "<").toStdString(), huge), "none");
    EXPECT_EQ(cause_of(QString::fromStdString(flat).arg("(size_t)", "<=").toStdString(), huge), "out-of-bounds");
}

}  // namespace
}  // namespace gridlens::test
