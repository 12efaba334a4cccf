// Interop with OpenGL's buffers. Mapping one copies it into new device memory, and unmapping copies it back.

#include <map>
#include <vector>

#include "gpu/record/stand_in/connection.h"
#include "gpu/record/stand_in/system.h"

struct cudaGraphicsResource {
    unsigned buffer = 0;
    void* mapped = nullptr;
    std::size_t bytes = 0;
};

namespace gridlens::stand_in {
namespace {

/// The program has loaded OpenGL, and the stand-in needs neither its headers nor its library.
template <class... Arguments>
void call_opengl(const char* name, Arguments... arguments) {
    const AnyFunction function = find_opengl_function(name);
    if (function == nullptr) gridlens_unsupported(name);
    reinterpret_cast<void (*)(Arguments...)>(function)(arguments...);
}

/// Binds a buffer to a target that drawing does not use, for as long as this object lives.
class BoundBuffer {
public:
    explicit BoundBuffer(unsigned buffer) {
        call_opengl("glGetIntegerv", copy_read_buffer, &earlier_);
        call_opengl("glBindBuffer", copy_read_buffer, buffer);
    }
    ~BoundBuffer() { call_opengl("glBindBuffer", copy_read_buffer, earlier_); }
    BoundBuffer(const BoundBuffer&) = delete;
    BoundBuffer& operator=(const BoundBuffer&) = delete;

    static std::vector<char> read() {
        int bytes = 0;
        call_opengl("glGetBufferParameteriv", copy_read_buffer, buffer_size, &bytes);
        std::vector<char> contents(bytes);
        call_opengl("glGetBufferSubData", copy_read_buffer, std::ptrdiff_t{0}, contents.size(), contents.data());
        return contents;
    }
    static void write(const std::vector<char>& contents) {
        call_opengl("glBufferSubData", copy_read_buffer, std::ptrdiff_t{0}, contents.size(), contents.data());
    }

private:
    static constexpr unsigned copy_read_buffer = 0x8F36, buffer_size = 0x8764;
    int earlier_ = 0;
};

cudaError_t map_buffer(cudaGraphicsResource* resource, cudaStream_t stream) {
    if (resource == nullptr) return fail(cudaErrorInvalidResourceHandle);
    if (resource->mapped != nullptr) return fail(cudaErrorAlreadyMapped);
    const BoundBuffer bound(resource->buffer);
    const std::vector<char> contents = BoundBuffer::read();
    resource->bytes = contents.size();
    const cudaError_t status = cudaMalloc(&resource->mapped, resource->bytes);
    return status != cudaSuccess
               ? status
               : cudaMemcpyAsync(resource->mapped, contents.data(), resource->bytes, cudaMemcpyHostToDevice, stream);
}

cudaError_t unmap_buffer(cudaGraphicsResource* resource, cudaStream_t stream) {
    if (resource == nullptr) return fail(cudaErrorInvalidResourceHandle);
    if (resource->mapped == nullptr) return fail(cudaErrorNotMapped);
    std::vector<char> contents(resource->bytes);
    const cudaError_t status =
        cudaMemcpyAsync(contents.data(), resource->mapped, contents.size(), cudaMemcpyDeviceToHost, stream);
    const BoundBuffer bound(resource->buffer);
    BoundBuffer::write(contents);
    return status != cudaSuccess ? status : cudaFreeAsync(std::exchange(resource->mapped, nullptr), stream);
}

template <class Use>
cudaError_t for_each_resource(int count, cudaGraphicsResource_t* resources, cudaStream_t stream, Use use) {
    cudaError_t status = cudaSuccess;
    for (int index = 0; index < count && status == cudaSuccess; ++index) status = use(resources[index], stream);
    return status;
}

/// The older calls name a buffer by OpenGL's own number.
cudaGraphicsResource* resource_of(unsigned buffer) {
    static auto* all = new std::map<unsigned, cudaGraphicsResource>;
    return &all->try_emplace(buffer, cudaGraphicsResource{buffer}).first->second;
}

}  // namespace

extern "C" {

cudaError_t cudaGLSetGLDevice(int device) { return cudaSetDevice(device); }

cudaError_t cudaGraphicsGLRegisterBuffer(cudaGraphicsResource** resource, unsigned buffer, unsigned /*flags*/) {
    return set_output(resource, new cudaGraphicsResource{buffer});
}
cudaError_t cudaGraphicsUnregisterResource(cudaGraphicsResource_t resource) {
    if (resource == nullptr) return fail(cudaErrorInvalidResourceHandle);
    const cudaError_t status = cudaFree(resource->mapped);
    delete resource;
    return status;
}
cudaError_t cudaGraphicsResourceSetMapFlags(cudaGraphicsResource_t /*resource*/, unsigned /*flags*/) {
    return succeed_unless_faulted();
}
cudaError_t cudaGraphicsMapResources(int count, cudaGraphicsResource_t* resources, cudaStream_t stream) {
    return for_each_resource(count, resources, stream, map_buffer);
}
cudaError_t cudaGraphicsUnmapResources(int count, cudaGraphicsResource_t* resources, cudaStream_t stream) {
    return for_each_resource(count, resources, stream, unmap_buffer);
}
cudaError_t cudaGraphicsResourceGetMappedPointer(void** address, size_t* bytes, cudaGraphicsResource_t resource) {
    if (resource == nullptr || resource->mapped == nullptr) return fail(cudaErrorNotMapped);
    if (bytes != nullptr) *bytes = resource->bytes;
    return set_output(address, resource->mapped);
}

cudaError_t cudaGLRegisterBufferObject(unsigned /*buffer*/) { return succeed_unless_faulted(); }
cudaError_t cudaGLUnregisterBufferObject(unsigned /*buffer*/) { return succeed_unless_faulted(); }
cudaError_t cudaGLMapBufferObject(void** address, unsigned buffer) {
    const cudaError_t status = map_buffer(resource_of(buffer), nullptr);
    return status != cudaSuccess ? status : set_output(address, resource_of(buffer)->mapped);
}
cudaError_t cudaGLUnmapBufferObject(unsigned buffer) { return unmap_buffer(resource_of(buffer), nullptr); }

}  // extern "C"
}  // namespace gridlens::stand_in
