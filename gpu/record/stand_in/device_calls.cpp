#include <cstdio>
#include <map>

#include "gpu/record/stand_in/backlog.h"
#include "gpu/record/stand_in/connection.h"

namespace gridlens::stand_in {
namespace {

unsigned device_flags = cudaDeviceMapHost;
cudaFuncCache cache_preference = cudaFuncCachePreferNone;

std::map<cudaLimit, std::size_t>& limits() {
    static std::map<cudaLimit, std::size_t> all{
        {cudaLimitStackSize, 1024}, {cudaLimitPrintfFifoSize, 8 << 20}, {cudaLimitMallocHeapSize, 8 << 20}};
    return all;
}

cudaError_t require_device_zero(int device) { return device == 0 ? cudaSuccess : fail(cudaErrorInvalidDevice); }

template <class T>
cudaError_t get_attribute(T* output, cudaDeviceAttr attribute) {
    const auto [status, reply] = send_request(protocol::DeviceGetAttribute{static_cast<std::int32_t>(attribute)});
    return set_output_from(status, output, reply.value);
}

/// What is left at zero belongs to features that gridlens lacks, such as mipmaps.
cudaDeviceProp properties() {
    cudaDeviceProp all{};
    send_request(protocol::DeviceGetName{address_of(&all.name[0]), sizeof all.name});
    all.totalGlobalMem = send_request(protocol::MemGetInfo{}).reply.total_bytes;
    get_attribute(&all.sharedMemPerBlock, cudaDevAttrMaxSharedMemoryPerBlock);
    get_attribute(&all.regsPerBlock, cudaDevAttrMaxRegistersPerBlock);
    get_attribute(&all.warpSize, cudaDevAttrWarpSize);
    get_attribute(&all.memPitch, cudaDevAttrMaxPitch);
    get_attribute(&all.maxThreadsPerBlock, cudaDevAttrMaxThreadsPerBlock);
    get_attribute(&all.maxThreadsDim[0], cudaDevAttrMaxBlockDimX);
    get_attribute(&all.maxThreadsDim[1], cudaDevAttrMaxBlockDimY);
    get_attribute(&all.maxThreadsDim[2], cudaDevAttrMaxBlockDimZ);
    get_attribute(&all.maxGridSize[0], cudaDevAttrMaxGridDimX);
    get_attribute(&all.maxGridSize[1], cudaDevAttrMaxGridDimY);
    get_attribute(&all.maxGridSize[2], cudaDevAttrMaxGridDimZ);
    get_attribute(&all.totalConstMem, cudaDevAttrTotalConstantMemory);
    get_attribute(&all.major, cudaDevAttrComputeCapabilityMajor);
    get_attribute(&all.minor, cudaDevAttrComputeCapabilityMinor);
    get_attribute(&all.textureAlignment, cudaDevAttrTextureAlignment);
    get_attribute(&all.texturePitchAlignment, cudaDevAttrTexturePitchAlignment);
    get_attribute(&all.maxTexture1D, cudaDevAttrMaxTexture1DWidth);
    get_attribute(&all.maxTexture2D[0], cudaDevAttrMaxTexture2DWidth);
    get_attribute(&all.maxTexture2D[1], cudaDevAttrMaxTexture2DHeight);
    get_attribute(&all.maxTexture3D[0], cudaDevAttrMaxTexture3DWidth);
    get_attribute(&all.maxTexture3D[1], cudaDevAttrMaxTexture3DHeight);
    get_attribute(&all.maxTexture3D[2], cudaDevAttrMaxTexture3DDepth);
    get_attribute(&all.multiProcessorCount, cudaDevAttrMultiProcessorCount);
    get_attribute(&all.integrated, cudaDevAttrIntegrated);
    get_attribute(&all.canMapHostMemory, cudaDevAttrCanMapHostMemory);
    get_attribute(&all.concurrentKernels, cudaDevAttrConcurrentKernels);
    get_attribute(&all.ECCEnabled, cudaDevAttrEccEnabled);
    get_attribute(&all.pciBusID, cudaDevAttrPciBusId);
    get_attribute(&all.pciDeviceID, cudaDevAttrPciDeviceId);
    get_attribute(&all.pciDomainID, cudaDevAttrPciDomainId);
    get_attribute(&all.asyncEngineCount, cudaDevAttrAsyncEngineCount);
    get_attribute(&all.unifiedAddressing, cudaDevAttrUnifiedAddressing);
    get_attribute(&all.memoryBusWidth, cudaDevAttrGlobalMemoryBusWidth);
    get_attribute(&all.l2CacheSize, cudaDevAttrL2CacheSize);
    get_attribute(&all.maxThreadsPerMultiProcessor, cudaDevAttrMaxThreadsPerMultiProcessor);
    get_attribute(&all.globalL1CacheSupported, cudaDevAttrGlobalL1CacheSupported);
    get_attribute(&all.localL1CacheSupported, cudaDevAttrLocalL1CacheSupported);
    get_attribute(&all.sharedMemPerMultiprocessor, cudaDevAttrMaxSharedMemoryPerMultiprocessor);
    get_attribute(&all.regsPerMultiprocessor, cudaDevAttrMaxRegistersPerMultiprocessor);
    get_attribute(&all.managedMemory, cudaDevAttrManagedMemory);
    get_attribute(&all.concurrentManagedAccess, cudaDevAttrConcurrentManagedAccess);
    get_attribute(&all.computePreemptionSupported, cudaDevAttrComputePreemptionSupported);
    get_attribute(&all.canUseHostPointerForRegisteredMem, cudaDevAttrCanUseHostPointerForRegisteredMem);
    get_attribute(&all.cooperativeLaunch, cudaDevAttrCooperativeLaunch);
    get_attribute(&all.sharedMemPerBlockOptin, cudaDevAttrMaxSharedMemoryPerBlockOptin);
    get_attribute(&all.maxBlocksPerMultiProcessor, cudaDevAttrMaxBlocksPerMultiprocessor);
    get_attribute(&all.reservedSharedMemPerBlock, cudaDevAttrReservedSharedMemoryPerBlock);
    get_attribute(&all.hostRegisterSupported, cudaDevAttrHostRegisterSupported);
    get_attribute(&all.streamPrioritiesSupported, cudaDevAttrStreamPrioritiesSupported);
    get_attribute(&all.memoryPoolsSupported, cudaDevAttrMemoryPoolsSupported);
    get_attribute(&all.persistingL2CacheMaxSize, cudaDevAttrMaxPersistingL2CacheSize);
    get_attribute(&all.accessPolicyMaxWindowSize, cudaDevAttrMaxAccessPolicyWindowSize);
#if CUDART_VERSION < 13000
    get_attribute(&all.clockRate, cudaDevAttrClockRate);
    get_attribute(&all.memoryClockRate, cudaDevAttrMemoryClockRate);
    get_attribute(&all.deviceOverlap, cudaDevAttrGpuOverlap);
    get_attribute(&all.computeMode, cudaDevAttrComputeMode);
    get_attribute(&all.kernelExecTimeoutEnabled, cudaDevAttrKernelExecTimeout);
#endif
    return all;
}

}  // namespace

extern "C" {

cudaError_t cudaGetDeviceCount(int* count) { return set_output(count, 1); }
cudaError_t cudaGetDevice(int* device) { return set_output(device, 0); }
cudaError_t cudaSetDevice(int device) { return require_device_zero(device); }
cudaError_t cudaInitDevice(int device, unsigned /*device_flags*/, unsigned /*flags*/) {
    return require_device_zero(device);
}
cudaError_t cudaSetValidDevices(int* devices, int count) { return require_device_zero(count > 0 ? devices[0] : 0); }
cudaError_t cudaChooseDevice(int* device, const cudaDeviceProp* /*wanted*/) { return set_output(device, 0); }
cudaError_t cudaDeviceReset() {
    await_backlog(whole_device);
    return send_request(protocol::DeviceReset{}).status;
}
cudaError_t cudaThreadExit() { return cudaDeviceReset(); }

cudaError_t cudaGetDeviceProperties(cudaDeviceProp* all, int device) {
    return device == 0 ? set_output(all, properties()) : require_device_zero(device);
}
cudaError_t cudaDeviceGetAttribute(int* value, cudaDeviceAttr attribute, int device) {
    return device == 0 ? get_attribute(value, attribute) : require_device_zero(device);
}
cudaError_t cudaDeviceCanAccessPeer(int* can, int device, int peer) {
    return device == 0 && peer == 0 ? set_output(can, 0) : fail(cudaErrorInvalidDevice);
}

cudaError_t cudaDeviceEnablePeerAccess(int /*peer*/, unsigned /*flags*/) { return fail(cudaErrorInvalidDevice); }
cudaError_t cudaDeviceDisablePeerAccess(int /*peer*/) { return fail(cudaErrorInvalidDevice); }
cudaError_t cudaDeviceGetP2PAttribute(int*, cudaDeviceP2PAttr, int, int) { return fail(cudaErrorInvalidDevice); }

cudaError_t cudaDeviceGetPCIBusId(char* text, int length, int device) {
    if (text == nullptr || length <= 0) return fail(cudaErrorInvalidValue);
    const cudaDeviceProp all = properties();
    std::snprintf(text, length, "%04X:%02X:%02X.0", all.pciDomainID, all.pciBusID, all.pciDeviceID);
    return require_device_zero(device);
}
cudaError_t cudaDeviceGetByPCIBusId(int* device, const char* /*text*/) { return set_output(device, 0); }

cudaError_t cudaRuntimeGetVersion(int* version) { return set_output(version, CUDART_VERSION); }
cudaError_t cudaDriverGetVersion(int* version) { return set_output(version, CUDART_VERSION); }

cudaError_t cudaDeviceSetLimit(cudaLimit limit, size_t value) {
    const cudaError_t status = limit == cudaLimitStackSize        ? send_request(protocol::SetStackLimit{value}).status
                               : limit == cudaLimitMallocHeapSize ? send_request(protocol::SetHeapLimit{value}).status
                                                                  : cudaSuccess;
    return status == cudaSuccess ? set_output(&limits()[limit], value) : status;
}

// These settings change no result, but can be read back.
cudaError_t cudaSetDeviceFlags(unsigned flags) { return set_output(&device_flags, flags); }
cudaError_t cudaGetDeviceFlags(unsigned* flags) { return set_output(flags, device_flags); }
cudaError_t cudaDeviceGetLimit(size_t* value, cudaLimit limit) { return set_output(value, limits()[limit]); }
cudaError_t cudaDeviceSetCacheConfig(cudaFuncCache preference) { return set_output(&cache_preference, preference); }
cudaError_t cudaDeviceGetCacheConfig(cudaFuncCache* preference) { return set_output(preference, cache_preference); }
cudaError_t cudaCtxResetPersistingL2Cache() { return succeed_unless_faulted(); }

// Only GPUs of compute capability 3 had banks of another size.
cudaError_t cudaDeviceSetSharedMemConfig(cudaSharedMemConfig) { return succeed_unless_faulted(); }
cudaError_t cudaDeviceGetSharedMemConfig(cudaSharedMemConfig* banks) {
    return set_output(banks, cudaSharedMemBankSizeFourByte);
}

// These do nothing, as in the real runtime when no profiler is attached.
cudaError_t cudaProfilerStart() { return succeed_unless_faulted(); }
cudaError_t cudaProfilerStop() { return succeed_unless_faulted(); }

}  // extern "C"
}  // namespace gridlens::stand_in
