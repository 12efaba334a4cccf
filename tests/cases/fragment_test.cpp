#include "tests/support/checking.h"

// Texts as tutorials print them.
namespace gridlens::test {
namespace {

using testing::HasSubstr;
using Fragments = Checking;

const json nothing = json::array();
const std::string add = R"(__global__ void k(const float* a, const float* b, float* c, int count) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < count) c[i] = a[i] + b[i];
}
)";

TEST_F(Fragments, BareFormulaIsWrapped) {
    for (const char* text :
         {"int i = blockIdx.x * blockDim.x + threadIdx.x;", "idx = blockIdx.x * blockDim.x + threadIdx.x",
          "blockIdx.x * blockDim.x + threadIdx.x // the usual one\n"}) {
        json report = check(text, {"--element", "data:700"});
        ASSERT_EQ(report["findings"], nothing) << text;
        EXPECT_EQ(report["kernel"], "formula");
        EXPECT_EQ(report["buffers"]["data"]["written"], 1000);
        EXPECT_EQ(report["element"]["writers"][0]["thread"][0], 188);
    }
    json unguarded = check("int i = blockIdx.x * blockDim.x + threadIdx.x;", {"--no-guard"});
    EXPECT_EQ(unguarded["buffers"]["data"]["out_of_bounds_writers"], 24);
    EXPECT_EQ(unguarded["findings"][0]["cause"]["kind"], "missing-guard");
}

TEST_F(Fragments, FormulaSetsItsOwnSizes) {
    EXPECT_EQ(check("const int n = 40;\nint i = threadIdx.x + blockIdx.x * blockDim.x;")["buffers"]["data"]["shape"],
              json({40, 1, 1}));
    const std::string flat =
        "int x = blockIdx.x * blockDim.x + threadIdx.x;\nint y = blockIdx.y * blockDim.y + threadIdx.y;\n";
    json report = check("int width = 64, height = 32;\n" + flat + "int i = y * width + x;");
    EXPECT_EQ(report["findings"], nothing);
    EXPECT_EQ(report["scalars"]["n"], "2048");
    EXPECT_EQ(report["grid"], json({4, 2, 1}));
    EXPECT_EQ(check(flat + "int i = y * cols + x;")["findings"], nothing);
    EXPECT_EQ(check(flat + "int width = gridDim.x * blockDim.x, i = y * width + x;")["findings"], nothing);
    EXPECT_EQ(check(flat + "int i = y * width + x;", {"--index", "x"})["buffers"]["data"]["written"], 1000);
    check(flat, {"--index", "z"});
    EXPECT_THAT(finished.errors, HasSubstr("no variable named z. It has: x, y."));
}

TEST_F(Fragments, TwoFormsAreAlternatives) {
    const std::string forms = R"(// 1D
int idx = blockIdx.x * blockDim.x + threadIdx.x;
// 2D
int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
int idx = y * width + x;)";
    for (const auto& [form, block] : {std::pair("1", json({256, 1, 1})), std::pair("2", json({16, 16, 1}))}) {
        json report = check(forms, {"--form", form});
        EXPECT_EQ(report["findings"], nothing);
        EXPECT_EQ(report["block"], block);
    }
    check(forms, {"--form", "3"});
    EXPECT_THAT(finished.errors, HasSubstr("There is no form 3"));
}

TEST_F(Fragments, MissingAxisIsNamed) {
    check("int i = blockIdx * blockDim.x + threadIdx.x;");
    EXPECT_EQ(finished.status, 2);
    EXPECT_THAT(finished.errors, testing::AllOf(HasSubstr("as in blockIdx.x"), HasSubstr("pasted.cu(1)")));
}

