// Results that depend on a detail of how the card computes.
#include <gmock/gmock.h>

#include <cmath>

#include "tests/support/engines.h"

namespace gridlens::test {
namespace {

ON_BOTH_ENGINES(ExactArithmetic);

TEST_P(ExactArithmetic, WideDivisionIsTheHosts) {
    const char* source =
        R"(__global__ void k(unsigned long long* out, unsigned long long a, unsigned long long b, unsigned long long m) {
        unsigned __int128 product = (unsigned __int128)a * b;
        out[0] = product % m; out[1] = product / m; out[2] = -(__int128)product / (__int128)m;
    })";
    __extension__ using Wide = unsigned __int128;
    const std::uint64_t a = 123456789012345678, b = 987654321098765432, m = 1000000000000000003;
    const Call call{{1}, {1}, {"out=3", "a=" + std::to_string(a), "b=" + std::to_string(b), "m=" + std::to_string(m)}};
    const auto quotient = static_cast<std::uint64_t>(Wide{a} * b / m);
    for (const BuildChoice build : {BuildChoice::Optimised, BuildChoice::Debug})
        EXPECT_THAT(result<std::uint64_t>(launch(source, call, {build}), "out"),
                    testing::ElementsAre(static_cast<std::uint64_t>(Wide{a} * b % m), quotient, 0 - quotient));
}

TEST_P(ExactArithmetic, FastDivisionByAHugeNumberGivesZero) {
    const char* source =
        "__global__ void k(float* out, float a, float b) { out[0] = __fdividef(a, b); out[1] = a / b; }";
    EXPECT_THAT(result<float>(launch(source, {{1}, {1}, {"out=2", "a=1e38", "b=1e38"}}), "out"),
                testing::ElementsAre(0, 1));
}

TEST_P(ExactArithmetic, BitMasksAreMade) {
    const char* source =
        R"(__global__ void k(unsigned* out, unsigned at) { asm("bmsk.clamp.b32 %0, %1, 3;" : "=r"(out[0]) : "r"(at)); })";
    EXPECT_THAT(result<unsigned>(launch(source, {{1}, {1}, {"out=1", "at=4"}}), "out"), testing::ElementsAre(0x70));
}

// What plain nvcc's code for compute capability 9.0 does, by its disassembly.
TEST_P(ExactArithmetic, ProductsAreFusedAsTheAssemblerFusesThem) {
    const char* source = R"(__global__ void k(float* out, float a, float b, float c, float d, float e) {
        out[0] = a * b - c * d;
        out[1] = 1 - e * e;
        float kept = b * d;
        out[2] = kept - 1; out[3] = kept;
    })";
    const Call call{{1}, {1}, {"out=4", "a=0.1", "b=0.3", "c=0.01", "d=3.3", "e=1.0001"}};
    const float kept = 0.3F * 3.3F;
    EXPECT_THAT(
        result<float>(launch(source, call), "out"),
        testing::ElementsAre(std::fma(0.1F, 0.3F, -(0.01F * 3.3F)), std::fma(-1.0001F, 1.0001F, 1.0F), kept - 1, kept));
    const volatile float square = 1.0001F * 1.0001F;
    EXPECT_EQ(result<float>(launch(source, call, {BuildChoice::Debug}), "out")[1], 1 - square);
    EXPECT_NE(1 - square, std::fma(-1.0001F, 1.0001F, 1.0F));
}

TEST_P(ExactArithmetic, TheHeadersOfNewerCardsWork) {
    const char* source = R"(#include <cuda_bf16.h>
        #include <cuda_fp16.h>
        __global__ void k(float* out, float a) {
            const half2 pair = __floats2half2_rn(a, -a);
            out[threadIdx.x] = __reduce_add_sync(~0U, threadIdx.x) + float(__hmax(pair.x, pair.y)) + float(__nv_bfloat16(a) * __nv_bfloat16(a));
        })";
    EXPECT_THAT(result<float>(launch(source, {{1}, {32}, {"out=32", "a=1.5"}}, {BuildChoice::Both}), "out"),
                testing::Each(496 + 1.5 + 2.25));
}

TEST(Refusals, NameTheUsersLineAlsoForCodeInAHeader) {
    const char* source =
        "#include <cuda_fp8.h>\n__global__ void k(float* v) {\n    v[0] = float(__nv_fp8_e4m3(v[1]));\n}";
    for (const BuildChoice build : {BuildChoice::Optimised, BuildChoice::Debug})
        EXPECT_EQ(error_of([&] { run(EngineKind::Cpu, source, {{1}, {1}, {"v=2"}}, {build}); }).values().at(1), "3");
}

}  // namespace
}  // namespace gridlens::test
