#include <bit>
#include <cmath>

#include "tests/support/engines.h"

// Each family of the CPU engine's instructions against the card, on edge values and in both builds.
namespace gridlens::test {
namespace {

using Instructions = OnCard;

using Same = std::function<bool(std::uint64_t, std::uint64_t)>;

/// Every expression over every pair `a`, `b` of the edge values, compared bit for bit unless `same` says otherwise.
void expect_same_bits(const std::string& type, const std::string& edges, std::uint32_t count,
                      const std::vector<std::string>& expressions, const Same& same = std::equal_to()) {
    std::string source = std::string(type.starts_with("half") ? "#include <cuda_fp16.h>\n" : "") + "typedef " + type +
                         " T; __device__ T edge(int i) { T all[] = {" + edges + R"(}; return all[i]; }
        template <class V> __device__ unsigned long long bits(V v) { unsigned long long b = 0; memcpy(&b, &v, sizeof v); return b; }
        #define ATOMIC(call) [&] { T* p = (T*)out; *p = a; call; return *p; }()
        #define SHARED_ATOMIC(call) [&] { T* p = (T*)&slots[threadIdx.x]; *p = a; call; return *p; }()
        __global__ void k(unsigned long long* out) {
            __shared__ unsigned long long slots[32];
            T a = edge(blockIdx.x), b = edge(threadIdx.x);
            unsigned all = (1ULL << blockDim.x) - 1;
            out += blockIdx.x * blockDim.x + threadIdx.x;)";
    for (const std::string& expression : expressions)
        source += "*out = bits(" + expression + "); out += gridDim.x * blockDim.x;\n";
    const std::size_t pairs = std::size_t{count} * count;
    const Call call{{count}, {count}, {"out=" + std::to_string(pairs * expressions.size())}};
    for (const BuildChoice build : {BuildChoice::Optimised, BuildChoice::Debug}) {
        const auto cpu = result<std::uint64_t>(run(EngineKind::Cpu, source + '}', call, {build}), "out");
        const auto gpu = result<std::uint64_t>(run(EngineKind::Gpu, source + '}', call, {build}), "out");
        std::map<std::size_t, int> shown;
        for (std::size_t index = 0; index < cpu.size(); ++index)
            if (!same(cpu[index], gpu[index]) && ++shown[index / pairs] <= 3)
                ADD_FAILURE() << type << ' ' << expressions[index / pairs] << " for edges " << index % pairs / count
                              << " and " << index % count << ": CPU " << std::hex << cpu[index] << ", card "
                              << gpu[index];
    }
}

/// For expressions of type `double`.
Same within(double tolerance) {
    return [tolerance](std::uint64_t one, std::uint64_t other) {
        const auto a = std::bit_cast<double>(one);
        const auto b = std::bit_cast<double>(other);
        return a == b || (std::isnan(a) && std::isnan(b)) || std::abs(a - b) <= tolerance * std::abs(b);
    };
}

constexpr const char* integer_edges =
    "0, 1, T(-1), 7, 32, 65, T(T(1) << (8 * sizeof(T) - 1)), T(~(T(1) << (8 * sizeof(T) - 1)))";
constexpr const char* real_edges =
    "0.0f, -0.0f, 1.0f, -2.5f, 0.1f, 1e-40f, 3e38f, 4e9f, __int_as_float(0x7f800000), __int_as_float(0x7fc00000)";
constexpr const char* half_edges =
    "0.0f, -0.0f, 1.0f, -2.5f, 0.1f, 6e-8f, 65504.0f, 2049.0f, __int_as_float(0x7f800000), __int_as_float(0x7fc00000)";

TEST_F(Instructions, IntegersAtTheirEdges) {
    const std::vector<std::string> all{"T(a + b)",  "T(a * b)", "T(a / b)",     "T(a % b)", "T(a << b)",
                                       "T(a >> b)", "a < b",    "T(min(a, b))", "float(a)", "double(a)"};
    for (const char* type : {"int", "unsigned", "long long", "unsigned long long"})
        expect_same_bits(type, integer_edges, 8, all);
}

TEST_F(Instructions, FloatsAtTheirEdges) {
    expect_same_bits(
        "float", real_edges, 10,
        {"__fadd_rn(a, b)", "__fmul_rz(a, b)", "a / b", "fmaf(a, b, a)", "sqrtf(a)", "fminf(a, b)", "fmaxf(a, b)",
         "a <= b", "a != b", "int(a)", "unsigned(a)", "(long long)a", "rintf(a)", "floorf(a)", "__saturatef(a)"});
    // Double precision passes a NaN's payload on, which no course relies on.
    const auto without_payload = [](const std::string& value) { return "isnan(" + value + ") ? 7.0 : " + value; };
    expect_same_bits("double", real_edges, 10,
                     {without_payload("__dadd_ru(a, b)"), without_payload("a / b"), without_payload("fmin(a, b)"),
                      without_payload("sqrt(a)"), "a < b", "int(a)", "(unsigned long long)a"});
}

TEST_F(Instructions, BitsAtTheirEdges) {
    expect_same_bits(
        "unsigned", integer_edges, 8,
        {"__popc(a)", "__clz(a)", "__ffs(a)", "__brev(a)", "__umulhi(a, b)", "__mulhi(a, b)", "__mul24(a, b)",
         "__byte_perm(a, b, b)", "__funnelshift_l(a, b, b)", "__funnelshift_rc(a, b, a)", "__sad(a, b, 3)",
         "abs(int(a))", "short(a) * char(b)", "__dp4a(int(a), int(b), 1)", "__umul64hi(a * 77ULL << 20, ~0ULL * b)"});
}

TEST_F(Instructions, HalvesAtTheirEdges) {
    expect_same_bits("half", half_edges, 10,
                     {"a + b",
                      "a - b",
                      "a * b",
                      "__hfma(a, b, a)",
                      "__hadd_sat(a, b)",
                      "-a",
                      "__habs(a)",
                      "a < b",
                      "a != b",
                      "__hgeu(a, b)",
                      "__hisnan(a)",
                      "__hmax(a, b)",
                      "float(a)",
                      "__half2int_rn(a)",
                      "__half2uint_rd(a)",
                      "__half2short_rz(a)",
                      "__half2ll_ru(a)",
                      "hfloor(a)",
                      "hrint(a)",
                      "htrunc(a)",
                      "__float2half_rz(float(a) * 1.7f)",
                      "__float2half_ru(float(a) * float(b))",
                      "__float2half_rd(float(a) * float(b))",
                      "__double2half(0.3 * threadIdx.x)",
                      "__int2half_rn(9999 * threadIdx.x)",
                      "ATOMIC(atomicAdd(p, b))",
                      "half2(a, b) + half2(b, b)",
                      "__hfma2(half2(a, b), half2(b, a), half2(a, a))",
                      "__hlt2(half2(a, b), half2(b, a))",
                      "__hbeq2(half2(a, b), half2(b, b))",
                      "__hgt2_mask(half2(a, b), half2(b, a))",
                      "__shfl_xor_sync(all, b, 1)",
                      "[&] { half2* p = (half2*)out; *p = half2(a, b); atomicAdd(p, half2(b, b)); return *p; }()"});
    std::vector<std::string> approximate;
    for (const char* call : {"a / b", "hsqrt(a)", "hexp(a)", "hlog(a)", "hrcp(a)", "hsin(a)"})
        approximate.push_back(std::string("double(float(") + call + "))");
    expect_same_bits("half", half_edges, 10, approximate, within(1e-3));
}

TEST_F(Instructions, MathsLibraryAtItsEdges) {
    std::vector<std::string> calls;
    for (const char* call :
         {"sin(a)",      "cos(a)",   "tan(a)",     "asin(a)",   "atan2(a, b)", "exp(a)",         "exp2(a)",  "expm1(a)",
          "log(a)",      "log2(a)",  "log10(a)",   "pow(a, b)", "tanh(a)",     "sinh(a)",        "erf(a)",   "cbrt(a)",
          "hypot(a, b)", "rsqrt(a)", "fmod(a, b)", "round(a)",  "ldexp(a, 3)", "copysign(a, b)", "tgamma(a)"})
        calls.push_back(std::string("double(") + call + ')');
    expect_same_bits("float", real_edges, 10, calls, within(1e-6));
    expect_same_bits("double", real_edges, 10, calls, within(1e-14));
    expect_same_bits("float", "0.5f, 1.0f, 2.5f, 0.1f", 4,
                     {"double(__sinf(a))", "double(__cosf(a))", "double(__expf(a))", "double(__logf(a + b + 1))",
                      "double(__fdividef(a, b))", "double(__powf(a, b))"},
                     within(1e-5));
}

TEST_F(Instructions, AtomicsAtTheirEdges) {
    const auto in_both_spaces = [](std::initializer_list<std::string> calls) {
        std::vector<std::string> expressions;
        for (const std::string& call : calls)
            expressions.insert(expressions.end(), {"ATOMIC(" + call + ')', "SHARED_ATOMIC(" + call + ')'});
        return expressions;
    };
    for (const char* type : {"int", "unsigned", "unsigned long long"})
        expect_same_bits(
            type, integer_edges, 8,
            in_both_spaces({"atomicAdd(p, b)", "atomicMin(p, b)", "atomicMax(p, b)", "atomicAnd(p, b)",
                            "atomicOr(p, b)", "atomicXor(p, b)", "atomicExch(p, b)", "atomicCAS(p, b, T(5))"}));
    expect_same_bits("unsigned", integer_edges, 8,
                     in_both_spaces({"atomicInc(p, b)", "atomicDec(p, b)", "atomicSub(p, b)"}));
    std::vector<std::string> sums = in_both_spaces({"atomicAdd(p, b)"});
    for (std::string& sum : sums) sum = "double(" + sum + ')';
    for (const char* type : {"float", "double"}) expect_same_bits(type, real_edges, 10, sums, within(0));
}

TEST_F(Instructions, ShufflesVotesAndBarriersAtTheirEdges) {
    for (const char* type : {"int", "long long"})
        expect_same_bits(
            type, integer_edges, 8,
            {"__shfl_sync(all, b, int(a), 8)", "__shfl_up_sync(all, b, a & 15, 4)",
             "__shfl_down_sync(all, b, a & 15, 8)", "__shfl_xor_sync(all, b, a & 7, 8)", "__ballot_sync(all, a < b)",
             "__any_sync(all, a < b)", "__all_sync(all, a <= b)", "__match_any_sync(all, a & b)",
             "__syncthreads_count(a < b)", "__syncthreads_and(a <= b)", "__syncthreads_or(a > b)"});
}

}  // namespace
}  // namespace gridlens::test
