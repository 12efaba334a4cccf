// Calls of cuBLAS on matrices that are small enough to work out by hand.
#include <cublas_v2.h>

#include <cstdio>
#include <vector>

std::vector<void*> allocations;

template <class T>
T* upload(const std::vector<T>& values) {
    T* copy = nullptr;
    cudaMalloc(&copy, values.size() * sizeof(T));
    cublasSetVector(values.size(), sizeof(T), values.data(), 1, copy, 1);
    allocations.push_back(copy);
    return copy;
}

template <class T>
void print(const char* name, const T* result, int count) {
    std::vector<T> values(count);
    cublasGetMatrix(count, 1, sizeof(T), result, count, values.data(), count);
    std::printf("%s", name);
    for (const T value : values) std::printf(" %g", static_cast<double>(static_cast<float>(value)));
    std::printf("\n");
}

int main() {
    cublasHandle_t handle;
    cublasCreate(&handle);
    const float one = 1, two = 2, zero = 0;
    // Column after column, these are [1 3 5; 2 4 6] and [1 0; 0 1; 2 3].
    float* a = upload<float>({1, 2, 3, 4, 5, 6});
    float* b = upload<float>({1, 0, 2, 0, 1, 3});
    float* c = upload<float>({100, 100, 100, 100, 100, 100});
    cublasSgemm(handle, CUBLAS_OP_N, CUBLAS_OP_N, 2, 2, 3, &two, a, 2, b, 3, &one, c, 3);
    print("gemm", c, 6);
    cublasSgemm(handle, CUBLAS_OP_T, CUBLAS_OP_T, 2, 2, 3, &one, b, 3, a, 2, &zero, c, 2);
    print("transposed", c, 4);
    cublasSgemmStridedBatched(handle, CUBLAS_OP_N, CUBLAS_OP_N, 1, 1, 2, &one, a, 1, 2, b + 1, 2, 0, &zero, c, 1, 1, 3);
    print("strided", c, 3);
    cublasSgemmBatched(handle, CUBLAS_OP_N, CUBLAS_OP_N, 1, 1, 1, &one, upload<const float*>({a + 1, a + 4}), 1,
                       upload<const float*>({b + 2, b + 5}), 1, &zero, upload<float*>({c + 1, c}), 1, 2);
    print("batched", c, 2);
    cublasSgemv(handle, CUBLAS_OP_T, 2, 3, &one, a, 2, b, 2, &zero, c, 1);
    print("gemv", c, 3);
    cublasSaxpy(handle, 3, &two, a, -2, c, 1);
    print("axpy", c, 3);
    cublasSgeam(handle, CUBLAS_OP_T, CUBLAS_OP_N, 3, 2, &one, a, 2, &zero, nullptr, 3, c, 3);
    print("geam", c, 6);
    float dot = 0, norm = 0;
    cublasSdot(handle, 6, a, 1, b, 1, &dot);
    cublasSnrm2(handle, 2, a + 2, 1, &norm);
    std::printf("dot %g, norm %g\n", dot, norm);

    __half* halves = upload<__half>({1.5F, 2.F, 3.F, 4.F});
    cublasGemmEx(handle, CUBLAS_OP_N, CUBLAS_OP_N, 2, 2, 2, &one, halves, CUDA_R_16F, 2, halves, CUDA_R_16F, 2, &zero,
                 c, CUDA_R_32F, 2, CUDA_R_32F, CUBLAS_GEMM_DEFAULT_TENSOR_OP);
    print("halves", c, 4);
    cublasSetPointerMode(handle, CUBLAS_POINTER_MODE_DEVICE);
    double* doubles = upload<double>({3, 4, 5});
    cublasDscal(handle, 2, doubles + 2, doubles, 1);
    cublasDasum(handle, 2, doubles, 1, doubles + 2);
    print("on the device", doubles, 3);
    std::printf("%s\n",
                cublasGetStatusName(cublasSgemm(handle, CUBLAS_OP_N, CUBLAS_OP_N, 2, 2, 3, a, a, 1, b, 3, a, c, 2)));
    cublasDestroy(handle);
    for (void* each : allocations) cudaFree(each);
}
