#pragma once

#include <optional>

#include "gpu/record/stand_in/libraries/cublas_v2.h"
#include "gpu/record/stand_in/libraries/library_call.h"

struct cublasContext {
    cudaStream_t stream = nullptr;
    cublasPointerMode_t pointer_mode = CUBLAS_POINTER_MODE_HOST;
    cublasMath_t math_mode = CUBLAS_DEFAULT_MATH;
};

// What the cuBLAS calls share. They compute in `double`, and round once at the end.
namespace gridlens::stand_in {

using Numbers = std::vector<double>;

/// Stops the program if gridlens does not know the type.
Word bytes_of(cudaDataType type);
Numbers to_numbers(const std::vector<char>& elements, cudaDataType type);
/// `elements` already has the right size.
void store_numbers(const Numbers& numbers, cudaDataType type, std::vector<char>& elements);

template <class Real>
constexpr cudaDataType type_of = sizeof(Real) == sizeof(float) ? CUDA_R_32F : CUDA_R_64F;

/// A scalar such as `alpha`, which lies on the host or on the device, by the handle's pointer mode.
class Factor {
public:
    /// One on the device is added to `operands`.
    Factor(const cublasContext& handle, const char* name, const void* address, cudaDataType type,
           std::vector<Operand>& operands);

    [[nodiscard]] double value(const OperandCopies& copies) const;
    /// The value of one on the device is not known in advance.
    [[nodiscard]] bool is_surely_zero() const { return on_host_ == 0.0; }

private:
    cudaDataType type_;
    std::optional<double> on_host_;
    std::size_t operand_;
};

/// Every `step`-th element. With a negative step, the vector runs from the far end back to `address`.
struct StridedVector {
    const void* address;
    int step;

    [[nodiscard]] Operand operand(const char* name, Operand::Use use, cudaDataType type, int length) const;
    [[nodiscard]] Numbers load(const std::vector<char>& elements, cudaDataType type) const;
    void store(Numbers numbers, cudaDataType type, std::vector<char>& elements) const;
};

inline cublasStatus_t as_blas_status(cudaError_t status) {
    return status == cudaSuccess ? CUBLAS_STATUS_SUCCESS : CUBLAS_STATUS_EXECUTION_FAILED;
}

}  // namespace gridlens::stand_in
