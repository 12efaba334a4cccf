#include "gpu/device/interop.h"

#include <cudaGL.h>

#include <algorithm>
#include <array>

#include "gpu/device/card.h"
#include "gpu/model/error.h"

namespace gridlens::device {

InteropBuffer::InteropBuffer(std::shared_ptr<Card> card, unsigned gl_buffer) : card_(std::move(card)) {
    card_->bind();
    std::array<CUdevice, 8> devices{};
    unsigned count = 0;
    // Under another vendor's OpenGL this gives "unknown error", not "no device". Neither harms the context.
    CUresult result = CUDA_FUNCTION(cuGLGetDevices)(&count, devices.data(), devices.size(), CU_GL_DEVICE_LIST_ALL);
    if (result == CUDA_SUCCESS && std::count(devices.begin(), devices.begin() + count, card_->device()) == 0)
        result = CUDA_ERROR_NO_DEVICE;
    if (result == CUDA_SUCCESS)
        result =
            CUDA_FUNCTION(cuGraphicsGLRegisterBuffer)(&resource_, gl_buffer, CU_GRAPHICS_REGISTER_FLAGS_WRITE_DISCARD);
    if (result != CUDA_SUCCESS) throw Error(ErrorKind::NoInterop, {error_name(result)});
}

// NOLINTNEXTLINE(bugprone-exception-escape): only a missing driver throws, and then there is no card
InteropBuffer::~InteropBuffer() {
    if (card_->try_bind()) CUDA_FUNCTION(cuGraphicsUnregisterResource)(resource_);
}

bool InteropBuffer::fill(const Storage& from, std::size_t offset, std::size_t bytes) {
    const std::unique_lock cores(card_->cores(), std::chrono::milliseconds(50));
    if (!cores) return false;
    card_->bind();
    CUstream stream = card_->side_stream();
    CUDA_CHECKED(cuGraphicsMapResources, 1, &resource_, stream);
    CUdeviceptr target = 0;
    std::size_t room = 0;
    CUresult copied = CUDA_FUNCTION(cuGraphicsResourceGetMappedPointer)(&target, &room, resource_);
    if (copied == CUDA_SUCCESS)
        copied = CUDA_FUNCTION(cuMemcpyDtoDAsync)(target, device_pointer(from) + offset, std::min(bytes, room), stream);
    CUDA_CHECKED(cuGraphicsUnmapResources, 1, &resource_, stream);
    check(copied, "cuMemcpyDtoDAsync");
    // Once this returns, `from` may be given to another launch.
    CUDA_CHECKED(cuStreamSynchronize, stream);
    return true;
}

}  // namespace gridlens::device
