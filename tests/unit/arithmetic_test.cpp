#include <gmock/gmock.h>

#include <cmath>

#include "tests/support/engines.h"

namespace gridlens::test {
namespace {

ON_BOTH_ENGINES(Arithmetic);

struct Sum {
    const char* expression;
    double expected;
};

/// `V(x)` hides a value from the optimiser, so that the engine has to do the arithmetic.
void expect_sums(const std::vector<Sum>& sums, double tolerance = 0) {
    std::string source =
        "template <class T> __device__ T V(T x) { volatile T kept = x; return kept; }\n__global__ void k(double* out) "
        "{";
    for (const Sum& sum : sums) source += std::string("*out++ = ") + sum.expression + ";\n";
    for (const BuildChoice build : {BuildChoice::Optimised, BuildChoice::Debug}) {
        const Outcome outcome =
            run(Arithmetic::GetParam(), source + "}", {{1}, {1}, {"out=" + std::to_string(sums.size())}}, {build});
        const std::vector<double> values = result<double>(outcome, "out");
        for (std::size_t index = 0; index < sums.size(); ++index)
            EXPECT_NEAR(values[index], sums[index].expected, tolerance * std::abs(sums[index].expected))
                << sums[index].expression;
    }
}

TEST_P(Arithmetic, Integers) {
    expect_sums({{"V(-7) / V(2)", -3},
                 {"V(-7) % V(2)", -1},
                 {"V(7U) - V(8U)", 4294967295.0},
                 {"V(-100) / 7", -14},
                 {"V(4000000000U) / 3", 1333333333},
                 {"V(-5000000000LL) / V(3LL)", -1666666666},
                 {"(long long)V(-70000) * V(70000)", -4.9e9},
                 {"__mulhi(V(-2), V(3))", -1},
                 {"__umul64hi(V(1ULL << 40), V(1ULL << 40))", 65536},
                 {"__mul24(V(0x1000003), V(-2))", -6},
                 {"min(V(-1), V(1)) + abs(V(-9))", 8},
                 {"max(V(1U << 31), V(1U))", 2147483648.0},
                 {"__dp4a(V(0x01ff0203), V(0x02020202), V(100)) + __dp4a(V(0xffU), V(2U), V(0U))", 620},
                 {"__dp2a_hi(V(0x0002ffff), V(0x0a050000), V(0))", 15},
                 {"__sad(V(3), V(10), V(1U))", 8},
                 {"(short)(V((short)300) * V((short)300))", 24464},
                 {"(long long)((V((__int128)1 << 70) - V((__int128)1)) >> 60)", 1023}});
}

TEST_P(Arithmetic, Bits) {
    expect_sums({{"V(-16) >> V(2)", -4},
                 {"V(1ULL) << V(40)", 1099511627776.0},
                 {"(V(0xf0U) & V(0x3cU)) ^ ~V(0xfffffffeU)", 0x31},
                 {"__popc(V(0xf0f0U)) + __popcll(V(~0ULL))", 72},
                 {"__clz(V(1)) + __clz(V(0)) + __ffs(V(8))", 67},
                 {"__brev(V(1U))", 2147483648.0},
                 {"__byte_perm(V(0x33221100U), V(0x77665544U), V(0x0742U))", 0x00774422},
                 {"__funnelshift_l(V(0x80000000U), V(1U), V(1U))", 3},
                 {"(V(0xabcdU) >> 4) & 0xff", 0xbc},
                 {"V(0x00f00000) << 8 >> 28", -1}});
}

TEST_P(Arithmetic, Floats) {
    expect_sums({{"V(1.0f) / V(3.0f)", 1.0F / 3},
                 {"fmaf(V(16777216.0f), V(1.0f), V(1.0f))", 16777216},
                 {"__fadd_ru(V(16777216.0f), V(1.0f))", 16777218},
                 {"__dmul_rd(V(1.0 / 3), V(3.0))", std::nextafter(1.0, 0.0)},
                 {"sqrt(V(2.0))", std::sqrt(2.0)},
                 {"fminf(V(nanf(\"\")), V(2.0f))", 2},
                 {"copysignf(V(2.0f), V(-0.0f))", -2},
                 {"__saturatef(V(1.5f)) + __saturatef(V(-1.0f))", 1},
                 {"V(nanf(\"\")) != V(1.0f)", 1},
                 {"V(nanf(\"\")) >= V(1.0f)", 0}});
}

TEST_P(Arithmetic, Conversions) {
    expect_sums({{"(int)V(-2.7f)", -2},
                 {"__float2int_rn(V(2.5f)) + __float2int_rn(V(3.5f))", 6},
                 {"__float2int_rz(V(3e9f))", 2147483647},
                 {"__float2uint_rz(V(-1.0f))", 0},
                 {"floorf(V(-1.5f)) + ceil(V(1.5)) + roundf(V(2.5f))", 3},
                 {"__int2float_rz(V(16777219))", 16777218},
                 {"(float)V(0.1)", 0.1F},
                 {"(long long)V((signed char)-3)", -3},
                 {"(unsigned char)V(511)", 255},
                 {"(long long)(short)V(0x18000LL)", -32768}});
}

TEST_P(Arithmetic, TheMathsLibrary) {
    expect_sums({{"sinf(V(1.0f))", std::sin(1.0)},
                 {"cosf(V(1e6f))", std::cos(1e6)},
                 {"sin(V(1e22))", std::sin(1e22)},
                 {"expf(V(2.5f))", std::exp(2.5)},
                 {"log(V(10.0))", std::log(10.0)},
                 {"powf(V(2.0f), V(0.5f))", std::sqrt(2.0)},
                 {"pow(V(3.0), V(2.5))", std::pow(3.0, 2.5)},
                 {"atan2f(V(1.0f), V(-2.0f))", std::atan2(1.0, -2.0)},
                 {"rsqrtf(V(4.0f)) + tanhf(V(0.5f))", 0.5 + std::tanh(0.5)},
                 {"fmodf(V(7.5f), V(2.0f))", 1.5}},
                1e-6);
}

ON_BOTH_ENGINES(Halves);

TEST_P(Halves, RoundAsIeeeSays) {
    const Outcome outcome = launch(R"(#include <cuda_fp16.h>
        __global__ void k(const half* in, float* out, half gain) {
            half one = in[0], big = 2048;
            out[0] = big + one; out[1] = big + one * gain; out[2] = big * big; out[3] = __high2float(half2(one, gain) * half2(big, gain));
            out[4] = __float2half(1e-7f); out[5] = one < gain;
        })",
                                   {{1}, {1}, {"in=1:ones", "out=6", "gain=3"}}, {BuildChoice::Both});
    EXPECT_THAT(result<float>(outcome, "out"), testing::ElementsAre(2048, 2052, HUGE_VALF, 9, 0x1p-23F, 1));
    EXPECT_FALSE(outcome.debug_build_skipped);
}

TEST(MissingInstructions, AreNamedWithTheirLine) {
    const char* source =
        "__global__ void k(int* out) {\n asm volatile(\"vadd.s32.s32.s32 %0, 1, 2;\" : \"=r\"(*out)); }";
    const Error error = error_of([&] { run(EngineKind::Cpu, source, {}); });
    EXPECT_EQ(error.kind(), ErrorKind::UnsupportedInstruction);
    EXPECT_THAT(error.values(), testing::ElementsAre("vadd.s32.s32.s32", "2"));
}

}  // namespace
}  // namespace gridlens::test
