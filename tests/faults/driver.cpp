// A `libcuda` with a card that executes nothing, and fails as `GRIDLENS_TEST_FAULT` says:
// `no-card`, `old`, `full`, `lost` from the next launch on, or `silent`.
#include <cuda.h>

#include <atomic>
#include <bit>
#include <cstdlib>
#include <cstring>
#include <string_view>

namespace {

bool has_fault(std::string_view name) {
    const char* fault = std::getenv("GRIDLENS_TEST_FAULT");
    return fault != nullptr && fault == name;
}

std::atomic<bool> is_lost = false;

/// Like a real context's error, it lasts.
CUresult status() { return is_lost ? CUDA_ERROR_LAUNCH_FAILED : CUDA_SUCCESS; }

template <class T>
CUresult give(T* place, T value) {
    *place = value;
    return status();
}

template <class Handle>
CUresult give_handle(Handle* place) {
    return give(place, reinterpret_cast<Handle>(&is_lost));
}

void* memory_at(CUdeviceptr address) { return std::bit_cast<void*>(address); }

CUresult copy(void* to, const void* from, size_t bytes) {
    if (!is_lost) std::memcpy(to, from, bytes);
    return status();
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming, readability-inconsistent-declaration-parameter-name): NVIDIA's names

CUresult cuInit(unsigned) { return has_fault("no-card") ? CUDA_ERROR_NO_DEVICE : CUDA_SUCCESS; }
/// NVRTC asks any driver that it finds for this.
CUresult cuGetExportTable(const void**, const CUuuid*) { return CUDA_ERROR_NOT_SUPPORTED; }
CUresult cuDriverGetVersion(int* version) { return give(version, has_fault("old") ? 11040 : 99000); }
CUresult cuDeviceGet(CUdevice* device, int) { return give(device, 0); }
CUresult cuDeviceGetName(char* name, int, CUdevice) { return copy(name, "Test card", sizeof "Test card"); }
CUresult cuDeviceTotalMem(size_t* bytes, CUdevice) { return give(bytes, size_t{1} << 30); }

CUresult cuDeviceGetAttribute(int* value, CUdevice_attribute which, CUdevice) {
    switch (which) {
    case CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR: return give(value, 7);
    case CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR: return give(value, 5);
    case CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_MULTIPROCESSOR: return give(value, 1024);
    case CU_DEVICE_ATTRIBUTE_MAX_REGISTERS_PER_MULTIPROCESSOR:
    case CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_MULTIPROCESSOR: return give(value, 65536);
    default: return give(value, 0);
    }
}

CUresult cuGetErrorName(CUresult error, const char** name) {
    *name = error == CUDA_ERROR_NO_DEVICE ? "CUDA_ERROR_NO_DEVICE" : "CUDA_ERROR_LAUNCH_FAILED";
    return CUDA_SUCCESS;
}

CUresult cuDevicePrimaryCtxRetain(CUcontext* context, CUdevice) { return give_handle(context); }
CUresult cuDevicePrimaryCtxRelease(CUdevice) {
    is_lost = false;
    return CUDA_SUCCESS;
}
CUresult cuCtxSetCurrent(CUcontext) { return CUDA_SUCCESS; }
CUresult cuStreamCreate(CUstream* stream, unsigned) { return give_handle(stream); }
CUresult cuEventCreate(CUevent* event, unsigned) { return give_handle(event); }
CUresult cuEventRecord(CUevent, CUstream) { return status(); }
CUresult cuEventSynchronize(CUevent) { return status(); }
#undef cuEventElapsedTime  // as in handles.cpp
extern "C" CUresult cuEventElapsedTime(float* milliseconds, CUevent, CUevent) { return give(milliseconds, 1.0F); }
CUresult cuEventDestroy(CUevent) { return status(); }
CUresult cuStreamDestroy(CUstream) { return status(); }
CUresult cuStreamSynchronize(CUstream) { return status(); }
CUresult cuStreamQuery(CUstream) { return has_fault("silent") ? CUDA_ERROR_NOT_READY : status(); }

CUresult cuMemAlloc(CUdeviceptr* address, size_t bytes) {
    if (has_fault("full")) return CUDA_ERROR_OUT_OF_MEMORY;
    return is_lost ? status() : give(address, std::bit_cast<CUdeviceptr>(std::malloc(bytes)));
}
CUresult cuMemHostAlloc(void** address, size_t bytes, unsigned) { return give(address, std::malloc(bytes)); }
CUresult cuMemHostGetDevicePointer(CUdeviceptr* address, void* host, unsigned) {
    return give(address, std::bit_cast<CUdeviceptr>(host));
}
CUresult cuMemFreeHost(void* address) {
    std::free(address);
    return status();
}
CUresult cuMemFree(CUdeviceptr address) { return cuMemFreeHost(memory_at(address)); }
CUresult cuMemsetD32Async(CUdeviceptr to, unsigned value, size_t words, CUstream) {
    std::memset(memory_at(to), static_cast<int>(value), words * 4);
    return status();
}
CUresult cuMemcpyHtoDAsync(CUdeviceptr to, const void* from, size_t bytes, CUstream) {
    return copy(memory_at(to), from, bytes);
}
CUresult cuMemcpyDtoHAsync(void* to, CUdeviceptr from, size_t bytes, CUstream) {
    return copy(to, memory_at(from), bytes);
}
CUresult cuMemcpy2DAsync(const CUDA_MEMCPY2D* rows, CUstream) {
    for (size_t row = 0; row < rows->Height; ++row)
        copy(static_cast<char*>(rows->dstHost) + row * rows->dstPitch,
             memory_at(rows->srcDevice + row * rows->srcPitch), rows->WidthInBytes);
    return status();
}
CUresult cuMemcpyDtoDAsync(CUdeviceptr to, CUdeviceptr from, size_t bytes, CUstream) {
    return copy(memory_at(to), memory_at(from), bytes);
}

// NOLINTNEXTLINE(readability-non-const-parameter)
extern "C" CUresult cuGLGetDevices_v2(unsigned* count, CUdevice*, unsigned, int) { return give(count, 0U); }

CUresult cuLinkCreate(unsigned, CUjit_option*, void**, CUlinkState* state) { return give_handle(state); }
CUresult cuLinkAddData(CUlinkState, CUjitInputType, void*, size_t, const char*, unsigned, CUjit_option*, void**) {
    return status();
}
CUresult cuLinkComplete(CUlinkState, void** image, size_t* bytes) {
    *bytes = 0;
    return give_handle(image);
}
CUresult cuLinkDestroy(CUlinkState) { return status(); }
CUresult cuModuleLoadDataEx(CUmodule* module, const void*, unsigned, CUjit_option*, void**) {
    return give_handle(module);
}
CUresult cuModuleUnload(CUmodule) { return status(); }
CUresult cuModuleGetFunction(CUfunction* function, CUmodule, const char*) { return give_handle(function); }
CUresult cuModuleGetGlobal(CUdeviceptr* address, size_t* bytes, CUmodule, const char*) {
    static const void* const variable = std::malloc(1024);
    *bytes = 1024;
    return give(address, std::bit_cast<CUdeviceptr>(variable));
}
CUresult cuFuncGetAttribute(int* value, CUfunction_attribute, CUfunction) { return give(value, 32); }

CUresult cuLaunchKernel(CUfunction, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned, CUstream,
                        void**, void**) {
    if (has_fault("lost")) is_lost = true;
    return CUDA_SUCCESS;
}

// NOLINTEND(readability-identifier-naming, readability-inconsistent-declaration-parameter-name)
