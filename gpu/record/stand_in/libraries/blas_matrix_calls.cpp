#include <algorithm>

#include "gpu/record/stand_in/libraries/blas.h"
#include "gpu/record/stand_in/libraries/matrix_product.h"

namespace gridlens::stand_in {
namespace {

/// The factors in `alpha * A * B + beta * C`.
struct Factors {
    const void *alpha, *beta;
    cudaDataType type;
};

/// A matrix, or a batch of them. In its functions, `rows` and `columns` are those after `operation`.
struct Matrix {
    const char* name;
    const void* address;
    cudaDataType type;
    int leading_dimension;
    cublasOperation_t operation = CUBLAS_OP_N;
    long long batch_stride = 0;

    [[nodiscard]] bool is_transposed() const { return operation != CUBLAS_OP_N; }

    [[nodiscard]] bool is_valid(int rows, int columns) const {
        return rows >= 0 && columns >= 0 && operation <= CUBLAS_OP_C &&
               leading_dimension >= std::max(1, is_transposed() ? columns : rows);
    }

    [[nodiscard]] Operand operand(Operand::Use use, Word rows, Word columns, Word batches = 1) const {
        if (is_transposed()) std::swap(rows, columns);
        return {name,
                address,
                use,
                bytes_of(type),
                rows,
                columns,
                static_cast<Word>(leading_dimension),
                batches,
                static_cast<Word>(batch_stride)};
    }

