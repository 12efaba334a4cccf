// CUDA arrays: allocating them, and copying to and from them in one or two dimensions.
#include <memory>
#include <optional>

#include "gpu/record/stand_in/array.h"
#include "gpu/record/stand_in/connection.h"

namespace gridlens::stand_in {
namespace {

/// A rectangle of an array, or of other memory.
struct Rectangle {
    char* start = nullptr;  ///< Null if it does not lie within the array's rows.
    std::size_t pitch = 0;

    Rectangle(const void* memory, std::size_t row_pitch)
        : start(static_cast<char*>(const_cast<void*>(memory))), pitch(row_pitch) {}

    /// gridlens itself reports a rectangle that is wider than a row, or that passes the array's end.
    Rectangle(cudaArray_const_t array, std::size_t byte, std::size_t row, std::size_t row_bytes) {
        if (array == nullptr || (byte != 0 && byte + row_bytes > array->row_bytes())) return;
        start = array->at(byte, row);
        pitch = array->row_bytes();
    }
};

cudaError_t copy_rectangle(Rectangle to, Rectangle from, std::size_t row_bytes, std::size_t rows, cudaMemcpyKind kind,
                           std::optional<cudaStream_t> stream = {}) {
    if (to.start == nullptr || from.start == nullptr) return fail(cudaErrorInvalidValue);
    return stream ? cudaMemcpy2DAsync(to.start, to.pitch, from.start, from.pitch, row_bytes, rows, kind, *stream)
                  : cudaMemcpy2D(to.start, to.pitch, from.start, from.pitch, row_bytes, rows, kind);
}

/// The older copies run on from one row into the next.
Rectangle run_in(cudaArray_const_t array, std::size_t byte, std::size_t row, std::size_t bytes) {
    return {array != nullptr ? array->at(byte, row) : nullptr, bytes};
}

}  // namespace

bool is_texel_format(const cudaChannelFormatDesc& format) {
    const bool has_channels =
        (format.y == 0 || format.y == format.x) && (format.z == 0 || format.z == format.y) && format.w == format.z;
    return has_channels && format.f <= cudaChannelFormatKindFloat &&
           (format.x == 32 || format.x == 16 || (format.x == 8 && format.f != cudaChannelFormatKindFloat));
}

extern "C" {

cudaChannelFormatDesc cudaCreateChannelDesc(int x, int y, int z, int w, cudaChannelFormatKind kind) {
    return {x, y, z, w, kind};
}

cudaError_t cudaMalloc3DArray(cudaArray_t* made, const cudaChannelFormatDesc* format, cudaExtent extent,
                              unsigned flags) {
    if (made == nullptr || format == nullptr || extent.width == 0) return fail(cudaErrorInvalidValue);
    if (format->f > cudaChannelFormatKindNone) gridlens_unsupported("cudaChannelFormatKind");
    if (!is_texel_format(*format)) return fail(cudaErrorInvalidChannelDescriptor);
    auto array = std::make_unique<cudaArray>(cudaArray{nullptr, *format, extent, flags});
    const cudaError_t status = cudaMalloc(&array->texels, array->row_bytes() * array->height() * array->depth());
    return status == cudaSuccess ? set_output(made, array.release()) : status;
}

cudaError_t cudaMallocArray(cudaArray_t* made, const cudaChannelFormatDesc* format, size_t width, size_t height,
                            unsigned flags) {
    return cudaMalloc3DArray(made, format, {width, height, 0}, flags);
}

/// The array's description is kept, so that gridlens can report a later use of it.
cudaError_t cudaFreeArray(cudaArray_t array) { return cudaFree(array != nullptr ? array->texels : nullptr); }

cudaError_t cudaArrayGetInfo(cudaChannelFormatDesc* format, cudaExtent* extent, unsigned* flags, cudaArray_t array) {
    if (array == nullptr) return fail(cudaErrorInvalidResourceHandle);
    if (format != nullptr) *format = array->format;
    if (extent != nullptr) *extent = array->extent;
    if (flags != nullptr) *flags = array->flags;
    return cudaSuccess;
}

cudaError_t cudaGetChannelDesc(cudaChannelFormatDesc* format, cudaArray_const_t array) {
    return array != nullptr ? set_output(format, array->format) : fail(cudaErrorInvalidResourceHandle);
}

cudaError_t cudaMemcpy2DToArray(cudaArray_t to, size_t byte, size_t row, const void* from, size_t pitch,
                                size_t row_bytes, size_t rows, cudaMemcpyKind kind) {
    return copy_rectangle({to, byte, row, row_bytes}, {from, pitch}, row_bytes, rows, kind);
}

cudaError_t cudaMemcpy2DToArrayAsync(cudaArray_t to, size_t byte, size_t row, const void* from, size_t pitch,
                                     size_t row_bytes, size_t rows, cudaMemcpyKind kind, cudaStream_t stream) {
    return copy_rectangle({to, byte, row, row_bytes}, {from, pitch}, row_bytes, rows, kind, stream);
}

cudaError_t cudaMemcpy2DFromArray(void* to, size_t pitch, cudaArray_const_t from, size_t byte, size_t row,
                                  size_t row_bytes, size_t rows, cudaMemcpyKind kind) {
    return copy_rectangle({to, pitch}, {from, byte, row, row_bytes}, row_bytes, rows, kind);
}

cudaError_t cudaMemcpy2DFromArrayAsync(void* to, size_t pitch, cudaArray_const_t from, size_t byte, size_t row,
                                       size_t row_bytes, size_t rows, cudaMemcpyKind kind, cudaStream_t stream) {
    return copy_rectangle({to, pitch}, {from, byte, row, row_bytes}, row_bytes, rows, kind, stream);
}

cudaError_t cudaMemcpy2DArrayToArray(cudaArray_t to, size_t to_byte, size_t to_row, cudaArray_const_t from,
                                     size_t from_byte, size_t from_row, size_t row_bytes, size_t rows,
                                     cudaMemcpyKind kind) {
    return copy_rectangle({to, to_byte, to_row, row_bytes}, {from, from_byte, from_row, row_bytes}, row_bytes, rows,
                          kind);
}

cudaError_t cudaMemcpyToArray(cudaArray_t to, size_t byte, size_t row, const void* from, size_t bytes,
                              cudaMemcpyKind kind) {
    return copy_rectangle(run_in(to, byte, row, bytes), {from, bytes}, bytes, 1, kind);
}

cudaError_t cudaMemcpyToArrayAsync(cudaArray_t to, size_t byte, size_t row, const void* from, size_t bytes,
                                   cudaMemcpyKind kind, cudaStream_t stream) {
    return copy_rectangle(run_in(to, byte, row, bytes), {from, bytes}, bytes, 1, kind, stream);
}

cudaError_t cudaMemcpyFromArray(void* to, cudaArray_const_t from, size_t byte, size_t row, size_t bytes,
                                cudaMemcpyKind kind) {
    return copy_rectangle({to, bytes}, run_in(from, byte, row, bytes), bytes, 1, kind);
}

cudaError_t cudaMemcpyFromArrayAsync(void* to, cudaArray_const_t from, size_t byte, size_t row, size_t bytes,
                                     cudaMemcpyKind kind, cudaStream_t stream) {
    return copy_rectangle({to, bytes}, run_in(from, byte, row, bytes), bytes, 1, kind, stream);
}

cudaError_t cudaMemcpyArrayToArray(cudaArray_t to, size_t to_byte, size_t to_row, cudaArray_const_t from,
                                   size_t from_byte, size_t from_row, size_t bytes, cudaMemcpyKind kind) {
    return copy_rectangle(run_in(to, to_byte, to_row, bytes), run_in(from, from_byte, from_row, bytes), bytes, 1, kind);
}

}  // extern "C"

}  // namespace gridlens::stand_in