TEST_F(Fragments, LooseHostLinesSetTheLaunch) {
    const std::string lines = "int n = 1024; int t = 128; int b = (n + t - 1) / t; k<<<b, t>>>(d_A, d_B, d_C, n);";
    json report = check(add + lines);
    EXPECT_EQ(report["findings"], nothing);
    EXPECT_EQ(json({report["grid"][0], report["block"][0], report["buffers"]["c"]["written"]}), json({8, 128, 1024}));
    // The grid goes on following the user's own arithmetic.
    EXPECT_EQ(check(add + lines, {"--arg", "count=300", "--block", "32"})["grid"][0], 10);
    EXPECT_EQ(check("#define N (1 << 10)\n" + add + "k<<<ceil(N / 100.0), 100>>>(a, b, c, N)")["grid"][0], 11);
}

TEST_F(Fragments, AGridThatAHelperRoundsUpFollowsASizeWhoseValueIsUnknown) {
    const auto grid_for = [&](const std::string& helper) {
        const std::string text = helper + '\n' + add + R"(void launch(Tensor a) {
            const int size = a.size(0);
            k<<<blocks_for(size, 32), 64>>>(a.data(), a.data(), a.data(), size);
        })";
        return check(text, {"--arg", "count=300"})["grid"][0];
    };
    EXPECT_EQ(grid_for("int blocks_for(int a, int b) { return a % b != 0 ? a / b + 1 : a / b; }"), 10);
    EXPECT_EQ(grid_for("#define blocks_for(a, b) (((a) + (b) - 1) / (b))"), 10);
    // Rounding down may be right for the program's own sizes, so the grid is guessed.
    EXPECT_EQ(grid_for("#define blocks_for(a, b) ((a) / (b))"), 5);
}

TEST_F(Fragments, HostFunctionsAndHeadersAreNotInTheWay) {
    json report = check("#include <stdio.h>\n" + add + R"(int main() {
        const int size = 500; float* a; cudaMalloc(&a, size * sizeof(float));
        dim3 threads(64), blocks((size + threads.x - 1) / threads.x);
        k<<<blocks, threads>>>(a, a, a, size);
    })");
    EXPECT_EQ(report["findings"], nothing);
    EXPECT_EQ(report["grid"][0], 8);
    EXPECT_THAT(report["notes"].dump(), HasSubstr("These calls were not run: cudaMalloc."));
}

TEST_F(Fragments, HostLinesAloneApplyToTheOpenKernel) {
    json report = check("dim3 blockDim(8, 8);\ndim3 gridDim(2, 3);\nmissing<<<gridDim, blockDim>>>(d_data);");
    EXPECT_EQ(json({report["kernel"], report["grid"], report["block"]}), json({"invert", {2, 3, 1}, {8, 8, 1}}));
    EXPECT_THAT(report["notes"].dump(), HasSubstr("These calls were not run: missing."));
    report = check(
        "int width = 100, height = 50;\ndim3 block(32, 8);\ndim3 grid((width + block.x - 1) / block.x, (height + "
        "block.y - 1) / block.y);");
    EXPECT_EQ(report["findings"], nothing);
    EXPECT_EQ(report["grid"], json({4, 7, 1}));
}

TEST_F(Fragments, DeviceCodeBehindMacrosIsNotTakenForTheHosts) {
    json report = check(R"(#define DEVICE __device__
        DEVICE int table[2] = {3, 4};
        DEVICE int inner(int i) { return table[i % 2]; }
        DEVICE int outer(int i) { return inner(i); }
        __global__ void k(int* out) { out[threadIdx.x] = outer(threadIdx.x); })");
    EXPECT_EQ(report["findings"], nothing);
}

TEST_F(Fragments, HalfTypedKernelIsAnErrorAndNoFragment) {
    for (const std::string& text :
         {add + "}", add + "c[threadIdx.x] = 1;", "void k(int* a) { a[threadIdx.x] = 1; }" + std::string()}) {
        check(text);
        EXPECT_EQ(finished.status, 2) << text;
    }
}

}  // namespace
}  // namespace gridlens::test
