// Texture and surface objects.
#include <map>
#include <mutex>

#include "gpu/record/stand_in/array.h"
#include "gpu/record/stand_in/backlog.h"
#include "gpu/record/stand_in/connection.h"

namespace gridlens::stand_in {
namespace {

/// What each object was made from, which the program can ask for.
struct MadeObjects {
    std::mutex mutex;
    std::map<Word, std::pair<cudaResourceDesc, cudaTextureDesc>> by_handle;
};

MadeObjects& made_objects() {
    // It is never destroyed, because a destructor of the program's may destroy a texture.
    static auto* const all = new MadeObjects;
    return *all;
}

/// The resource as if it were an array, and its pitch. The array has no texels if the resource is not valid.
std::pair<cudaArray, std::size_t> texels_of(const cudaResourceDesc& resource) {
    if (resource.resType == cudaResourceTypeMipmappedArray) gridlens_unsupported("cudaResourceTypeMipmappedArray");
    if (const cudaArray* array = resource.res.array.array; resource.resType == cudaResourceTypeArray)
        return array != nullptr ? std::pair(*array, array->row_bytes()) : std::pair<cudaArray, std::size_t>();
    if (const auto& plane = resource.res.pitch2D; resource.resType == cudaResourceTypePitch2D)
        return {{plane.devPtr, plane.desc, {plane.width, plane.height, 0}}, plane.pitchInBytes};
    cudaArray line{resource.res.linear.devPtr, resource.res.linear.desc};
    line.extent.width = resource.res.linear.sizeInBytes / std::max<std::size_t>(line.texel_bytes(), 1);
    return {line, 0};
}

cudaError_t create_object(unsigned long long* handle, const cudaResourceDesc& resource,
                          const cudaTextureDesc& settings) {
    constexpr std::size_t pitch_alignment = 32;
    const auto [array, pitch] = texels_of(resource);
    if (array.texels == nullptr) return fail(cudaErrorInvalidValue);
    if (!is_texel_format(array.format)) return fail(cudaErrorInvalidChannelDescriptor);
    if (resource.resType == cudaResourceTypePitch2D && (pitch % pitch_alignment != 0 || pitch < array.row_bytes()))
        return fail(cudaErrorInvalidValue);
    const bool holds_floats = array.format.f == cudaChannelFormatKindFloat;
    const bool reads_as_fraction = settings.readMode == cudaReadModeNormalizedFloat && !holds_floats;
    const bool filters = settings.filterMode == cudaFilterModeLinear && resource.resType != cudaResourceTypeLinear;
    if (reads_as_fraction && array.format.x == 32) return fail(cudaErrorInvalidNormSetting);
    if (filters && !holds_floats && !reads_as_fraction) return fail(cudaErrorInvalidFilterSetting);

    protocol::CreateTexture request{address_of(array.texels)};
    rules::TextureDescription& description = request.description;
    description.width = static_cast<std::uint32_t>(array.extent.width);
    description.height = static_cast<std::uint32_t>(array.height());
    description.depth = static_cast<std::uint32_t>(array.depth());
    description.pitch = static_cast<std::uint32_t>(pitch);
    description.channel_bytes = array.format.x / 8;
    description.channels = static_cast<std::uint32_t>(array.texel_bytes() / description.channel_bytes);
    description.kind = static_cast<rules::ChannelKind>(array.format.f);
    for (int axis = 0; axis < 3; ++axis)
        description.address_modes[axis] = static_cast<rules::AddressMode>(settings.addressMode[axis]);
    description.filters_linearly = filters ? 1 : 0;
    description.has_normalised_coordinates = settings.normalizedCoords != 0 ? 1 : 0;
    description.reads_as_fraction = reads_as_fraction ? 1 : 0;
    std::copy_n(settings.borderColor, 4, description.border);
    const auto [status, reply] = send_request(request);
    const std::lock_guard lock(made_objects().mutex);
    if (status == cudaSuccess) made_objects().by_handle[reply.handle] = {resource, settings};
    return set_output_from(status, handle, reply.handle);
}

template <class Part>
cudaError_t recall(Part* part, Word handle) {
    const std::lock_guard lock(made_objects().mutex);
    const auto found = made_objects().by_handle.find(handle);
    return found != made_objects().by_handle.end() ? set_output(part, std::get<Part>(found->second))
                                                   : fail(cudaErrorInvalidValue);
}

}  // namespace

extern "C" {

cudaError_t cudaCreateTextureObject(cudaTextureObject_t* texture, const cudaResourceDesc* resource,
                                    const cudaTextureDesc* settings, const cudaResourceViewDesc* view) {
    if (resource == nullptr || settings == nullptr) return fail(cudaErrorInvalidValue);
    if (view != nullptr) gridlens_unsupported("cudaResourceViewDesc");
    if (settings->sRGB != 0) gridlens_unsupported("cudaTextureDesc::sRGB");
    if (settings->seamlessCubemap != 0) gridlens_unsupported("cudaTextureDesc::seamlessCubemap");
    return create_object(texture, *resource, *settings);
}

cudaError_t cudaCreateSurfaceObject(cudaSurfaceObject_t* surface, const cudaResourceDesc* resource) {
    if (resource == nullptr || resource->resType != cudaResourceTypeArray) return fail(cudaErrorInvalidValue);
    return create_object(surface, *resource, {});
}

cudaError_t cudaDestroyTextureObject(cudaTextureObject_t texture) {
    await_backlog(whole_device);
    return send_request(protocol::DestroyTexture{texture}).status;
}

cudaError_t cudaDestroySurfaceObject(cudaSurfaceObject_t surface) { return cudaDestroyTextureObject(surface); }

cudaError_t cudaGetTextureObjectResourceDesc(cudaResourceDesc* resource, cudaTextureObject_t texture) {
    return recall(resource, texture);
}

cudaError_t cudaGetTextureObjectTextureDesc(cudaTextureDesc* settings, cudaTextureObject_t texture) {
    return recall(settings, texture);
}

cudaError_t cudaGetSurfaceObjectResourceDesc(cudaResourceDesc* resource, cudaSurfaceObject_t surface) {
    return recall(resource, surface);
}

cudaError_t cudaDeviceGetTexture1DLinearMaxWidth(size_t* width, const cudaChannelFormatDesc* /*format*/,
                                                 int /*device*/) {
    return set_output(width, size_t{1} << 28);
}

}  // extern "C"

}  // namespace gridlens::stand_in
