#include <algorithm>
#include <complex>
#include <numeric>
#include <tuple>

#include "gpu/record/stand_in/libraries/blas.h"
#include "gpu/record/stand_in/libraries/cusolverDn.h"

struct cusolverDnContext {
    cudaStream_t stream = nullptr;
};

namespace gridlens::stand_in {
namespace {

using Complex = std::complex<double>;

/// Diagonalises a Hermitian matrix by Jacobi's method. Each rotation makes one pair of elements zero, and sweeps over
/// all pairs are repeated until none is left. The product of the rotations has the eigenvectors as its columns.
class Diagonaliser {
public:
    /// `matrix` lies column after column.
    Diagonaliser(std::vector<Complex> matrix, std::size_t n) : n_(n), matrix_(std::move(matrix)), vectors_(n * n) {
        for (std::size_t index = 0; index < n; ++index) vectors_[index * n + index] = 1;
        constexpr int most_sweeps = 64;
        for (int sweep = 0; sweep < most_sweeps && !has_converged_; ++sweep) {
            has_converged_ = true;
            for (std::size_t p = 0; p < n; ++p)
                for (std::size_t q = p + 1; q < n; ++q) rotate(p, q);
        }
    }

    [[nodiscard]] bool has_converged() const { return has_converged_; }
    [[nodiscard]] double value(std::size_t index) const { return matrix_[index * n_ + index].real(); }
    [[nodiscard]] Complex vector(std::size_t index, std::size_t row) const { return vectors_[index * n_ + row]; }

private:
    void rotate(std::size_t p, std::size_t q) {
        const Complex pivot = matrix_[q * n_ + p];
        const double size = std::abs(pivot);
        if (size <= 1e-18 * (std::abs(value(p)) + std::abs(value(q)))) return;
        has_converged_ = false;
        const double ratio = (value(q) - value(p)) / (2 * size);
        const double tangent = std::copysign(1 / (std::abs(ratio) + std::hypot(ratio, 1.0)), ratio);
        const double cosine = 1 / std::hypot(tangent, 1.0);
        const Complex sine = tangent * cosine * pivot / size;
        const auto mix = [&](Complex& one, Complex& other, Complex by) {
            std::tie(one, other) = std::pair(cosine * one - std::conj(by) * other, by * one + cosine * other);
        };
        const double shifted_p = value(p) - tangent * size;
        const double shifted_q = value(q) + tangent * size;
        for (std::size_t at = 0; at < n_; ++at) {
            mix(matrix_[p * n_ + at], matrix_[q * n_ + at], sine);
            mix(vectors_[p * n_ + at], vectors_[q * n_ + at], sine);
        }
        for (std::size_t at = 0; at < n_; ++at) mix(matrix_[at * n_ + p], matrix_[at * n_ + q], std::conj(sine));
        matrix_[q * n_ + p] = matrix_[p * n_ + q] = 0;
        matrix_[p * n_ + p] = shifted_p;
        matrix_[q * n_ + q] = shifted_q;
    }

