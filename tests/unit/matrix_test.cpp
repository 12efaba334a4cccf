// The tensor cores' instructions, against products that are worked out here.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include "tests/support/assembling.h"
#include "tests/support/engines.h"

namespace gridlens::test {
namespace {

ON_BOTH_ENGINES(Matrices);

/// Every matrix is stored in 32 x 32 elements. These fill them by position, with numbers that each type holds exactly.
constexpr const char* stored_numbers = R"(
    __device__ int a_at(int i) { return i * 7 % 11; }
    __device__ int b_at(int i) { return i * 5 % 13; }
)";

std::vector<float> expected_product(int m, int n, int k, bool is_a_by_rows, bool is_b_by_rows, int start) {
    std::vector<float> product;
    for (int row = 0; row < m; ++row) {
        for (int column = 0; column < n; ++column) {
            int sum = start;
            for (int i = 0; i < k; ++i)
                sum += (is_a_by_rows ? row * 32 + i : i * 32 + row) * 7 % 11 *
                       ((is_b_by_rows ? i * 32 + column : column * 32 + i) * 5 % 13);
            product.push_back(static_cast<float>(sum));
        }
    }
    return product;
}

TEST_P(Matrices, WmmaMultipliesInEachShapeTypeAndLayout) {
    struct Form {
        int m, n, k;
        const char *input, *stored, *sum;
    };
    int layouts = 0;
    for (const Form& form : {Form{16, 16, 16, "half", "half", "float"},
                             {16, 16, 16, "half", "half", "half"},
                             {32, 8, 16, "half", "half", "half"},
                             {8, 32, 16, "half", "half", "float"},
                             {32, 8, 16, "__nv_bfloat16", "__nv_bfloat16", "float"},
                             {16, 16, 8, "precision::tf32", "float", "float"},
                             {16, 16, 16, "signed char", "signed char", "int"},
                             {8, 32, 16, "unsigned char", "unsigned char", "int"},
                             {8, 8, 4, "double", "double", "double"}}) {
        ++layouts;
        const bool is_a_by_rows = layouts % 2 == 0;
        const bool is_b_by_rows = layouts / 2 % 2 == 0;
        const std::string names = fmt::format(
            "constexpr int M = {}, N = {}, K = {}; using Input = {}; using Stored = {}; using Sum = {};"
            "using LayoutA = {}_major; using LayoutB = {}_major; constexpr bool by_rows = {};",
            form.m, form.n, form.k, form.input, form.stored, form.sum, is_a_by_rows ? "row" : "col",
            is_b_by_rows ? "row" : "col", is_a_by_rows);
        SCOPED_TRACE(names);
        const Outcome outcome = launch("#include <mma.h>\nusing namespace nvcuda::wmma;" + names + stored_numbers + R"(
            __global__ void k(float* out) {
                __shared__ __align__(32) Stored a[1024], b[1024];
                __shared__ __align__(32) Sum c[1024];
                for (int i = threadIdx.x; i < 1024; i += 32) a[i] = a_at(i), b[i] = b_at(i), c[i] = 3;
                fragment<matrix_a, M, N, K, Input, LayoutA> left;
                fragment<matrix_b, M, N, K, Input, LayoutB> right;
                fragment<accumulator, M, N, K, Sum> sum;
                load_matrix_sync(left, a, 32);
                load_matrix_sync(right, b, 32);
                load_matrix_sync(sum, c, 32, by_rows ? mem_col_major : mem_row_major);
                mma_sync(sum, left, right, sum);
                store_matrix_sync(c, sum, 32, by_rows ? mem_row_major : mem_col_major);
                for (int i = threadIdx.x; i < M * N; i += 32)
                    out[i] = by_rows ? c[i / N * 32 + i % N] : c[i % N * 32 + i / N];
            })",
                                       {{1}, {32}, {"out=" + std::to_string(form.m * form.n)}});
        EXPECT_EQ(result<float>(outcome, "out"),
                  expected_product(form.m, form.n, form.k, is_a_by_rows, is_b_by_rows, 3));
        EXPECT_THAT(kinds(outcome), testing::IsEmpty());
        expect_assembles(outcome);
    }
}

