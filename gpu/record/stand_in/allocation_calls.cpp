#include "gpu/record/stand_in/file_calls.h"
#include "gpu/record/stand_in/graph.h"

namespace gridlens::stand_in {
namespace {

using protocol::FreeFunction;
using protocol::MemoryType;

cudaError_t allocate(MemoryType type, void** address, std::size_t bytes) {
    if (address == nullptr) return fail(cudaErrorInvalidValue);
    const auto [status, reply] = send_request(protocol::Malloc{type, bytes});
    *address = pointer_to(reply.address);
    return status;
}

cudaError_t release(FreeFunction function, void* address) {
    if (address != nullptr) await_backlog(whole_device);
    return send_request(protocol::Free{function, address_of(address)}).status;
}

cudaError_t require_managed(const void* address) {
    const auto [status, reply] = send_request(protocol::PointerGetAttributes{address_of(address)});
    return reply.type == MemoryType::Managed ? status : fail(cudaErrorInvalidValue);
}

}  // namespace

extern "C" {

cudaError_t cudaMalloc(void** address, size_t bytes) { return allocate(MemoryType::Device, address, bytes); }
cudaError_t cudaMallocAsync(void** address, size_t bytes, cudaStream_t /*stream*/) {
    return allocate(MemoryType::Device, address, bytes);
}
cudaError_t cudaMallocManaged(void** address, size_t bytes, unsigned /*flags*/) {
    return allocate(MemoryType::Managed, address, bytes);
}
cudaError_t cudaMallocHost(void** address, size_t bytes) { return allocate(MemoryType::Pinned, address, bytes); }
cudaError_t cudaHostAlloc(void** address, size_t bytes, unsigned /*flags*/) {
    return allocate(MemoryType::Pinned, address, bytes);
}

cudaError_t cudaMallocPitch(void** address, size_t* pitch, size_t row_bytes, size_t rows) {
    const auto [status, reply] = send_request(protocol::Malloc{MemoryType::Device, row_bytes, rows, true});
    if (set_output_from(status, address, reply.address) != cudaSuccess) return cudaPeekAtLastError();
    return set_output_from(status, pitch, reply.pitch);
}

cudaError_t cudaMalloc3D(cudaPitchedPtr* pitched, cudaExtent extent) {
    pitched->xsize = extent.width;
    pitched->ysize = extent.height;
    return cudaMallocPitch(&pitched->ptr, &pitched->pitch, extent.width, extent.height * extent.depth);
}

cudaError_t cudaHostRegister(void* address, size_t bytes, unsigned /*flags*/) {
    has_registered_memory = true;
    return send_request(protocol::HostRegister{address_of(address), bytes}).status;
}

cudaError_t cudaFree(void* address) { return release(FreeFunction::CudaFree, address); }
cudaError_t cudaFreeAsync(void* address, cudaStream_t stream) {
    if (is_capturing(handle_of(stream))) gridlens_unsupported("cudaGraphAddMemFreeNode");
    return send_in_order({handle_of(stream)},
                         protocol::Free{FreeFunction::CudaFree, address_of(address), true, handle_of(stream)});
}
cudaError_t cudaFreeHost(void* address) { return release(FreeFunction::CudaFreeHost, address); }
cudaError_t cudaHostUnregister(void* address) { return release(FreeFunction::CudaHostUnregister, address); }

cudaError_t cudaHostGetDevicePointer(void** device_pointer, void* address, unsigned /*flags*/) {
    const auto [status, reply] = send_request(protocol::PointerGetAttributes{address_of(address)});
    const bool is_mapped = reply.type == MemoryType::Pinned || reply.type == MemoryType::Registered;
    return is_mapped ? set_output_from(status, device_pointer, reply.device_address) : fail(cudaErrorInvalidValue);
}

cudaError_t cudaHostGetFlags(unsigned* flags, void* address) {
    void* device_pointer = nullptr;
    return set_output_from(cudaHostGetDevicePointer(&device_pointer, address, 0), flags, cudaHostAllocMapped);
}

cudaError_t cudaPointerGetAttributes(cudaPointerAttributes* attributes, const void* address) {
    const auto [status, reply] = send_request(protocol::PointerGetAttributes{address_of(address)});
    const bool is_on_device = reply.type == MemoryType::Device || reply.type == MemoryType::Variable;
    *attributes = {};
    attributes->type = reply.type == MemoryType::Host      ? cudaMemoryTypeUnregistered
                       : reply.type == MemoryType::Managed ? cudaMemoryTypeManaged
                       : is_on_device                      ? cudaMemoryTypeDevice
                                                           : cudaMemoryTypeHost;
    attributes->device = reply.type == MemoryType::Host ? cudaInvalidDeviceId : 0;
    attributes->hostPointer = is_on_device ? nullptr : const_cast<void*>(address);
    return set_output_from(status, &attributes->devicePointer, reply.device_address);
}

cudaError_t cudaMemGetInfo(size_t* free, size_t* total) {
    const auto [status, reply] = send_request(protocol::MemGetInfo{});
    set_output_from(status, free, reply.free_bytes);
    return set_output_from(status, total, reply.total_bytes);
}

cudaError_t cudaGetSymbolAddress(void** address, const void* symbol) {
    const auto [status, reply] = send_request(protocol::GetSymbol{address_of(symbol)});
    return set_output_from(status, address, reply.address);
}
cudaError_t cudaGetSymbolSize(size_t* bytes, const void* symbol) {
    const auto [status, reply] = send_request(protocol::GetSymbol{address_of(symbol)});
    return set_output_from(status, bytes, reply.bytes);
}

// Managed memory never moves here, so advice on where it should be has nothing to change.
#if CUDART_VERSION >= 13000
cudaError_t cudaMemPrefetchAsync(const void* address, size_t, cudaMemLocation, unsigned, cudaStream_t) {
    return require_managed(address);
}
cudaError_t cudaMemAdvise(const void* address, size_t, cudaMemoryAdvise, cudaMemLocation) {
    return require_managed(address);
}
#else
cudaError_t cudaMemPrefetchAsync(const void* address, size_t, int, cudaStream_t) { return require_managed(address); }
cudaError_t cudaMemAdvise(const void* address, size_t, cudaMemoryAdvise, int) { return require_managed(address); }
#endif
cudaError_t cudaStreamAttachMemAsync(cudaStream_t, void* address, size_t, unsigned) { return require_managed(address); }

}  // extern "C"
}  // namespace gridlens::stand_in
