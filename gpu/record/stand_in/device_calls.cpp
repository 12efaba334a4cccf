#include <map>

#include "gpu/record/stand_in/backlog.h"
#include "gpu/record/stand_in/link.h"

namespace gridlens::stand_in {
namespace {

unsigned device_flags = cudaDeviceMapHost;
cudaFuncCache cache_preference = cudaFuncCachePreferNone;

std::map<cudaLimit, std::size_t>& limits() {
    static std::map<cudaLimit, std::size_t> all{
        {cudaLimitStackSize, 1024}, {cudaLimitPrintfFifoSize, 8 << 20}, {cudaLimitMallocHeapSize, 8 << 20}};
    return all;
}

cudaError_t require_first(int device) { return device == 0 ? cudaSuccess : fail(cudaErrorInvalidDevice); }

template <class T>
void get(T& member, cudaDeviceAttr attribute) {
    ask(Call::Attribute, attribute).into(&member);
}

/// What is left at zero belongs to features that gridlens lacks, such as textures.
cudaDeviceProp properties() {
    cudaDeviceProp all{};
    ask(Call::DeviceName, &all.name[0], sizeof all.name);
    ask(Call::MemoryInfo).into(&all.totalGlobalMem, 1);
    get(all.sharedMemPerBlock, cudaDevAttrMaxSharedMemoryPerBlock);
    get(all.regsPerBlock, cudaDevAttrMaxRegistersPerBlock);
    get(all.warpSize, cudaDevAttrWarpSize);
    get(all.memPitch, cudaDevAttrMaxPitch);
    get(all.maxThreadsPerBlock, cudaDevAttrMaxThreadsPerBlock);
    get(all.maxThreadsDim[0], cudaDevAttrMaxBlockDimX);
    get(all.maxThreadsDim[1], cudaDevAttrMaxBlockDimY);
    get(all.maxThreadsDim[2], cudaDevAttrMaxBlockDimZ);
    get(all.maxGridSize[0], cudaDevAttrMaxGridDimX);
    get(all.maxGridSize[1], cudaDevAttrMaxGridDimY);
    get(all.maxGridSize[2], cudaDevAttrMaxGridDimZ);
    get(all.totalConstMem, cudaDevAttrTotalConstantMemory);
    get(all.major, cudaDevAttrComputeCapabilityMajor);
    get(all.minor, cudaDevAttrComputeCapabilityMinor);
    get(all.textureAlignment, cudaDevAttrTextureAlignment);
    get(all.texturePitchAlignment, cudaDevAttrTexturePitchAlignment);
    get(all.multiProcessorCount, cudaDevAttrMultiProcessorCount);
    get(all.integrated, cudaDevAttrIntegrated);
    get(all.canMapHostMemory, cudaDevAttrCanMapHostMemory);
    get(all.concurrentKernels, cudaDevAttrConcurrentKernels);
    get(all.ECCEnabled, cudaDevAttrEccEnabled);
    get(all.pciBusID, cudaDevAttrPciBusId);
    get(all.pciDeviceID, cudaDevAttrPciDeviceId);
    get(all.pciDomainID, cudaDevAttrPciDomainId);
    get(all.asyncEngineCount, cudaDevAttrAsyncEngineCount);
    get(all.unifiedAddressing, cudaDevAttrUnifiedAddressing);
    get(all.memoryBusWidth, cudaDevAttrGlobalMemoryBusWidth);
    get(all.l2CacheSize, cudaDevAttrL2CacheSize);
    get(all.maxThreadsPerMultiProcessor, cudaDevAttrMaxThreadsPerMultiProcessor);
    get(all.globalL1CacheSupported, cudaDevAttrGlobalL1CacheSupported);
    get(all.localL1CacheSupported, cudaDevAttrLocalL1CacheSupported);
    get(all.sharedMemPerMultiprocessor, cudaDevAttrMaxSharedMemoryPerMultiprocessor);
    get(all.regsPerMultiprocessor, cudaDevAttrMaxRegistersPerMultiprocessor);
    get(all.managedMemory, cudaDevAttrManagedMemory);
    get(all.concurrentManagedAccess, cudaDevAttrConcurrentManagedAccess);
    get(all.computePreemptionSupported, cudaDevAttrComputePreemptionSupported);
    get(all.canUseHostPointerForRegisteredMem, cudaDevAttrCanUseHostPointerForRegisteredMem);
    get(all.cooperativeLaunch, cudaDevAttrCooperativeLaunch);
    get(all.sharedMemPerBlockOptin, cudaDevAttrMaxSharedMemoryPerBlockOptin);
    get(all.maxBlocksPerMultiProcessor, cudaDevAttrMaxBlocksPerMultiprocessor);
    get(all.reservedSharedMemPerBlock, cudaDevAttrReservedSharedMemoryPerBlock);
    get(all.hostRegisterSupported, cudaDevAttrHostRegisterSupported);
#if CUDART_VERSION < 13000
    get(all.clockRate, cudaDevAttrClockRate);
    get(all.memoryClockRate, cudaDevAttrMemoryClockRate);
    get(all.deviceOverlap, cudaDevAttrGpuOverlap);
    get(all.computeMode, cudaDevAttrComputeMode);
    get(all.kernelExecTimeoutEnabled, cudaDevAttrKernelExecTimeout);
#endif
    return all;
}

}  // namespace

extern "C" {

cudaError_t cudaGetDeviceCount(int* count) { return give(count, 1); }
cudaError_t cudaGetDevice(int* device) { return give(device, 0); }
cudaError_t cudaSetDevice(int device) { return require_first(device); }
cudaError_t cudaChooseDevice(int* device, const cudaDeviceProp* /*wanted*/) { return give(device, 0); }
cudaError_t cudaDeviceReset() {
    await_backlog(whole_device);
    return ask(Call::Reset).status;
}
cudaError_t cudaThreadExit() { return cudaDeviceReset(); }

cudaError_t cudaGetDeviceProperties(cudaDeviceProp* all, int device) {
    return device == 0 ? give(all, properties()) : require_first(device);
}
cudaError_t cudaDeviceGetAttribute(int* value, cudaDeviceAttr attribute, int device) {
    return device == 0 ? ask(Call::Attribute, attribute).into(value) : require_first(device);
}
cudaError_t cudaDeviceCanAccessPeer(int* can, int device, int peer) {
    return device == 0 && peer == 0 ? give(can, 0) : fail(cudaErrorInvalidDevice);
}

cudaError_t cudaRuntimeGetVersion(int* version) { return give(version, CUDART_VERSION); }
cudaError_t cudaDriverGetVersion(int* version) { return give(version, CUDART_VERSION); }

cudaError_t cudaDeviceSetLimit(cudaLimit limit, size_t value) {
    const cudaError_t status = limit == cudaLimitStackSize ? ask(Call::StackLimit, value).status : cudaSuccess;
    return status == cudaSuccess ? give(&limits()[limit], value) : status;
}

// These settings change no result, but can be read back.
cudaError_t cudaSetDeviceFlags(unsigned flags) { return give(&device_flags, flags); }
cudaError_t cudaGetDeviceFlags(unsigned* flags) { return give(flags, device_flags); }
cudaError_t cudaDeviceGetLimit(size_t* value, cudaLimit limit) { return give(value, limits()[limit]); }
cudaError_t cudaDeviceSetCacheConfig(cudaFuncCache preference) { return give(&cache_preference, preference); }
cudaError_t cudaDeviceGetCacheConfig(cudaFuncCache* preference) { return give(preference, cache_preference); }
cudaError_t cudaDeviceSetSharedMemConfig(cudaSharedMemConfig) { return accept(); }

// As with no profiler attached.
cudaError_t cudaProfilerStart() { return accept(); }
cudaError_t cudaProfilerStop() { return accept(); }

}  // extern "C"
}  // namespace gridlens::stand_in
