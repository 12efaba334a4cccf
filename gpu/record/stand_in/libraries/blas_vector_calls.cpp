#include <cmath>

#include "gpu/record/stand_in/libraries/blas.h"

namespace gridlens::stand_in {
namespace {

template <class Real>
cublasStatus_t axpy(const char* function, cublasHandle_t handle, int n, const Real* alpha, const Real* x, int incx,
                    Real* y, int incy) {
    if (handle == nullptr) return CUBLAS_STATUS_NOT_INITIALIZED;
    const StridedVector from{x, incx};
    const StridedVector to{y, incy};
    std::vector<Operand> operands{from.operand("x", Operand::Read, type_of<Real>, n),
                                  to.operand("y", Operand::Updated, type_of<Real>, n)};
    const Factor factor(*handle, "alpha", alpha, type_of<Real>, operands);
    return as_blas_status(run_on_host(function, handle->stream, operands, [=](OperandCopies& copies) {
        const double times = factor.value(copies);
        const Numbers added = from.load(copies[0], type_of<Real>);
        Numbers sums = to.load(copies[1], type_of<Real>);
        for (std::size_t index = 0; index < sums.size(); ++index) sums[index] += times * added[index];
        to.store(std::move(sums), type_of<Real>, copies[1]);
    }));
}

template <class Real>
cublasStatus_t scale(const char* function, cublasHandle_t handle, int n, const Real* alpha, Real* x, int incx) {
    if (handle == nullptr) return CUBLAS_STATUS_NOT_INITIALIZED;
    const StridedVector vector{x, incx};
    std::vector<Operand> operands{vector.operand("x", Operand::Updated, type_of<Real>, incx > 0 ? n : 0)};
    const Factor factor(*handle, "alpha", alpha, type_of<Real>, operands);
    return as_blas_status(run_on_host(function, handle->stream, operands, [=](OperandCopies& copies) {
        const double times = factor.value(copies);
        Numbers numbers = to_numbers(copies[0], type_of<Real>);
        for (double& number : numbers) number *= times;
        store_numbers(numbers, type_of<Real>, copies[0]);
    }));
}

template <class Real>
cublasStatus_t copy_vector(const char* function, cublasHandle_t handle, int n, const Real* x, int incx, Real* y,
                           int incy) {
    if (handle == nullptr) return CUBLAS_STATUS_NOT_INITIALIZED;
    const StridedVector from{x, incx};
    const StridedVector to{y, incy};
    return as_blas_status(run_on_host(
        function, handle->stream,
        {from.operand("x", Operand::Read, type_of<Real>, n), to.operand("y", Operand::Written, type_of<Real>, n)},
        [=](OperandCopies& copies) { to.store(from.load(copies[0], type_of<Real>), type_of<Real>, copies[1]); }));
}

enum class Reduction { Dot, Norm, AbsoluteSum };

template <class Real>
cublasStatus_t reduce(const char* function, cublasHandle_t handle, int n, const Real* x, int incx, const Real* y,
                      int incy, Reduction reduction, Real* result) {
    if (handle == nullptr) return CUBLAS_STATUS_NOT_INITIALIZED;
    const bool is_on_device = handle->pointer_mode == CUBLAS_POINTER_MODE_DEVICE;
    const StridedVector left{x, incx};
    const StridedVector right{y, incy};
    const int length = reduction == Reduction::Dot || incx > 0 ? n : 0;
    std::vector<Operand> operands{
        left.operand("x", Operand::Read, type_of<Real>, length),
        right.operand(reduction == Reduction::Dot ? "y" : "x", Operand::Read, type_of<Real>, length)};
    if (is_on_device) operands.push_back({"result", result, Operand::Written, sizeof(Real), 1});
    const auto total = std::make_shared<Real>();
    const cudaError_t status = run_on_host(function, handle->stream, operands, [=](OperandCopies& copies) {
        const Numbers one = left.load(copies[0], type_of<Real>);
        const Numbers other = right.load(copies[1], type_of<Real>);
        double sum = 0;
        for (std::size_t index = 0; index < one.size(); ++index)
            sum += reduction == Reduction::AbsoluteSum ? std::abs(one[index]) : one[index] * other[index];
        *total = static_cast<Real>(reduction == Reduction::Norm ? std::sqrt(sum) : sum);
        if (is_on_device) store_numbers({*total}, type_of<Real>, copies[2]);
    });
    if (is_on_device || status != cudaSuccess) return as_blas_status(status);
    // A result that goes to the host makes the call wait for it.
    const cudaError_t waited = cudaStreamSynchronize(handle->stream);
    *result = *total;
    return as_blas_status(waited);
}

}  // namespace

extern "C" {

cublasStatus_t cublasSaxpy_v2(cublasHandle_t handle, int n, const float* alpha, const float* x, int incx, float* y,
                              int incy) {
    return axpy("cublasSaxpy", handle, n, alpha, x, incx, y, incy);
}
cublasStatus_t cublasSscal_v2(cublasHandle_t handle, int n, const float* alpha, float* x, int incx) {
    return scale("cublasSscal", handle, n, alpha, x, incx);
}
cublasStatus_t cublasScopy_v2(cublasHandle_t handle, int n, const float* x, int incx, float* y, int incy) {
    return copy_vector("cublasScopy", handle, n, x, incx, y, incy);
}
cublasStatus_t cublasSdot_v2(cublasHandle_t handle, int n, const float* x, int incx, const float* y, int incy,
                             float* result) {
    return reduce("cublasSdot", handle, n, x, incx, y, incy, Reduction::Dot, result);
}
cublasStatus_t cublasSnrm2_v2(cublasHandle_t handle, int n, const float* x, int incx, float* result) {
    return reduce("cublasSnrm2", handle, n, x, incx, x, incx, Reduction::Norm, result);
}
cublasStatus_t cublasSasum_v2(cublasHandle_t handle, int n, const float* x, int incx, float* result) {
    return reduce("cublasSasum", handle, n, x, incx, x, incx, Reduction::AbsoluteSum, result);
}
cublasStatus_t cublasDaxpy_v2(cublasHandle_t handle, int n, const double* alpha, const double* x, int incx, double* y,
                              int incy) {
    return axpy("cublasDaxpy", handle, n, alpha, x, incx, y, incy);
}
cublasStatus_t cublasDscal_v2(cublasHandle_t handle, int n, const double* alpha, double* x, int incx) {
    return scale("cublasDscal", handle, n, alpha, x, incx);
}
cublasStatus_t cublasDcopy_v2(cublasHandle_t handle, int n, const double* x, int incx, double* y, int incy) {
    return copy_vector("cublasDcopy", handle, n, x, incx, y, incy);
}
cublasStatus_t cublasDdot_v2(cublasHandle_t handle, int n, const double* x, int incx, const double* y, int incy,
                             double* result) {
    return reduce("cublasDdot", handle, n, x, incx, y, incy, Reduction::Dot, result);
}
cublasStatus_t cublasDnrm2_v2(cublasHandle_t handle, int n, const double* x, int incx, double* result) {
    return reduce("cublasDnrm2", handle, n, x, incx, x, incx, Reduction::Norm, result);
}
cublasStatus_t cublasDasum_v2(cublasHandle_t handle, int n, const double* x, int incx, double* result) {
    return reduce("cublasDasum", handle, n, x, incx, x, incx, Reduction::AbsoluteSum, result);
}

}  // extern "C"
}  // namespace gridlens::stand_in
