#include "gpu/compile/source_layout.h"

#include <fmt/format.h>

#include "gpu/compile/tool_folder.h"
#include "gpu/compile/usual_names.h"
#include "gpu/model/embedded_sources.h"

namespace gridlens::compile {
namespace {

/// Included before the user's file. It restores functions and fields that older tutorials use and newer toolkits have
/// removed.
constexpr std::string_view prelude = R"(
#ifdef __CUDACC__
#include <cassert>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <cstring>

#if CUDART_VERSION >= 13000
#define cudaThreadSynchronize cudaDeviceSynchronize
#define cudaThreadExit cudaDeviceReset
struct gridlens_device_properties : cudaDeviceProp {
    int clockRate, memoryClockRate, deviceOverlap, computeMode, kernelExecTimeoutEnabled;
};
inline cudaError_t cudaGetDeviceProperties(gridlens_device_properties* all, int device) {
    cudaDeviceGetAttribute(&all->clockRate, cudaDevAttrClockRate, device);
    cudaDeviceGetAttribute(&all->memoryClockRate, cudaDevAttrMemoryClockRate, device);
    cudaDeviceGetAttribute(&all->deviceOverlap, cudaDevAttrGpuOverlap, device);
    cudaDeviceGetAttribute(&all->computeMode, cudaDevAttrComputeMode, device);
    cudaDeviceGetAttribute(&all->kernelExecTimeoutEnabled, cudaDevAttrKernelExecTimeout, device);
    return cudaGetDeviceProperties(static_cast<cudaDeviceProp*>(all), device);
}
#define cudaDeviceProp gridlens_device_properties
inline cudaMemLocation gridlens_location(int device) {
    return {device < 0 ? cudaMemLocationTypeHost : cudaMemLocationTypeDevice, device};
}
inline cudaError_t cudaMemPrefetchAsync(const void* start, size_t bytes, int device, cudaStream_t stream = 0) {
    return cudaMemPrefetchAsync(start, bytes, gridlens_location(device), 0, stream);
}
inline cudaError_t cudaMemAdvise(const void* start, size_t bytes, cudaMemoryAdvise advice, int device) {
    return cudaMemAdvise(start, bytes, advice, gridlens_location(device));
}
#endif
#endif
)";

std::string macro_definitions(const Source& source) {
    std::string text;
    for (const std::string& macro : source.macros) {
        const std::size_t equals = macro.find('=');
        text += fmt::format("#define {} {}\n", macro.substr(0, equals),
                            equals == std::string::npos ? "1" : macro.substr(equals + 1));
    }
    return text;
}

}  // namespace

void replace_all(std::string& text, std::string_view from, std::string_view to) {
    for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size()))
        text.replace(at, from.size(), to);
}

void lay_out_source(const ToolFolder& folder, const Source& source, const std::string& ending) {
    const std::filesystem::path sources = laid_out_sources;
    for (const auto& [name, text] : source.headers)
        if (const auto path = (sources / name).lexically_normal(); path.is_relative() && *path.begin() == sources)
            folder.write(path, text);
    folder.write(sources / nvcc_source_name, source.text + ending);
    folder.write(nvcc_prelude_name, std::string(prelude).append(old_warp_functions()) + macro_definitions(source));
    for (const std::string header : {"cublas_v2.h", "cuda_profiler_api.h", "curand.h", "cusolverDn.h"})
        folder.write(std::filesystem::path(laid_out_libraries) / header,
                     embedded_sources().at("gpu/record/stand_in/libraries/" + header));
}

std::string with_own_names(std::string log, const ToolFolder& folder, const Source& source) {
    replace_all(log, folder.path().string() + '/', "");
    replace_all(log, laid_out_sources + '/', "");
    replace_all(log, nvcc_source_name, source.name);
    return log;
}

}  // namespace gridlens::compile