    std::size_t n_;
    std::vector<Complex> matrix_, vectors_;
    bool has_converged_ = false;
};

/// The whole matrix for one triangle of it. Each element of `stored` has `parts` numbers: 2 if it is complex.
std::vector<Complex> hermitian_from(const Numbers& stored, std::size_t n, std::size_t parts,
                                    cublasFillMode_t triangle) {
    std::vector<Complex> matrix(n * n);
    for (std::size_t column = 0; column < n; ++column) {
        for (std::size_t row = 0; row < n; ++row) {
            if (triangle == CUBLAS_FILL_MODE_LOWER ? row < column : row > column) continue;
            const double* element = &stored[(column * n + row) * parts];
            matrix[column * n + row] = {element[0], parts == 2 && row != column ? element[1] : 0};
            matrix[row * n + column] = std::conj(matrix[column * n + row]);
        }
    }
    return matrix;
}

template <class Element, class Real>
cusolverStatus_t find_eigenvalues(const char* function, cusolverDnHandle_t handle, cusolverEigMode_t mode,
                                  cublasFillMode_t triangle, int size, Element* a, int leading_dimension, Real* w,
                                  int* info) {
    if (handle == nullptr) return CUSOLVER_STATUS_NOT_INITIALIZED;
    if (size < 0 || leading_dimension < std::max(size, 1) || triangle > CUBLAS_FILL_MODE_UPPER)
        return CUSOLVER_STATUS_INVALID_VALUE;
    const Word n = size;
    constexpr std::size_t parts = std::is_same_v<Element, Real> ? 1 : 2;
    const std::vector<Operand> operands{
        {"A", a, Operand::Updated, sizeof(Element), n, n, static_cast<Word>(leading_dimension)},
        {"W", w, Operand::Written, sizeof(Real), n},
        {"info", info, Operand::Written, sizeof(int), 1}};
    const cudaError_t status = run_on_host(function, handle->stream, operands, [=](OperandCopies& copies) {
        Numbers stored = to_numbers(copies[0], type_of<Real>);
        const Diagonaliser solved(hermitian_from(stored, n, parts, triangle), n);
        store_numbers({solved.has_converged() ? 0.0 : 1.0}, CUDA_R_32I, copies[2]);
        if (!solved.has_converged()) return;
        std::vector<std::size_t> ascending(n);
        std::iota(ascending.begin(), ascending.end(), 0);
        std::stable_sort(ascending.begin(), ascending.end(),
                         [&](auto one, auto other) { return solved.value(one) < solved.value(other); });
        Numbers values(n);
        for (std::size_t column = 0; column < n; ++column) {
            values[column] = solved.value(ascending[column]);
            for (std::size_t row = 0; row < n && mode == CUSOLVER_EIG_MODE_VECTOR; ++row) {
                const Complex element = solved.vector(ascending[column], row);
                stored[(column * n + row) * parts] = element.real();
                if (parts == 2) stored[(column * n + row) * parts + 1] = element.imag();
            }
        }
        store_numbers(stored, type_of<Real>, copies[0]);
        store_numbers(values, type_of<Real>, copies[1]);
    });
    return status == cudaSuccess ? CUSOLVER_STATUS_SUCCESS : CUSOLVER_STATUS_EXECUTION_FAILED;
}

}  // namespace

extern "C" {

cusolverStatus_t cusolverDnCreate(cusolverDnHandle_t* handle) {
    if (handle == nullptr) return CUSOLVER_STATUS_INVALID_VALUE;
    *handle = new cusolverDnContext;
    return CUSOLVER_STATUS_SUCCESS;
}

cusolverStatus_t cusolverDnDestroy(cusolverDnHandle_t handle) {
    if (handle == nullptr) return CUSOLVER_STATUS_NOT_INITIALIZED;
    delete handle;
    return CUSOLVER_STATUS_SUCCESS;
}

cusolverStatus_t cusolverDnSetStream(cusolverDnHandle_t handle, cudaStream_t stream) {
    if (handle == nullptr) return CUSOLVER_STATUS_NOT_INITIALIZED;
    handle->stream = stream;
    return CUSOLVER_STATUS_SUCCESS;
}

// No workspace is needed, but programs allocate one of the size that they are told.
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types
#define GRIDLENS_EIGENSOLVER(name, Element, Real)                                                                    \
    cusolverStatus_t cusolverDn##name##_bufferSize(cusolverDnHandle_t handle, cusolverEigMode_t, cublasFillMode_t,   \
                                                   int, const Element*, int, const Real*, int* work_elements) {      \
        *work_elements = 1;                                                                                          \
        return handle != nullptr ? CUSOLVER_STATUS_SUCCESS : CUSOLVER_STATUS_NOT_INITIALIZED;                        \
    }                                                                                                                \
    cusolverStatus_t cusolverDn##name(cusolverDnHandle_t handle, cusolverEigMode_t mode, cublasFillMode_t triangle,  \
                                      int n, Element* a, int leading_dimension, Real* w, Element*, int, int* info) { \
        return find_eigenvalues("cusolverDn" #name, handle, mode, triangle, n, a, leading_dimension, w, info);       \
    }
// NOLINTEND(bugprone-macro-parentheses)
GRIDLENS_EIGENSOLVER(Ssyevd, float, float)
GRIDLENS_EIGENSOLVER(Dsyevd, double, double)
GRIDLENS_EIGENSOLVER(Cheevd, cuComplex, float)
GRIDLENS_EIGENSOLVER(Zheevd, cuDoubleComplex, double)
#undef GRIDLENS_EIGENSOLVER

}  // extern "C"

}  // namespace gridlens::stand_in