TEST_P(Matrices, MmaAndLdmatrixUseTheLanesThatTheManualGives) {
    const Outcome outcome = launch(std::string("#include <cuda_fp16.h>\n") + stored_numbers + R"(
        __global__ void k(float* out) {
            __shared__ __align__(16) half a[1024], b[1024];
            const int lane = threadIdx.x;
            for (int i = lane; i < 1024; i += 32) a[i] = a_at(i), b[i] = b_at(i);
            __syncthreads();
            unsigned x[4], y[2];
            float sum[4] = {1, 1, 1, 1};
            asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0, %1, %2, %3}, [%4];"
                : "=r"(x[0]), "=r"(x[1]), "=r"(x[2]), "=r"(x[3])
                : "r"(unsigned(__cvta_generic_to_shared(&a[lane % 16 * 32 + lane / 16 * 8]))));
            asm volatile("ldmatrix.sync.aligned.m8n8.x2.trans.b16 {%0, %1}, [%2];"
                : "=r"(y[0]), "=r"(y[1]) : "l"(lane < 16 ? &b[lane * 32] : nullptr));
            asm("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 {%0,%1,%2,%3}, {%4,%5,%6,%7}, {%8,%9}, {%0,%1,%2,%3};"
                : "+f"(sum[0]), "+f"(sum[1]), "+f"(sum[2]), "+f"(sum[3])
                : "r"(x[0]), "r"(x[1]), "r"(x[2]), "r"(x[3]), "r"(y[0]), "r"(y[1]));
            for (int i = 0; i < 4; ++i) out[(lane / 4 + i / 2 * 8) * 8 + lane % 4 * 2 + i % 2] = sum[i];
        })",
                                   {{1}, {32}, {"out=128"}}, {BuildChoice::Both});
    EXPECT_EQ(result<float>(outcome, "out"), expected_product(16, 8, 16, true, true, 1));
    EXPECT_THAT(kinds(outcome), testing::IsEmpty());
    EXPECT_FALSE(outcome.debug_build_skipped);
    expect_assembles(outcome);
}

TEST_P(Matrices, StmatrixStoresEachLanesPairsAndElectPicksOneLane) {
    const Outcome outcome = launch(R"(__global__ void k(short* out, int* leaders) {
            __shared__ __align__(16) short tiles[3][64];
            const unsigned lane = threadIdx.x, pair = 2 * lane + (2 * lane + 1 << 16);
            asm volatile("stmatrix.sync.aligned.m8n8.x2.b16 [%0], {%1, %2};"
                : : "l"(&tiles[lane / 8 % 2][lane % 8 * 8]), "r"(pair), "r"(pair + 0x400040) : "memory");
            asm volatile("stmatrix.sync.aligned.m8n8.x1.trans.b16 [%0], {%1};" : : "l"(&tiles[2][lane % 8 * 8]), "r"(pair) : "memory");
            for (int i = lane; i < 192; i += 32) out[i] = tiles[i / 64][i % 64];
            int leads;
            asm volatile("{ .reg .pred p; elect.sync _|p, -1; selp.b32 %0, 1, 0, p; }" : "=r"(leads));
            atomicAdd(leaders, leads);
        })",
                                   {{1}, {32}, {"out=192", "leaders=1:zeros"}});
    const std::vector<short> out = result<short>(outcome, "out");
    for (int index = 0; index < 192; ++index)
        EXPECT_EQ(out[index], index < 128 ? index : index % 8 * 8 + index / 8 % 8);
    EXPECT_EQ(result<int>(outcome, "leaders")[0], 1);
    EXPECT_THAT(kinds(outcome), testing::IsEmpty());
    expect_assembles(outcome);
}

TEST_P(Matrices, ATileThatLeavesItsBufferOrIsStoredTwiceIsFound) {
    const char* source = R"(#include <mma.h>
        using namespace nvcuda::wmma;
        __global__ void k(const half* a, float* c, int stride) {
            fragment<matrix_a, 16, 16, 16, half, row_major> left;
            fragment<matrix_b, 16, 16, 16, half, col_major> right;
            fragment<accumulator, 16, 16, 16, float> sum;
            fill_fragment(sum, 0);
            load_matrix_sync(left, a, stride);
            load_matrix_sync(right, a, 16);
            mma_sync(sum, left, right, sum);
            store_matrix_sync(c, sum, 16, mem_row_major);
        })";
    const auto launch_with = [&](std::uint32_t threads, const std::string& stride) {
        return launch(source, {{1}, {threads}, {"a=256:ones", "c=256", "stride=" + stride}}, {BuildChoice::Both});
    };
    const Outcome right = launch_with(32, "16");
    EXPECT_THAT(result<float>(right, "c"), testing::Each(16));
    EXPECT_THAT(kinds(right), testing::IsEmpty());
    const Outcome past_the_end = launch_with(32, "32");
    ASSERT_THAT(kinds(past_the_end), testing::ElementsAre("out-of-bounds"));
    EXPECT_EQ(past_the_end.findings[0].where().line, 8);
    EXPECT_THAT(kinds(launch_with(64, "16")), testing::ElementsAre("race"));
}

TEST_P(Matrices, RoundingToTf32SendsATieAwayFromZero) {
    const Outcome outcome = launch(R"(#include <mma.h>
        __global__ void k(float* v) { v[threadIdx.x] = nvcuda::wmma::__float_to_tf32(v[threadIdx.x]); })",
                                   {{1}, {3}, {"v=[2049,-2049,2048.75]"}});
    EXPECT_THAT(result<float>(outcome, "v"), testing::ElementsAre(2050, -2050, 2048));
    expect_assembles(outcome);
}

}  // namespace
}  // namespace gridlens::test
