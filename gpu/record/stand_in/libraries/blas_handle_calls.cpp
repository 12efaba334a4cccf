// The calls of cuBLAS that compute nothing: its handle, its messages and its copies.
#include <optional>

#include "gpu/record/stand_in/libraries/blas.h"

namespace gridlens::stand_in {
namespace {

template <class Use>
cublasStatus_t with_handle(const cublasContext* handle, const Use& use) {
    if (handle == nullptr) return CUBLAS_STATUS_NOT_INITIALIZED;
    use();
    return CUBLAS_STATUS_SUCCESS;
}

/// The name and the text of a status. Programs print these and people search for them, so they are the library's own.
std::pair<const char*, const char*> texts_of(cublasStatus_t status) {
    switch (status) {
    case CUBLAS_STATUS_SUCCESS: return {"CUBLAS_STATUS_SUCCESS", "success"};
    case CUBLAS_STATUS_NOT_INITIALIZED: return {"CUBLAS_STATUS_NOT_INITIALIZED", "the library was not initialized"};
    case CUBLAS_STATUS_INVALID_VALUE:
        return {"CUBLAS_STATUS_INVALID_VALUE", "an unsupported value or parameter was passed to the function"};
    case CUBLAS_STATUS_MAPPING_ERROR: return {"CUBLAS_STATUS_MAPPING_ERROR", "an access to GPU memory space failed"};
    case CUBLAS_STATUS_EXECUTION_FAILED:
        return {"CUBLAS_STATUS_EXECUTION_FAILED", "the function failed to launch on the GPU"};
    default: return {"unrecognized status", "unrecognized status"};
    }
}

cublasStatus_t copy_matrix(int rows, int columns, int element_bytes, const void* from, int from_ld, void* to, int to_ld,
                           cudaMemcpyKind kind, std::optional<cudaStream_t> stream) {
    if (rows < 0 || columns < 0 || element_bytes <= 0 || from_ld <= 0 || to_ld <= 0) return CUBLAS_STATUS_INVALID_VALUE;
    const std::size_t size = element_bytes;
    const bool is_dense = from_ld == rows && to_ld == rows;
    const std::size_t row_bytes = rows * size * (is_dense ? columns : 1);
    const std::size_t count = is_dense ? 1 : columns;
    const cudaError_t status =
        stream ? cudaMemcpy2DAsync(to, to_ld * size, from, from_ld * size, row_bytes, count, kind, *stream)
               : cudaMemcpy2D(to, to_ld * size, from, from_ld * size, row_bytes, count, kind);
    return status == cudaSuccess ? CUBLAS_STATUS_SUCCESS : CUBLAS_STATUS_MAPPING_ERROR;
}

}  // namespace

extern "C" {

cublasStatus_t cublasCreate_v2(cublasHandle_t* handle) {
    if (handle == nullptr) return CUBLAS_STATUS_INVALID_VALUE;
    *handle = new cublasContext;
    return CUBLAS_STATUS_SUCCESS;
}
cublasStatus_t cublasDestroy_v2(cublasHandle_t handle) {
    if (handle == nullptr) return CUBLAS_STATUS_NOT_INITIALIZED;
    delete handle;
    return CUBLAS_STATUS_SUCCESS;
}
cublasStatus_t cublasSetStream_v2(cublasHandle_t handle, cudaStream_t stream) {
    return with_handle(handle, [&] { handle->stream = stream; });
}
cublasStatus_t cublasGetStream_v2(cublasHandle_t handle, cudaStream_t* stream) {
    return with_handle(handle, [&] { *stream = handle->stream; });
}
cublasStatus_t cublasSetPointerMode_v2(cublasHandle_t handle, cublasPointerMode_t pointer_mode) {
    return with_handle(handle, [&] { handle->pointer_mode = pointer_mode; });
}
cublasStatus_t cublasGetPointerMode_v2(cublasHandle_t handle, cublasPointerMode_t* pointer_mode) {
    return with_handle(handle, [&] { *pointer_mode = handle->pointer_mode; });
}
cublasStatus_t cublasSetMathMode(cublasHandle_t handle, cublasMath_t math_mode) {
    return with_handle(handle, [&] { handle->math_mode = math_mode; });
}
cublasStatus_t cublasGetMathMode(cublasHandle_t handle, cublasMath_t* math_mode) {
    return with_handle(handle, [&] { *math_mode = handle->math_mode; });
}
cublasStatus_t cublasSetWorkspace_v2(cublasHandle_t handle, void* /*workspace*/, size_t /*bytes*/) {
    return with_handle(handle, [] {});
}
cublasStatus_t cublasGetVersion_v2(cublasHandle_t handle, int* version) {
    return with_handle(handle, [&] { *version = CUDART_VERSION * 10; });
}
const char* cublasGetStatusName(cublasStatus_t status) { return texts_of(status).first; }
const char* cublasGetStatusString(cublasStatus_t status) { return texts_of(status).second; }
cublasStatus_t cublasSetVector(int n, int element_bytes, const void* from, int from_step, void* to, int to_step) {
    return copy_matrix(1, n, element_bytes, from, from_step, to, to_step, cudaMemcpyHostToDevice, std::nullopt);
}
cublasStatus_t cublasSetMatrix(int rows, int columns, int element_bytes, const void* from, int from_ld, void* to,
                               int to_ld) {
    return copy_matrix(rows, columns, element_bytes, from, from_ld, to, to_ld, cudaMemcpyHostToDevice, std::nullopt);
}
cublasStatus_t cublasSetVectorAsync(int n, int element_bytes, const void* from, int from_step, void* to, int to_step,
                                    cudaStream_t stream) {
    return copy_matrix(1, n, element_bytes, from, from_step, to, to_step, cudaMemcpyHostToDevice, stream);
}
cublasStatus_t cublasSetMatrixAsync(int rows, int columns, int element_bytes, const void* from, int from_ld, void* to,
                                    int to_ld, cudaStream_t stream) {
    return copy_matrix(rows, columns, element_bytes, from, from_ld, to, to_ld, cudaMemcpyHostToDevice, stream);
}
cublasStatus_t cublasGetVector(int n, int element_bytes, const void* from, int from_step, void* to, int to_step) {
    return copy_matrix(1, n, element_bytes, from, from_step, to, to_step, cudaMemcpyDeviceToHost, std::nullopt);
}
cublasStatus_t cublasGetMatrix(int rows, int columns, int element_bytes, const void* from, int from_ld, void* to,
                               int to_ld) {
    return copy_matrix(rows, columns, element_bytes, from, from_ld, to, to_ld, cudaMemcpyDeviceToHost, std::nullopt);
}
cublasStatus_t cublasGetVectorAsync(int n, int element_bytes, const void* from, int from_step, void* to, int to_step,
                                    cudaStream_t stream) {
    return copy_matrix(1, n, element_bytes, from, from_step, to, to_step, cudaMemcpyDeviceToHost, stream);
}
cublasStatus_t cublasGetMatrixAsync(int rows, int columns, int element_bytes, const void* from, int from_ld, void* to,
                                    int to_ld, cudaStream_t stream) {
    return copy_matrix(rows, columns, element_bytes, from, from_ld, to, to_ld, cudaMemcpyDeviceToHost, stream);
}

}  // extern "C"
}  // namespace gridlens::stand_in
