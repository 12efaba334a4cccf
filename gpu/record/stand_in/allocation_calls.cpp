#include "gpu/record/stand_in/link.h"

#include "gpu/record/stand_in/backlog.h"

namespace gridlens::stand_in {
namespace {

using protocol::Memory;
using protocol::Release;

cudaError_t allocate(Memory memory, void** address, std::size_t bytes) {
    if (address == nullptr) return fail(cudaErrorInvalidValue);
    const Answer answer = ask(Call::Allocate, memory, bytes, 1, false);
    *address = reinterpret_cast<void*>(answer.values[0]);
    return answer.status;
}

cudaError_t release(Release kind, void* address) {
    if (address != nullptr) await_backlog(whole_device);
    return ask(Call::Free, kind, address).status;
}

cudaError_t require_managed(const void* address) {
    const Answer found = ask(Call::Locate, address);
    return found.values[0] == word(Memory::Managed) ? found.status : fail(cudaErrorInvalidValue);
}

}  // namespace

extern "C" {

cudaError_t cudaMalloc(void** address, size_t bytes) { return allocate(Memory::Device, address, bytes); }
cudaError_t cudaMallocAsync(void** address, size_t bytes, cudaStream_t /*stream*/) {
    return allocate(Memory::Device, address, bytes);
}
cudaError_t cudaMallocManaged(void** address, size_t bytes, unsigned /*flags*/) {
    return allocate(Memory::Managed, address, bytes);
}
cudaError_t cudaMallocHost(void** address, size_t bytes) { return allocate(Memory::Pinned, address, bytes); }
cudaError_t cudaHostAlloc(void** address, size_t bytes, unsigned /*flags*/) {
    return allocate(Memory::Pinned, address, bytes);
}

cudaError_t cudaMallocPitch(void** address, size_t* pitch, size_t row_bytes, size_t rows) {
    const Answer answer = ask(Call::Allocate, Memory::Device, row_bytes, rows, true);
    return answer.into(address) == cudaSuccess ? answer.into(pitch, 1) : last_error(false);
}

cudaError_t cudaMalloc3D(cudaPitchedPtr* pitched, cudaExtent extent) {
    pitched->xsize = extent.width;
    pitched->ysize = extent.height;
    return cudaMallocPitch(&pitched->ptr, &pitched->pitch, extent.width, extent.height * extent.depth);
}

cudaError_t cudaHostRegister(void* address, size_t bytes, unsigned /*flags*/) {
    has_registered_memory = true;
    return ask(Call::Register, address, bytes).status;
}

cudaError_t cudaFree(void* address) { return release(Release::Device, address); }
cudaError_t cudaFreeAsync(void* address, cudaStream_t stream) {
    return send_in_order({word(stream)}, Call::Free, {word(Release::Device), word(address), word(true), word(stream)});
}
cudaError_t cudaFreeHost(void* address) { return release(Release::Pinned, address); }
cudaError_t cudaHostUnregister(void* address) { return release(Release::Registered, address); }

cudaError_t cudaHostGetDevicePointer(void** for_kernels, void* address, unsigned /*flags*/) {
    const Answer found = ask(Call::Locate, address);
    const bool is_mapped = found.values[0] == word(Memory::Pinned) || found.values[0] == word(Memory::Registered);
    return is_mapped ? found.into(for_kernels, 1) : fail(cudaErrorInvalidValue);
}

cudaError_t cudaPointerGetAttributes(cudaPointerAttributes* attributes, const void* address) {
    const Answer found = ask(Call::Locate, address);
    const auto memory = static_cast<Memory>(found.values[0]);
    const bool is_on_device = memory == Memory::Device || memory == Memory::Variable;
    *attributes = {};
    attributes->type = memory == Memory::Host      ? cudaMemoryTypeUnregistered
                       : memory == Memory::Managed ? cudaMemoryTypeManaged
                       : is_on_device              ? cudaMemoryTypeDevice
                                                   : cudaMemoryTypeHost;
    attributes->device = memory == Memory::Host ? cudaInvalidDeviceId : 0;
    attributes->hostPointer = is_on_device ? nullptr : const_cast<void*>(address);
    return found.into(&attributes->devicePointer, 1);
}

cudaError_t cudaMemGetInfo(size_t* free, size_t* total) {
    const Answer answer = ask(Call::MemoryInfo);
    answer.into(free);
    return answer.into(total, 1);
}

cudaError_t cudaGetSymbolAddress(void** address, const void* symbol) {
    return ask(Call::FindVariable, symbol, false).into(address);
}
cudaError_t cudaGetSymbolSize(size_t* bytes, const void* symbol) {
    return ask(Call::FindVariable, symbol, false).into(bytes, 1);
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
