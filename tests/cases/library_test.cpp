// Programs that use NVIDIA's libraries, OpenGL, or the less usual calls of the runtime.
#include <gmock/gmock.h>

#include <QFileInfo>
#include <QRegularExpression>

#include "gpu/model/embedded_sources.h"
#include "tests/support/running.h"

namespace gridlens::test {
namespace {

using testing::HasSubstr;

QStringList all_matches(const QString& pattern, const QString& text) {
    QStringList found;
    for (const QRegularExpressionMatch& match : QRegularExpression(pattern).globalMatch(text))
        found << match.captured(1);
    found.removeDuplicates();
    return found;
}

TEST_F(Running, CublasGivesTheProductsThatAreWorkedOutByHand) {
    const std::string expected =
        "gemm 122 128 100 136 144 100\ntransposed 11 18 14 22\nstrided 4 8 12\nbatched 15 4\ngemv 5 11 17\n"
        "axpy 15 17 19\ngeam 1 3 5 2 4 6\ndot 30, norm 5\nhalves 8.25 11 16.5 22\non the device 15 20 "
        "35\nCUBLAS_STATUS_INVALID_VALUE\n";
    json report = record(program("blas.cu"));
    EXPECT_EQ(report["output"], expected);
    EXPECT_THAT(places(report), testing::IsEmpty());
    // This is the header that a toolkit without cuBLAS gets.
    scratch.write("cublas_v2.h",
                  QByteArray::fromStdString(embedded_sources().at("gpu/record/stand_in/libraries/cublas_v2.h")));
    EXPECT_EQ(record(program("blas.cu"))["output"], expected);
}

TEST_F(Running, AProductOfAwkwardSizesIsThatOfThreeLoops) {
    EXPECT_EQ(record(R"(#include <cublas_v2.h>
        #include <cstdio>
        int main() {
            const int m = 77, n = 71, k = 531, batches = 3;
            double *a, *b, *c, alpha = 2, beta = 3;
            cudaMallocManaged(&a, 8 * m * k * batches); cudaMallocManaged(&b, 8 * k * n * batches);
            cudaMallocManaged(&c, 8 * m * n * batches);
            for (int i = 0; i < m * k * batches; ++i) a[i] = i % 13;
            for (int i = 0; i < k * n * batches; ++i) b[i] = i % 7 - 3;
            for (int i = 0; i < m * n * batches; ++i) c[i] = i;
            cublasHandle_t handle; cublasCreate(&handle);
            cublasDgemmStridedBatched(handle, CUBLAS_OP_N, CUBLAS_OP_N, m, n, k, &alpha, a, m, m * k, b, k, k * n, &beta,
                                      c, m, m * n, batches);
            cudaDeviceSynchronize();
            int right = 0;
            for (int i = 0; i < m * n * batches; ++i) {
                double sum = 0;
                for (int t = 0; t < k; ++t) sum += a[(i / (m * n) * k + t) * m + i % m] * b[i / m * k + t];
                right += c[i] == 2 * sum + 3 * i;
            }
            printf("%d", right);
        })")["output"],
              std::to_string(77 * 71 * 3));
}

TEST_F(Running, CusolverFindsEigenvaluesAndEigenvectors) {
    // The first matrix has the eigenvalues 2 and 2 ± √2. The second is checked by multiplying it with the vectors.
    EXPECT_EQ(record(R"(#include <cusolverDn.h>
        #include <complex>
        #include <cstdio>
        using Complex = std::complex<double>;
        int main() {
            float *a, *w, upper[9] = {2, 99, 99, -1, 2, 99, 0, -1, 2};
            Complex *z, whole[25];
            double *values, worst = 0;
            int *info, work;
            cudaMallocManaged(&a, 36); cudaMallocManaged(&w, 12); cudaMallocManaged(&info, 4);
            cudaMallocManaged(&z, 400); cudaMallocManaged(&values, 40);
            for (int i = 0; i < 9; ++i) a[i] = upper[i];
            for (int i = 0; i < 25; ++i) z[i] = whole[i] = {double(i % 5 * (i / 5) % 3), double(i % 5 - i / 5)};
            cusolverDnHandle_t handle; cusolverDnCreate(&handle);
            cusolverDnSsyevd_bufferSize(handle, CUSOLVER_EIG_MODE_NOVECTOR, CUBLAS_FILL_MODE_UPPER, 3, a, 3, w, &work);
            cusolverDnSsyevd(handle, CUSOLVER_EIG_MODE_NOVECTOR, CUBLAS_FILL_MODE_UPPER, 3, a, 3, w, a, work, info);
            cusolverDnZheevd(handle, CUSOLVER_EIG_MODE_VECTOR, CUBLAS_FILL_MODE_LOWER, 5, (cuDoubleComplex*)z, 5, values,
                             (cuDoubleComplex*)z, work, info);
            cudaDeviceSynchronize();
            for (int column = 0; column < 5; ++column) {
                double length = 0;
                for (int row = 0; row < 5; ++row) {
                    Complex rest = -values[column] * z[column * 5 + row];
                    for (int t = 0; t < 5; ++t) rest += whole[t * 5 + row] * z[column * 5 + t];
                    worst = std::max(worst, abs(rest));
                    length += norm(z[column * 5 + row]);
                }
                worst = std::max(worst, std::abs(length - 1));
            }
            printf("%.4f %.4f %.4f %d %d", w[0], w[1], w[2], *info, worst < 1e-12);
        })")["output"],
              "0.5858 2.0000 3.4142 0 1");
}

TEST_F(Running, TheOperandsOfALibraryCallAreChecked) {
    const json report = record(R"(#include <cublas_v2.h>
        __global__ void set(float* values) { values[threadIdx.x] = 1; }
        int main() {
            float *a, *c, one = 1, zero = 0, on_host[4] = {};
            cudaMalloc(&a, 16); cudaMalloc(&c, 16);
            cublasHandle_t handle; cublasCreate(&handle);
            cublasSgemm(handle, CUBLAS_OP_N, CUBLAS_OP_N, 2, 2, 2, &one, a, 2, a, 2, &zero, c, 2);
            cublasSgemm(handle, CUBLAS_OP_N, CUBLAS_OP_N, 2, 2, 2, &one, c, 2, c, 3, &zero, a, 2);
            cudaStream_t stream; cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
            set<<<1, 4, 0, stream>>>(c);
            cudaDeviceSynchronize();
            cublasSaxpy(handle, 4, &one, on_host, 1, c, 1);
            puts(cudaGetErrorName(cudaDeviceSynchronize()));
        })");
    EXPECT_EQ(report["output"], "cudaErrorIllegalAddress\n");
    EXPECT_THAT(places(report), testing::ElementsAre("out-of-bounds@8", "stream-race@10", "host-pointer@12",
                                                     "uninitialized@7", "uninitialized@7"));
    EXPECT_THAT(message(report), HasSubstr("cublasSgemm needs 20 bytes for its operand B, but"));
    EXPECT_THAT(message(report, 1), HasSubstr("the call of cublasSgemm at line 7"));
}

TEST_F(Running, CurandGivesNvidiasUniformNumbersAndSaysWhereItDoesNot) {
    // These are what the program prints with cuRAND 10.4, whose host generators need no GPU.
    json report = record(program("random.cu"));
    EXPECT_EQ(report["output"], "3569251815 3887108111 1636173643 0.796825767 0.210708082\n3073392780 3763938227\n");
    EXPECT_THAT(report["notes"], testing::IsEmpty());
    report = record(R"(#include <curand.h>
        int main() {
            const int n = 100000; float* numbers; double sum = 0, squares = 0;
            cudaMallocManaged(&numbers, n * sizeof(float));
            curandGenerator_t generator; curandCreateGenerator(&generator, CURAND_RNG_PSEUDO_MTGP32);
            curandGenerateNormal(generator, numbers, n, 5, 2);
            cudaDeviceSynchronize();
            for (int i = 0; i < n; ++i) sum += numbers[i], squares += (numbers[i] - 5) * (numbers[i] - 5);
            printf("%.1f %.1f", sum / n, sqrt(squares / n));
            curandGenerateUniform(generator, numbers, n + 1);
            cudaFree(numbers);
        })");
    EXPECT_EQ(report["output"], "5.0 2.0");
    EXPECT_THAT(places(report), testing::ElementsAre("out-of-bounds@10"));
    EXPECT_THAT(report["notes"].dump(), HasSubstr("not the ones that NVIDIA's library would give"));
}

TEST_F(Running, ThrustsLaunchesAreOneLineWithNoWarnings) {
    finished =
        run_gridlens({"record", "--engine", "cpu", scratch.write("thrust.cu", R"(#include <thrust/device_vector.h>
        #include <thrust/sequence.h>
        #include <thrust/transform.h>
        #include <thrust/unique.h>
        int main() {
            thrust::device_vector<int> values(5000, 3);
            thrust::transform(values.begin(), values.end(), values.begin(), thrust::negate<int>());
            printf("%d\n", thrust::reduce(values.begin(), values.end()));
            thrust::sequence(values.begin() + 1000, values.end());
            printf("%d\n", int(thrust::unique(values.begin(), values.end()) - values.begin()));
        })")});
    EXPECT_THAT(finished.output, testing::StartsWith("-15000\n4001\n"));
    EXPECT_THAT(finished.output, HasSubstr("Line 8 calls Thrust or CUB, with no errors. Launches: 2."));
    EXPECT_THAT(finished.output,
                testing::Not(testing::AnyOf(HasSubstr("warning"), HasSubstr("hint"), HasSubstr("cub::"))));
    EXPECT_EQ(finished.status, 0);
}

TEST_F(Running, AKernelWritesIntoABufferOfOpenGl) {
    record("#include <GL/no_such_header.h>\nint main() {}");
    EXPECT_THAT(finished.errors, HasSubstr("draws with OpenGL, but the header GL/no_such_header.h is not installed"));
    if (!QFileInfo::exists("/usr/include/GL/glut.h")) GTEST_SKIP() << "GLUT is not installed.";
    finished = run_program("xvfb-run", {"--auto-servernum", gridlens_path(), "record", "--engine", "cpu",
                                        scratch.write("drawing.cu", QByteArray::fromStdString(program("drawing.cu")))});
    EXPECT_THAT(finished.output, testing::StartsWith("11 14\n"));
    EXPECT_THAT(finished.output, HasSubstr("No findings in the host code."));
}

TEST(RuntimeHeader, EachCallWorksOrIsRefusedOnPurpose) {
    // These are the groups that docs/runtime.md lists as refused.
    const QRegularExpression refused(QStringList{
        "Mipmapped|ArrayGet(Plane|Memory|Sparse)|ResourceView|MappedArray", "MultiDevice|Cluster",
        "Ipc|External|NvSci|GPUDirect|Pool(Export|Import|.etAccess)",
        "Library|GetKernel|KernelSet|FuncGet(Name|ParamInfo)|GetFuncBySymbol|EntryPoint|ExportTable",
        "Batch|3DPeer|MemRange|Mem.et(Default)?MemPool", "Logs|AsyncNotification|AtomicCapabilities|CopyAttributes",
        "^cudaGraph[A-Z]|GraphMem|UserObject|Capture(ToGraph|Info|Dependencies)"}
                                         .join('|'));
    QString stand_in;
    for (const auto& [path, text] : embedded_sources())
        if (path.starts_with("gpu/record/stand_in")) stand_in += QString::fromStdString(text);
    const QString folder = QString::fromStdString(runner(EngineKind::Cpu).compiler().toolkit().include_folder);
    QStringList calls =
        all_matches(R"(CUDARTAPI (cuda[A-Za-z0-9]+)\()", files::read_file(folder + "/cuda_runtime_api.h", 8));
    EXPECT_GT(calls.size(), 250);
    const QStringList defined =
        all_matches(R"(\n(?:cudaError_t|const char\*|cudaChannelFormatDesc) (cuda\w+)\()", stand_in);
    calls.removeIf([&](const QString& call) { return defined.contains(call) || call.contains(refused); });
    EXPECT_EQ(calls.join(' ').toStdString(), "");
}

TEST_F(Running, HarmlessCallsGiveSensibleAnswers) {
    const json report = record(R"(
        __global__ void k() {}
        int main() {
            cudaSharedMemConfig banks; cudaMemPool_t pool; int* value; size_t bytes; char bus[16];
            cudaDeviceGetSharedMemConfig(&banks);
            cudaDeviceGetDefaultMemPool(&pool, 0);
            cudaMallocFromPoolAsync(&value, 4, pool, 0); cudaFree(value);
            cudaOccupancyAvailableDynamicSMemPerBlock(&bytes, k, 8, 256);
            cudaDeviceGetPCIBusId(bus, sizeof bus, 0);
            printf("%d %zu %zu %s ", banks == cudaSharedMemBankSizeFourByte, bytes, strlen(bus), cudaGetErrorName(cudaGetLastError()));
            printf("%s", cudaGetErrorName(cudaDeviceEnablePeerAccess(1, 0)));
        })");
    // An SM of 9.0 has 228 KiB, and keeps 1 KiB for each block.
    EXPECT_EQ(report["output"],
              "1 " + std::to_string(228 * 1024 / 8 - 1024) + " 12 cudaSuccess cudaErrorInvalidDevice");
}

}  // namespace
}  // namespace gridlens::test
