// Prints what each kind of texture fetch gives. Built with plain nvcc, it should print the same.
#include <cstdio>

template <class Fetch>
__global__ void print_fetches(cudaTextureObject_t texture, int count, Fetch fetch) {
    for (int index = 0; index < count; ++index) printf(" %g", static_cast<double>(fetch(texture, index)));
}

__global__ void double_texels(cudaSurfaceObject_t surface) {
    const int x = 4 * threadIdx.x;
    surf2Dwrite(2 * surf2Dread<float>(surface, x, 1, cudaBoundaryModeClamp), surface, x, 0, cudaBoundaryModeZero);
}

template <class T>
cudaResourceDesc array_of(const T* texels, cudaExtent extent, unsigned flags = 0) {
    const cudaChannelFormatDesc format = cudaCreateChannelDesc<T>();
    cudaResourceDesc resource{cudaResourceTypeArray};
    cudaMalloc3DArray(&resource.res.array.array, &format, extent, flags);
    cudaMemcpy3DParms copy{};
    copy.extent = {extent.width, extent.height ? extent.height : 1, extent.depth ? extent.depth : 1};
    copy.srcPtr = {const_cast<T*>(texels), extent.width * sizeof(T), extent.width, copy.extent.height};
    copy.dstArray = resource.res.array.array;
    copy.kind = cudaMemcpyHostToDevice;
    cudaMemcpy3D(&copy);
    return resource;
}

template <class Fetch>
void show(const char* title, cudaResourceDesc resource, cudaTextureDesc settings, int count, Fetch fetch) {
    cudaTextureObject_t texture = 0;
    const cudaError_t status = cudaCreateTextureObject(&texture, &resource, &settings, nullptr);
    printf("%s:", title);
    if (status == cudaSuccess) print_fetches<<<1, 1>>>(texture, count, fetch);
    cudaDeviceSynchronize();
    printf(status == cudaSuccess ? "\n" : " %s\n", cudaGetErrorName(status));
    cudaDestroyTextureObject(texture);
    if (resource.resType == cudaResourceTypeArray) cudaFreeArray(resource.res.array.array);
}

int main() {
    using Texture = cudaTextureObject_t;
    float ramp[24];
    for (int index = 0; index < 24; ++index) ramp[index] = index + 1;
    cudaTextureDesc point{{cudaAddressModeClamp, cudaAddressModeClamp, cudaAddressModeClamp}};
    cudaTextureDesc linear = point;
    linear.filterMode = cudaFilterModeLinear;

    const char* modes[] = {"wrap", "clamp", "mirror", "border"};
    for (int mode = 0; mode < 4; ++mode) {
        cudaTextureDesc settings{{static_cast<cudaTextureAddressMode>(mode)}};
        settings.normalizedCoords = 1;
        settings.borderColor[0] = 9;
        show(modes[mode], array_of(ramp, {4}), settings, 8,
             [] __device__(Texture t, int i) { return tex1D<float>(t, (i - 1.5F) / 4); });
    }
    show("eight bits", array_of(ramp, {4}), linear, 2,
         [] __device__(Texture t, int i) { return 256 * (tex1D<float>(t, 0.6F + 0.2F * i) - 1); });
    show("plane", array_of(ramp, {4, 2}), linear, 2,
         [] __device__(Texture t, int i) { return tex2D<float>(t, 1 + i, 1); });
    show("volume", array_of(ramp, {2, 2, 2}), linear, 2,
         [] __device__(Texture t, int i) { return tex3D<float>(t, 1, 1, 1 + i); });
    show("layers", array_of(ramp, {2, 2, 3}, cudaArrayLayered), point, 3,
         [] __device__(Texture t, int i) { return tex2DLayered<float>(t, 1, 0, i); });
    show("cube", array_of(ramp, {2, 2, 6}, cudaArrayCubemap), point, 6, [] __device__(Texture t, int i) {
        const float out = i % 2 ? -1 : 1;
        return texCubemap<float>(t, i / 2 == 0 ? out : 0.5F, i / 2 == 1 ? out : 0.5F, i / 2 == 2 ? out : 0.5F);
    });
    show("gather", array_of(ramp, {2, 2}, cudaArrayTextureGather), point, 4, [] __device__(Texture t, int i) {
        const float4 four = tex2Dgather<float4>(t, 1, 1);
        return i == 0 ? four.x : i == 1 ? four.y : i == 2 ? four.z : four.w;
    });

    const uchar4 colours[] = {{0, 51, 102, 255}, {255, 0, 0, 0}};
    const short levels[] = {-32768, 32767};
    cudaTextureDesc fractions = point;
    fractions.readMode = cudaReadModeNormalizedFloat;
    show("colour", array_of(colours, {2}), fractions, 2,
         [] __device__(Texture t, int i) { return i ? tex1D<float4>(t, 0).w : tex1D<float4>(t, 0).y; });
    show("signed", array_of(levels, {2}), fractions, 2, [] __device__(Texture t, int i) { return tex1D<float>(t, i); });
    show("whole", array_of(levels, {2}), point, 2, [] __device__(Texture t, int i) { return tex1D<short>(t, i); });
    show("filtered whole", array_of(levels, {2}), linear, 0, [] __device__(Texture, int) { return 0; });

    float* memory;
    size_t pitch;
    cudaMallocPitch(&memory, &pitch, 12, 2);
    cudaMemcpy2D(memory, pitch, ramp, 12, 12, 2, cudaMemcpyHostToDevice);
    cudaResourceDesc resource{cudaResourceTypeLinear};
    resource.res.linear = {memory, cudaCreateChannelDesc<float>(), 12};
    show("linear", resource, point, 5, [] __device__(Texture t, int i) { return tex1Dfetch<float>(t, i - 1); });
    resource.resType = cudaResourceTypePitch2D;
    resource.res.pitch2D = {memory, cudaCreateChannelDesc<float>(), 3, 2, pitch};
    show("pitched", resource, point, 4, [] __device__(Texture t, int i) { return tex2D<float>(t, i, 1); });
    cudaFree(memory);

    resource = array_of(ramp, {3, 2}, cudaArraySurfaceLoadStore);
    cudaSurfaceObject_t surface;
    cudaCreateSurfaceObject(&surface, &resource);
    double_texels<<<1, 4>>>(surface);
    cudaMemcpy2DFromArray(ramp, 12, resource.res.array.array, 0, 0, 12, 1, cudaMemcpyDeviceToHost);
    printf("surface: %g %g %g\n", ramp[0], ramp[1], ramp[2]);
    cudaDestroySurfaceObject(surface);
    cudaFreeArray(resource.res.array.array);
}
