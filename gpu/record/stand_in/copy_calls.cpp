#include <optional>
#include <vector>

#include "gpu/record/stand_in/backlog.h"
#include "gpu/record/stand_in/link.h"

namespace gridlens::stand_in {
namespace {

using protocol::Extent;
using protocol::Place;

/// Nothing for a copy that blocks.
using Stream = std::optional<cudaStream_t>;

Place place(const void* address, Word pitch, Word slice_pitch = 0) {
    return {word(address), pitch, slice_pitch, room_at(address)};
}

Place place(const cudaPitchedPtr& rows, cudaPos at = {}) {
    const Word slice_pitch = rows.pitch * rows.ysize;
    return place(static_cast<char*>(rows.ptr) + at.z * slice_pitch + at.y * rows.pitch + at.x, rows.pitch, slice_pitch);
}

bool is_pageable(const Place& place) {
    return ask(Call::Locate, place.address).values[0] == word(protocol::Memory::Host);
}

cudaError_t copy(Place to, Place from, Extent extent, cudaMemcpyKind kind, Stream stream) {
    const Queue queue{word(stream.value_or(nullptr))};
    std::shared_ptr<std::vector<char>> staged;
    if (!stream || (is_held_up(queue) && is_pageable(to))) {
        await_backlog(queue);
    } else if (is_held_up(queue) && is_pageable(from) && from.address != 0 &&
               extent.row_bytes * extent.rows * extent.slices != 0) {
        // The program may change a pageable source as soon as this call returns.
        const auto* first = reinterpret_cast<const char*>(from.address);
        const Word bytes = (extent.slices - 1) * from.slice_pitch + (extent.rows - 1) * from.pitch + extent.row_bytes;
        staged =
            std::make_shared<std::vector<char>>(first, first + (from.room != 0 ? std::min(bytes, from.room) : bytes));
        from.address = word(staged->data());
    }
    const Values values{extent.row_bytes, extent.rows, extent.slices, to.address,   to.pitch,
                        to.slice_pitch,   to.room,     from.address,  from.pitch,   from.slice_pitch,
                        from.room,        word(kind),  queue.stream,  word(!stream)};
    return stream ? send_in_order(queue, Call::Copy, values, staged) : send(Call::Copy, values).status;
}

cudaError_t copy(void* to, const void* from, Word bytes, cudaMemcpyKind kind, Stream stream) {
    return copy(place(to, bytes), place(from, bytes), {bytes}, kind, stream);
}

cudaError_t copy(const cudaMemcpy3DParms& volume, Stream stream) {
    if (volume.srcArray != nullptr || volume.dstArray != nullptr) gridlens_lacks("cudaArray");
    return copy(place(volume.dstPtr, volume.dstPos), place(volume.srcPtr, volume.srcPos),
                {volume.extent.width, volume.extent.height, volume.extent.depth}, volume.kind, stream);
}

cudaError_t copy_to_symbol(const void* symbol, const void* from, Word bytes, Word offset, cudaMemcpyKind kind,
                           Stream stream) {
    char* start = nullptr;
    const cudaError_t status = ask(Call::FindVariable, symbol, true).into(&start);
    return status == cudaSuccess ? copy(start + offset, from, bytes, kind, stream) : status;
}

cudaError_t copy_from_symbol(void* to, const void* symbol, Word bytes, Word offset, cudaMemcpyKind kind,
                             Stream stream) {
    char* start = nullptr;
    const cudaError_t status = ask(Call::FindVariable, symbol, true).into(&start);
    return status == cudaSuccess ? copy(to, start + offset, bytes, kind, stream) : status;
}

cudaError_t set(Place to, Extent extent, int value, Stream stream) {
    const Queue queue{word(stream.value_or(nullptr))};
    if (!stream) await_backlog(queue);
    return send_in_order(queue, Call::Set,
                         {extent.row_bytes, extent.rows, extent.slices, to.address, to.pitch, to.slice_pitch, to.room,
                          word(value), queue.stream, word(!stream)});
}

cudaError_t set(const cudaPitchedPtr& to, int value, cudaExtent extent, Stream stream) {
    return set(place(to), {extent.width, extent.height, extent.depth}, value, stream);
}

}  // namespace

extern "C" {

cudaError_t cudaMemcpy(void* to, const void* from, size_t bytes, cudaMemcpyKind kind) {
    return copy(to, from, bytes, kind, {});
}
cudaError_t cudaMemcpyAsync(void* to, const void* from, size_t bytes, cudaMemcpyKind kind, cudaStream_t stream) {
    return copy(to, from, bytes, kind, stream);
}

cudaError_t cudaMemcpy2D(void* to, size_t to_pitch, const void* from, size_t from_pitch, size_t row_bytes, size_t rows,
                         cudaMemcpyKind kind) {
    return copy(place(to, to_pitch), place(from, from_pitch), {row_bytes, rows}, kind, {});
}
cudaError_t cudaMemcpy2DAsync(void* to, size_t to_pitch, const void* from, size_t from_pitch, size_t row_bytes,
                              size_t rows, cudaMemcpyKind kind, cudaStream_t stream) {
    return copy(place(to, to_pitch), place(from, from_pitch), {row_bytes, rows}, kind, stream);
}

cudaError_t cudaMemcpy3D(const cudaMemcpy3DParms* volume) { return copy(*volume, {}); }
cudaError_t cudaMemcpy3DAsync(const cudaMemcpy3DParms* volume, cudaStream_t stream) { return copy(*volume, stream); }

cudaError_t cudaMemcpyToSymbol(const void* symbol, const void* from, size_t bytes, size_t offset, cudaMemcpyKind kind) {
    return copy_to_symbol(symbol, from, bytes, offset, kind, {});
}
cudaError_t cudaMemcpyToSymbolAsync(const void* symbol, const void* from, size_t bytes, size_t offset,
                                    cudaMemcpyKind kind, cudaStream_t stream) {
    return copy_to_symbol(symbol, from, bytes, offset, kind, stream);
}
cudaError_t cudaMemcpyFromSymbol(void* to, const void* symbol, size_t bytes, size_t offset, cudaMemcpyKind kind) {
    return copy_from_symbol(to, symbol, bytes, offset, kind, {});
}
cudaError_t cudaMemcpyFromSymbolAsync(void* to, const void* symbol, size_t bytes, size_t offset, cudaMemcpyKind kind,
                                      cudaStream_t stream) {
    return copy_from_symbol(to, symbol, bytes, offset, kind, stream);
}

cudaError_t cudaMemcpyPeer(void* to, int to_device, const void* from, int from_device, size_t bytes) {
    if (to_device != 0 || from_device != 0) return fail(cudaErrorInvalidDevice);
    return copy(to, from, bytes, cudaMemcpyDeviceToDevice, {});
}

cudaError_t cudaMemset(void* to, int value, size_t bytes) { return set(place(to, bytes), {bytes}, value, {}); }
cudaError_t cudaMemsetAsync(void* to, int value, size_t bytes, cudaStream_t stream) {
    return set(place(to, bytes), {bytes}, value, stream);
}
cudaError_t cudaMemset2D(void* to, size_t pitch, int value, size_t row_bytes, size_t rows) {
    return set(place(to, pitch), {row_bytes, rows}, value, {});
}
cudaError_t cudaMemset2DAsync(void* to, size_t pitch, int value, size_t row_bytes, size_t rows, cudaStream_t stream) {
    return set(place(to, pitch), {row_bytes, rows}, value, stream);
}
cudaError_t cudaMemset3D(cudaPitchedPtr to, int value, cudaExtent extent) { return set(to, value, extent, {}); }
cudaError_t cudaMemset3DAsync(cudaPitchedPtr to, int value, cudaExtent extent, cudaStream_t stream) {
    return set(to, value, extent, stream);
}

}  // extern "C"
}  // namespace gridlens::stand_in
