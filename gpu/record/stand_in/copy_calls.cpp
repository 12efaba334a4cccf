#include <optional>
#include <vector>

#include "gpu/record/stand_in/array.h"
#include "gpu/record/stand_in/graph.h"
#include "gpu/record/stand_in/heap.h"

namespace gridlens::stand_in {
namespace {

using protocol::CopyExtent;
using protocol::PitchedPointer;

/// The stream of an `Async` call, and nothing for the plain form.
using AsyncStream = std::optional<cudaStream_t>;

PitchedPointer pitched(const void* address, Word pitch, Word slice_pitch = 0) {
    return {address_of(address), pitch, slice_pitch, heap_bytes_left(address)};
}

PitchedPointer pitched(const cudaPitchedPtr& rows, cudaPos at = {}) {
    const Word slice_pitch = rows.pitch * rows.ysize;
    return pitched(static_cast<char*>(rows.ptr) + at.z * slice_pitch + at.y * rows.pitch + at.x, rows.pitch,
                   slice_pitch);
}

/// With an array on either side, the copy's width counts that array's texels. A position counts texels in an array, and
/// bytes elsewhere.
protocol::Memcpy request_for(const cudaMemcpy3DParms& volume) {
    const auto side = [](const cudaArray* array, const cudaPitchedPtr& memory, cudaPos at) {
        if (array == nullptr) return pitched(memory, at);
        return pitched({array->texels, array->row_bytes(), array->row_bytes(), array->height()},
                       {at.x * array->texel_bytes(), at.y, at.z});
    };
    const cudaArray* array = volume.dstArray != nullptr ? volume.dstArray : volume.srcArray;
    return {{volume.extent.width * (array != nullptr ? array->texel_bytes() : 1), volume.extent.height,
             volume.extent.depth},
            side(volume.dstArray, volume.dstPtr, volume.dstPos),
            side(volume.srcArray, volume.srcPtr, volume.srcPos),
            static_cast<std::uint32_t>(volume.kind),
            {},
            true};
}

bool is_pageable(const PitchedPointer& pointer) {
    return send_request(protocol::PointerGetAttributes{pointer.address}).reply.type == protocol::MemoryType::Host;
}

cudaError_t copy(PitchedPointer to, PitchedPointer from, CopyExtent extent, cudaMemcpyKind kind, AsyncStream stream) {
    const OrderingScope scope{handle_of(stream.value_or(nullptr))};
    protocol::Memcpy request{extent, to, from, static_cast<std::uint32_t>(kind), scope.stream, stream.has_value()};
    if (is_capturing(scope.stream)) return capture_or_queue(scope.stream, as_work(request, capture_call_stack()));
    std::shared_ptr<std::vector<char>> staged;
    if (!stream || (is_held_up(scope) && is_pageable(to))) {
        await_backlog(scope);
    } else if (is_held_up(scope) && is_pageable(from) && from.address != 0 &&
               extent.row_bytes * extent.rows * extent.slices != 0) {
        // The program may change a pageable source as soon as this call returns, so the backlog gets a copy.
        const auto* first = reinterpret_cast<const char*>(from.address);
        const Word bytes = (extent.slices - 1) * from.slice_pitch + (extent.rows - 1) * from.pitch + extent.row_bytes;
        staged = std::make_shared<std::vector<char>>(
            first, first + (from.heap_bytes_left != 0 ? std::min(bytes, from.heap_bytes_left) : bytes));
        request.from.address = address_of(staged->data());
    }
    return stream ? send_in_order(scope, request, staged) : send_request(request).status;
}

cudaError_t copy(void* to, const void* from, Word bytes, cudaMemcpyKind kind, AsyncStream stream) {
    return copy(pitched(to, bytes), pitched(from, bytes), {bytes}, kind, stream);
}

cudaError_t copy(const cudaMemcpy3DParms& volume, AsyncStream stream) {
    const protocol::Memcpy request = request_for(volume);
    return copy(request.to, request.from, request.extent, volume.kind, stream);
}

cudaError_t copy_to_symbol(const void* symbol, const void* from, Word bytes, Word offset, cudaMemcpyKind kind,
                           AsyncStream stream) {
    const auto [status, variable] = send_request(protocol::GetSymbol{address_of(symbol), true});
    return status == cudaSuccess ? copy(pointer_to(variable.address + offset), from, bytes, kind, stream) : status;
}

cudaError_t copy_from_symbol(void* to, const void* symbol, Word bytes, Word offset, cudaMemcpyKind kind,
                             AsyncStream stream) {
    const auto [status, variable] = send_request(protocol::GetSymbol{address_of(symbol), true});
    return status == cudaSuccess ? copy(to, pointer_to(variable.address + offset), bytes, kind, stream) : status;
}

cudaError_t set(PitchedPointer to, CopyExtent extent, int value, AsyncStream stream) {
    const OrderingScope scope{handle_of(stream.value_or(nullptr))};
    if (!stream) await_backlog(scope);
    return capture_or_queue(scope.stream,
                            as_work(protocol::Memset{extent, to, value, {}, stream.has_value()}, capture_call_stack()));
}

cudaError_t set(const cudaPitchedPtr& to, int value, cudaExtent extent, AsyncStream stream) {
    return set(pitched(to), {extent.width, extent.height, extent.depth}, value, stream);
}

}  // namespace

Work copy_work(const cudaMemcpy3DParms& volume) { return as_work(request_for(volume), capture_call_stack()); }

Work memset_work(const cudaMemsetParams& fill) {
    const CopyExtent extent{fill.width * fill.elementSize, fill.height};
    const PitchedPointer to = pitched(fill.dst, fill.pitch);
    if (fill.elementSize == 1 || fill.value == 0)
        return as_work(protocol::Memset{extent, to, static_cast<std::int32_t>(fill.value), {}, true},
                       capture_call_stack());
    // Unlike `cudaMemset`, a node can repeat a wider value. That is done as a copy.
    const auto values = std::make_shared<std::vector<char>>(extent.row_bytes * extent.rows);
    for (std::size_t at = 0; at < values->size(); at += fill.elementSize)
        std::memcpy(&(*values)[at], &fill.value, fill.elementSize);
    return as_work(
        protocol::Memcpy{extent, to, pitched(values->data(), extent.row_bytes), cudaMemcpyHostToDevice, {}, true},
        capture_call_stack(), values);
}

extern "C" {

cudaError_t cudaMemcpy(void* to, const void* from, size_t bytes, cudaMemcpyKind kind) {
    return copy(to, from, bytes, kind, {});
}
cudaError_t cudaMemcpyAsync(void* to, const void* from, size_t bytes, cudaMemcpyKind kind, cudaStream_t stream) {
    return copy(to, from, bytes, kind, stream);
}

cudaError_t cudaMemcpy2D(void* to, size_t to_pitch, const void* from, size_t from_pitch, size_t row_bytes, size_t rows,
                         cudaMemcpyKind kind) {
    return copy(pitched(to, to_pitch), pitched(from, from_pitch), {row_bytes, rows}, kind, {});
}
cudaError_t cudaMemcpy2DAsync(void* to, size_t to_pitch, const void* from, size_t from_pitch, size_t row_bytes,
                              size_t rows, cudaMemcpyKind kind, cudaStream_t stream) {
    return copy(pitched(to, to_pitch), pitched(from, from_pitch), {row_bytes, rows}, kind, stream);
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

cudaError_t cudaMemcpyPeerAsync(void* to, int to_device, const void* from, int from_device, size_t bytes,
                                cudaStream_t stream) {
    if (to_device != 0 || from_device != 0) return fail(cudaErrorInvalidDevice);
    return copy(to, from, bytes, cudaMemcpyDeviceToDevice, stream);
}

cudaError_t cudaMemset(void* to, int value, size_t bytes) { return set(pitched(to, bytes), {bytes}, value, {}); }
cudaError_t cudaMemsetAsync(void* to, int value, size_t bytes, cudaStream_t stream) {
    return set(pitched(to, bytes), {bytes}, value, stream);
}
cudaError_t cudaMemset2D(void* to, size_t pitch, int value, size_t row_bytes, size_t rows) {
    return set(pitched(to, pitch), {row_bytes, rows}, value, {});
}
cudaError_t cudaMemset2DAsync(void* to, size_t pitch, int value, size_t row_bytes, size_t rows, cudaStream_t stream) {
    return set(pitched(to, pitch), {row_bytes, rows}, value, stream);
}
cudaError_t cudaMemset3D(cudaPitchedPtr to, int value, cudaExtent extent) { return set(to, value, extent, {}); }
cudaError_t cudaMemset3DAsync(cudaPitchedPtr to, int value, cudaExtent extent, cudaStream_t stream) {
    return set(to, value, extent, stream);
}

}  // extern "C"
}  // namespace gridlens::stand_in