    [[nodiscard]] Numbers load(const std::vector<char>& elements, std::size_t rows, std::size_t columns) const {
        Numbers stored = to_numbers(elements, type);
        if (!is_transposed()) return stored;
        Numbers turned(stored.size());
        for (std::size_t start = 0; start < stored.size(); start += rows * columns)
            for (std::size_t row = 0; row < rows; ++row)
                for (std::size_t column = 0; column < columns; ++column)
                    turned[start + column * rows + row] = stored[start + row * columns + column];
        return turned;
    }
};

/// The operand for a result that is scaled by `beta` first.
void add_result(std::vector<Operand>& operands, Operand result, const Factor& beta) {
    result.use = beta.is_surely_zero() ? Operand::Written : Operand::Updated;
    operands.push_back(result);
}

cublasStatus_t multiply(const char* function, cublasHandle_t handle, ProductSize size, const Factors& factors,
                        const Matrix& a, const Matrix& b, const Matrix& c) {
    if (handle == nullptr) return CUBLAS_STATUS_NOT_INITIALIZED;
    if (!a.is_valid(size.m, size.k) || !b.is_valid(size.k, size.n) || !c.is_valid(size.m, size.n) || size.batches < 0 ||
        factors.alpha == nullptr || factors.beta == nullptr)
        return CUBLAS_STATUS_INVALID_VALUE;
    std::vector<Operand> operands{a.operand(Operand::Read, size.m, size.k, size.batches),
                                  b.operand(Operand::Read, size.k, size.n, size.batches)};
    const Factor alpha(*handle, "alpha", factors.alpha, factors.type, operands);
    const Factor beta(*handle, "beta", factors.beta, factors.type, operands);
    add_result(operands, c.operand(Operand::Updated, size.m, size.n, size.batches), beta);
    return as_blas_status(run_on_host(function, handle->stream, operands, [=](OperandCopies& copies) {
        Numbers result = to_numbers(copies.back(), c.type);
        multiply_numbers(size, alpha.value(copies), a.load(copies[0], size.m, size.k),
                         b.load(copies[1], size.k, size.n), beta.value(copies), result);
        store_numbers(result, c.type, copies.back());
    }));
}

/// Each matrix's `address` is that of an array in device memory, which has a pointer for each product.
cublasStatus_t multiply_listed(const char* function, cublasHandle_t handle, ProductSize size, const Factors& factors,
                               Matrix a, Matrix b, Matrix c) {
    if (handle == nullptr) return CUBLAS_STATUS_NOT_INITIALIZED;
    if (size.batches < 0) return CUBLAS_STATUS_INVALID_VALUE;
    if (is_capturing(handle_of(handle->stream))) gridlens_unsupported(function);
    const Word count = std::exchange(size.batches, 1);
    const auto list_of = [&](const Matrix& matrix) {
        return Operand{matrix.name, matrix.address, Operand::Read, sizeof(void*), count};
    };
    OperandCopies lists;
    cublasStatus_t status = as_blas_status(run_on_host(function, handle->stream, {list_of(a), list_of(b), list_of(c)},
                                                       [&](OperandCopies& copies) { lists = copies; }));
    for (Word batch = 0; batch < count && !lists.empty() && status == CUBLAS_STATUS_SUCCESS; ++batch) {
        std::size_t list = 0;
        for (Matrix* matrix : {&a, &b, &c})
            std::memcpy(static_cast<void*>(&matrix->address), &lists[list++][batch * sizeof(void*)], sizeof(void*));
        status = multiply(function, handle, size, factors, a, b, c);
    }
    return status;
}

/// `m` and `n` are the rows and columns of `a` as it is stored.
cublasStatus_t multiply_vector(const char* function, cublasHandle_t handle, const Matrix& a, int m, int n,
                               const Factors& factors, StridedVector x, StridedVector y) {
    if (handle == nullptr) return CUBLAS_STATUS_NOT_INITIALIZED;
    const ProductSize size{a.is_transposed() ? n : m, 1, a.is_transposed() ? m : n};
    if (!a.is_valid(size.m, size.k) || x.step == 0 || y.step == 0) return CUBLAS_STATUS_INVALID_VALUE;
    std::vector<Operand> operands{a.operand(Operand::Read, size.m, size.k),
                                  x.operand("x", Operand::Read, a.type, size.k)};
    const Factor alpha(*handle, "alpha", factors.alpha, factors.type, operands);
    const Factor beta(*handle, "beta", factors.beta, factors.type, operands);
    add_result(operands, y.operand("y", Operand::Updated, a.type, size.m), beta);
    return as_blas_status(run_on_host(function, handle->stream, operands, [=](OperandCopies& copies) {
        Numbers result = y.load(copies.back(), a.type);
        multiply_numbers(size, alpha.value(copies), a.load(copies[0], size.m, size.k), x.load(copies[1], a.type),
                         beta.value(copies), result);
        y.store(std::move(result), a.type, copies.back());
    }));
}

/// A matrix whose factor is zero need not exist, which is how programs transpose.
cublasStatus_t add_matrices(const char* function, cublasHandle_t handle, int m, int n, const Factors& factors,
                            const Matrix& a, const Matrix& b, const Matrix& c) {
    if (handle == nullptr) return CUBLAS_STATUS_NOT_INITIALIZED;
    if (!a.is_valid(m, n) || !b.is_valid(m, n) || !c.is_valid(m, n)) return CUBLAS_STATUS_INVALID_VALUE;
    std::vector<Operand> operands{a.operand(Operand::Read, m, n), b.operand(Operand::Read, m, n),
                                  c.operand(Operand::Written, m, n)};
    const Factor alpha(*handle, "alpha", factors.alpha, factors.type, operands);
    const Factor beta(*handle, "beta", factors.beta, factors.type, operands);
    if (alpha.is_surely_zero()) operands[0].batches = 0;
    if (beta.is_surely_zero()) operands[1].batches = 0;
    return as_blas_status(run_on_host(function, handle->stream, operands, [=](OperandCopies& copies) {
        Numbers sums = to_numbers(copies[2], c.type);
        const auto add = [&](double factor, const Numbers& terms) {
            for (std::size_t index = 0; factor != 0 && index < terms.size(); ++index)
                sums[index] += factor * terms[index];
        };
        add(alpha.value(copies), a.load(copies[0], m, n));
        add(beta.value(copies), b.load(copies[1], m, n));
        store_numbers(sums, c.type, copies[2]);
    }));
}

cudaDataType factor_type(cublasComputeType_t compute_type) {
    switch (compute_type) {
    case CUBLAS_COMPUTE_16F:
    case CUBLAS_COMPUTE_16F_PEDANTIC: return CUDA_R_16F;
    case CUBLAS_COMPUTE_64F:
    case CUBLAS_COMPUTE_64F_PEDANTIC: return CUDA_R_64F;
    case CUBLAS_COMPUTE_32I:
    case CUBLAS_COMPUTE_32I_PEDANTIC: return CUDA_R_32I;
    default: return CUDA_R_32F;
    }
}

}  // namespace

extern "C" {

cublasStatus_t cublasSgemv_v2(cublasHandle_t handle, cublasOperation_t trans, int m, int n, const float* alpha,
                              const float* a, int lda, const float* x, int incx, const float* beta, float* y,
                              int incy) {
    return multiply_vector("cublasSgemv", handle, {"A", a, CUDA_R_32F, lda, trans}, m, n, {alpha, beta, CUDA_R_32F},
                           {x, incx}, {y, incy});
}
cublasStatus_t cublasSgeam(cublasHandle_t handle, cublasOperation_t transa, cublasOperation_t transb, int m, int n,
                           const float* alpha, const float* a, int lda, const float* beta, const float* b, int ldb,
                           float* c, int ldc) {
    return add_matrices("cublasSgeam", handle, m, n, {alpha, beta, CUDA_R_32F}, {"A", a, CUDA_R_32F, lda, transa},
                        {"B", b, CUDA_R_32F, ldb, transb}, {"C", c, CUDA_R_32F, ldc});
}
cublasStatus_t cublasDgemv_v2(cublasHandle_t handle, cublasOperation_t trans, int m, int n, const double* alpha,
                              const double* a, int lda, const double* x, int incx, const double* beta, double* y,
                              int incy) {
    return multiply_vector("cublasDgemv", handle, {"A", a, CUDA_R_64F, lda, trans}, m, n, {alpha, beta, CUDA_R_64F},
                           {x, incx}, {y, incy});
}
cublasStatus_t cublasDgeam(cublasHandle_t handle, cublasOperation_t transa, cublasOperation_t transb, int m, int n,
                           const double* alpha, const double* a, int lda, const double* beta, const double* b, int ldb,
                           double* c, int ldc) {
    return add_matrices("cublasDgeam", handle, m, n, {alpha, beta, CUDA_R_64F}, {"A", a, CUDA_R_64F, lda, transa},
                        {"B", b, CUDA_R_64F, ldb, transb}, {"C", c, CUDA_R_64F, ldc});
}
cublasStatus_t cublasSgemm_v2(cublasHandle_t handle, cublasOperation_t transa, cublasOperation_t transb, int m, int n,
                              int k, const float* alpha, const float* a, int lda, const float* b, int ldb,
                              const float* beta, float* c, int ldc) {
    return multiply("cublasSgemm", handle, {m, n, k}, {alpha, beta, CUDA_R_32F}, {"A", a, CUDA_R_32F, lda, transa},
                    {"B", b, CUDA_R_32F, ldb, transb}, {"C", c, CUDA_R_32F, ldc});
}
cublasStatus_t cublasSgemmStridedBatched(cublasHandle_t handle, cublasOperation_t transa, cublasOperation_t transb,
                                         int m, int n, int k, const float* alpha, const float* a, int lda,
                                         long long stride_a, const float* b, int ldb, long long stride_b,
                                         const float* beta, float* c, int ldc, long long stride_c, int batches) {
    return multiply("cublasSgemmStridedBatched", handle, {m, n, k, batches}, {alpha, beta, CUDA_R_32F},
                    {"A", a, CUDA_R_32F, lda, transa, stride_a}, {"B", b, CUDA_R_32F, ldb, transb, stride_b},
                    {"C", c, CUDA_R_32F, ldc, CUBLAS_OP_N, stride_c});
}
cublasStatus_t cublasSgemmBatched(cublasHandle_t handle, cublasOperation_t transa, cublasOperation_t transb, int m,
                                  int n, int k, const float* alpha, const float* const* a, int lda,
                                  const float* const* b, int ldb, const float* beta, float* const* c, int ldc,
                                  int batches) {
    return multiply_listed("cublasSgemmBatched", handle, {m, n, k, batches}, {alpha, beta, CUDA_R_32F},
                           {"A", a, CUDA_R_32F, lda, transa}, {"B", b, CUDA_R_32F, ldb, transb},
                           {"C", c, CUDA_R_32F, ldc});
}
cublasStatus_t cublasDgemm_v2(cublasHandle_t handle, cublasOperation_t transa, cublasOperation_t transb, int m, int n,
                              int k, const double* alpha, const double* a, int lda, const double* b, int ldb,
                              const double* beta, double* c, int ldc) {
    return multiply("cublasDgemm", handle, {m, n, k}, {alpha, beta, CUDA_R_64F}, {"A", a, CUDA_R_64F, lda, transa},
                    {"B", b, CUDA_R_64F, ldb, transb}, {"C", c, CUDA_R_64F, ldc});
}
cublasStatus_t cublasDgemmStridedBatched(cublasHandle_t handle, cublasOperation_t transa, cublasOperation_t transb,
                                         int m, int n, int k, const double* alpha, const double* a, int lda,
                                         long long stride_a, const double* b, int ldb, long long stride_b,
                                         const double* beta, double* c, int ldc, long long stride_c, int batches) {
    return multiply("cublasDgemmStridedBatched", handle, {m, n, k, batches}, {alpha, beta, CUDA_R_64F},
                    {"A", a, CUDA_R_64F, lda, transa, stride_a}, {"B", b, CUDA_R_64F, ldb, transb, stride_b},
                    {"C", c, CUDA_R_64F, ldc, CUBLAS_OP_N, stride_c});
}
cublasStatus_t cublasDgemmBatched(cublasHandle_t handle, cublasOperation_t transa, cublasOperation_t transb, int m,
                                  int n, int k, const double* alpha, const double* const* a, int lda,
                                  const double* const* b, int ldb, const double* beta, double* const* c, int ldc,
                                  int batches) {
    return multiply_listed("cublasDgemmBatched", handle, {m, n, k, batches}, {alpha, beta, CUDA_R_64F},
                           {"A", a, CUDA_R_64F, lda, transa}, {"B", b, CUDA_R_64F, ldb, transb},
                           {"C", c, CUDA_R_64F, ldc});
}
cublasStatus_t cublasHgemm(cublasHandle_t handle, cublasOperation_t transa, cublasOperation_t transb, int m, int n,
                           int k, const __half* alpha, const __half* a, int lda, const __half* b, int ldb,
                           const __half* beta, __half* c, int ldc) {
    return multiply("cublasHgemm", handle, {m, n, k}, {alpha, beta, CUDA_R_16F}, {"A", a, CUDA_R_16F, lda, transa},
                    {"B", b, CUDA_R_16F, ldb, transb}, {"C", c, CUDA_R_16F, ldc});
}
cublasStatus_t cublasHgemmStridedBatched(cublasHandle_t handle, cublasOperation_t transa, cublasOperation_t transb,
                                         int m, int n, int k, const __half* alpha, const __half* a, int lda,
                                         long long stride_a, const __half* b, int ldb, long long stride_b,
                                         const __half* beta, __half* c, int ldc, long long stride_c, int batches) {
    return multiply("cublasHgemmStridedBatched", handle, {m, n, k, batches}, {alpha, beta, CUDA_R_16F},
                    {"A", a, CUDA_R_16F, lda, transa, stride_a}, {"B", b, CUDA_R_16F, ldb, transb, stride_b},
                    {"C", c, CUDA_R_16F, ldc, CUBLAS_OP_N, stride_c});
}
cublasStatus_t cublasHgemmBatched(cublasHandle_t handle, cublasOperation_t transa, cublasOperation_t transb, int m,
                                  int n, int k, const __half* alpha, const __half* const* a, int lda,
                                  const __half* const* b, int ldb, const __half* beta, __half* const* c, int ldc,
                                  int batches) {
    return multiply_listed("cublasHgemmBatched", handle, {m, n, k, batches}, {alpha, beta, CUDA_R_16F},
                           {"A", a, CUDA_R_16F, lda, transa}, {"B", b, CUDA_R_16F, ldb, transb},
                           {"C", c, CUDA_R_16F, ldc});
}
cublasStatus_t cublasSgemmEx(cublasHandle_t handle, cublasOperation_t transa, cublasOperation_t transb, int m, int n,
                             int k, const float* alpha, const void* a, cudaDataType a_type, int lda, const void* b,
                             cudaDataType b_type, int ldb, const float* beta, void* c, cudaDataType c_type, int ldc) {
    return multiply("cublasSgemmEx", handle, {m, n, k}, {alpha, beta, CUDA_R_32F}, {"A", a, a_type, lda, transa},
                    {"B", b, b_type, ldb, transb}, {"C", c, c_type, ldc});
}
cublasStatus_t cublasGemmEx(cublasHandle_t handle, cublasOperation_t transa, cublasOperation_t transb, int m, int n,
                            int k, const void* alpha, const void* a, cudaDataType a_type, int lda, const void* b,
                            cudaDataType b_type, int ldb, const void* beta, void* c, cudaDataType c_type, int ldc,
                            cublasComputeType_t compute_type, cublasGemmAlgo_t /*algorithm*/) {
    return multiply("cublasGemmEx", handle, {m, n, k}, {alpha, beta, factor_type(compute_type)},
                    {"A", a, a_type, lda, transa}, {"B", b, b_type, ldb, transb}, {"C", c, c_type, ldc});
}
cublasStatus_t cublasGemmStridedBatchedEx(cublasHandle_t handle, cublasOperation_t transa, cublasOperation_t transb,
                                          int m, int n, int k, const void* alpha, const void* a, cudaDataType a_type,
                                          int lda, long long stride_a, const void* b, cudaDataType b_type, int ldb,
                                          long long stride_b, const void* beta, void* c, cudaDataType c_type, int ldc,
                                          long long stride_c, int batches, cublasComputeType_t compute_type,
                                          cublasGemmAlgo_t /*algorithm*/) {
    return multiply("cublasGemmStridedBatchedEx", handle, {m, n, k, batches}, {alpha, beta, factor_type(compute_type)},
                    {"A", a, a_type, lda, transa, stride_a}, {"B", b, b_type, ldb, transb, stride_b},
                    {"C", c, c_type, ldc, CUBLAS_OP_N, stride_c});
}

}  // extern "C"
}  // namespace gridlens::stand_in
