// Kernels that come from elsewhere than a plain CUDA file: PyTorch extensions, and the PTX of other compilers.
#include <gmock/gmock.h>

#include "tests/support/running.h"

namespace gridlens::test {
namespace {

using testing::HasSubstr;

TEST_F(Running, APytorchExtensionOpensWithoutPytorch) {
    finished = run_gridlens({"check", "--engine", "cpu", scratch.write("extension.cu", R"(#include <torch/extension.h>
        #include <ATen/cuda/CUDAContext.h>
        #include <algorithm>
        #define CHECK_INPUT(x) TORCH_CHECK(x.is_cuda(), #x " must be on the GPU")
        torch::Tensor shift(torch::Tensor in);
        inline unsigned blocks_for(unsigned n) { return (n + 255) / 256; }
        namespace shifting { namespace {
        template <typename scalar_t>
        __global__ void shift_kernel(const scalar_t* in, scalar_t* out, int n) {
            int i = blockIdx.x * blockDim.x + threadIdx.x;
            if (i < n) out[i] = in[i + 1];
        }
        }
        torch::Tensor shift(torch::Tensor in) {
            CHECK_INPUT(in);
            auto out = torch::empty_like(in);
            AT_DISPATCH_FLOATING_TYPES(in.scalar_type(), "shift", [&] {
                shift_kernel<scalar_t><<<blocks_for(in.numel()), 256>>>(in.data_ptr<scalar_t>(), out.data_ptr<scalar_t>(), in.numel());
            });
            return out;
        }
        TORCH_LIBRARY(shifting, m) { m.def("shift", shift); } })"),
                             "--arg", "in=100", "--arg", "n=100"});
    EXPECT_THAT(finished.output, HasSubstr("This is a PyTorch extension.")) << finished.errors;
    EXPECT_THAT(finished.output, HasSubstr("extension.cu:11: error: 1 thread read outside in."));
}

TEST_F(Running, APytorchExtensionMayUseHalvesTensorCoresAndCublas) {
    const auto kernels_of = [&](const QByteArray& text) {
        finished =
            run_gridlens({"check", "--list", scratch.write("extension.cu", "#include <torch/types.h>\n" + text)});
        return finished.output;
    };
    EXPECT_THAT(kernels_of("__global__ void widen(const half* in, float* out) { *out = *in; }"), HasSubstr("widen"))
        << finished.errors;
    EXPECT_THAT(kernels_of(R"(#include <cublas_v2.h>
        #include <mma.h>
        using namespace nvcuda::wmma;
        void with_library(cublasHandle_t handle) { cublasDestroy(handle); }
        __global__ void clear(float* out) {
            fragment<accumulator, 16, 16, 16, float> sums;
            fill_fragment(sums, 0);
            store_matrix_sync(out, sums, 16, mem_row_major);
        })"),
                HasSubstr("clear"))
        << finished.errors;
}

TEST_F(Running, APytorchExtensionsTemplateArgumentsMayBeConstantsOfItsHostFunction) {
    finished = run_gridlens({"check", "--engine", "cpu", scratch.write("extension.cu", R"(#include <torch/types.h>
        #define ROWS 2
        template <int Rows, int Columns>
        __global__ void fill(int* out) { out[threadIdx.x] = Rows * Columns; }
        void launch(torch::Tensor out) {
            CHECK_INPUT(out)
            constexpr int columns = 3 * 4;
            fill<ROWS, columns><<<1, 32>>>(out.data_ptr<int>());
        })")});
    EXPECT_THAT(finished.output, testing::StartsWith("fill<2, 12>, grid 1, block 32")) << finished.errors;
}

TEST_F(Running, AFileThatIsAProgramOrAnExtensionRunsAsTheProgram) {
    const nlohmann::json report = record(R"(#include <cstdio>
        __global__ void greet() { printf("from the kernel\n"); }
        #ifdef AS_EXTENSION
        #include <torch/extension.h>
        #else
        int main() { greet<<<1, 1>>>(); return cudaDeviceSynchronize(); }
        #endif)");
    EXPECT_EQ(report["output"], "from the kernel\n") << finished.errors;
}

TEST_F(Running, PtxInTheWaysOfOtherCompilersIsCheckedWithItsLines) {
    // As in clang's PTX, an address is taken as plain bits. As in Numba's, the name has tags and the size of shared
    // memory is read. As in Triton's, the debug info describes the kernel but not its parameters.
    finished = run_gridlens({"check", "--engine", "cpu", "--block", "1", "--grid", "1", "--shared", "12", "--arg",
                             "p0=12", scratch.write("other.ptx", R"(.version 8.0
        .target sm_80
        .address_size 64
        .visible .entry _Z4markB2v1Pi(.param .u64 .ptr .global .align 1 out) {
            .local .align 4 .b8 depot[4];
            .reg .b32 %r<3>; .reg .b64 %rd<4>;
            .loc 1 7 0
            mov.b64 %rd1, depot;
            mov.u32 %r1, %dynamic_smem_size;
            st.local.b32 [%rd1], %r1;
            ld.local.b32 %r2, [%rd1];
            ld.param.b64 %rd2, [out];
            prefetch.global.L2 [%rd2 + 4096];
            cvt.u64.u32 %rd3, %r2;
            add.s64 %rd3, %rd2, %rd3;
            .loc 1 9 0
            st.global.b32 [ %rd3 + 0 ], { %r2 };
            ret;
        }
        .file 1 "/somewhere/kernel.py"
        .section .debug_abbrev { .b8 1,17,1,0,0, 2,46,0,3,8,135,64,8,0,0, 0 }
        .section .debug_info { .b32 25 .b8 2,0 .b32 .debug_abbrev .b8 8, 1, 2, 0, 95,90,52,109,97,114,107,66,50,118,49,80,105,0, 0 })")});
    EXPECT_THAT(finished.output, testing::StartsWith("mark, grid 1")) << finished.errors;
    EXPECT_THAT(finished.output, HasSubstr("kernel.py:9: error: 1 thread wrote outside p0."));
    EXPECT_THAT(finished.output, HasSubstr("p0[12]"));
    EXPECT_THAT(finished.output, testing::Not(HasSubstr("were not run")));
}

TEST_F(Running, TritonsLanesMayStoreOneValueTogetherButNotDifferentOnes) {
    const auto check_storing = [&](const QByteArray& value, const QByteArray& producer) {
        return run_gridlens({"check", "--engine", "cpu",
                             "--block", "32", "--grid", "1", scratch.write("triton.ptx", R"(.version 8.0
        .target sm_80
        .address_size 64
        .shared .align 4 .b8 sums[4];
        .visible .entry k() {
            .reg .b32 %r<4>; .reg .pred %p<2>;
            mov.u32 %r1, %tid.x;
            mov.u32 %r2, %ntid.x;
            mov.b32 %r3, sums;
            setp.gt.u32 %p1, %r1, 2;
            @%p1 st.shared.b32 [ %r3 + 0 ], )" + value + R"(;
            ret;
        }
        .section .debug_abbrev { .b8 1,17,0,37,8,0,0, 0 }
        .section .debug_info { .b32 15 .b8 2,0 .b32 .debug_abbrev .b8 8, 1, )" + producer + ", 0 }")})
            .output;
    };
    const QByteArray triton = "116,114,105,116,111,110";
    EXPECT_THAT(check_storing("%r2", triton), HasSubstr("No findings."));
    EXPECT_THAT(check_storing("%r1", triton), HasSubstr("[race]"));
    EXPECT_THAT(check_storing("%r2", "111,116,104,101,114,115"), HasSubstr("[race]"));
}

}  // namespace
}  // namespace gridlens::test
