#include "gpu/record/device_server.h"

#include <driver_types.h>

#include <algorithm>

namespace gridlens::record {

Response<protocol::DeviceGetAttribute> handle(RuntimeState& runtime, const protocol::DeviceGetAttribute& request) {
    const std::optional<int> value = runtime.device.attribute(request.attribute);
    if (!value) return {cudaErrorInvalidValue};
    return {cudaSuccess, {*value}};
}

Response<protocol::DeviceGetName> handle(RuntimeState& runtime, const protocol::DeviceGetName& request) {
    const std::string& name = runtime.device.info().name;
    const auto part = std::span(name).first(std::min<Word>(name.size(), request.buffer_bytes - 1));
    return {runtime.program.write_bytes(request.buffer, std::as_bytes(part)) ? cudaSuccess : cudaErrorInvalidValue};
}

Response<protocol::MemGetInfo> handle(RuntimeState& runtime, const protocol::MemGetInfo& /*request*/) {
    const Word total = runtime.device.info().memory_bytes;
    return {cudaSuccess, {.free_bytes = total - std::min(total, runtime.memory.used_bytes()), .total_bytes = total}};
}

Response<protocol::SetHeapLimit> handle(RuntimeState& runtime, const protocol::SetHeapLimit& request) {
    // CUDA fixes the size at the first launch that uses the heap.
    if (runtime.heap && request.bytes != runtime.heap_limit) return {cudaErrorInvalidValue};
    runtime.heap_limit = request.bytes;
    return {};
}

Response<protocol::CreateTexture> handle(RuntimeState& runtime, const protocol::CreateTexture& request) {
    const Allocation* allocation = runtime.memory.find(request.texels);
    if (allocation == nullptr || request.description.width == 0) return {cudaErrorInvalidValue};
    const Address texels = allocation->address + offset_in(*allocation, request.texels);
    if (texels % rules::max_textures != 0) return {cudaErrorInvalidValue};
    return {cudaSuccess, {runtime.textures.create(texels, request.description)}};
}

Response<protocol::DestroyTexture> handle(RuntimeState& runtime, const protocol::DestroyTexture& request) {
    return {request.handle == 0 || runtime.textures.destroy(request.handle) ? cudaSuccess : cudaErrorInvalidValue};
}

}  // namespace gridlens::record
