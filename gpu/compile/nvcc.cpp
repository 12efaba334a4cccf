#include "gpu/compile/nvcc.h"

#include <fmt/format.h>

#include "gpu/compile/tool_folder.h"
#include "gpu/model/embedded_sources.h"
#include "gpu/model/error.h"
#include "gpu/source/whole_file.h"

namespace gridlens::compile {
namespace {

namespace fs = std::filesystem;

const fs::path source_folder = "gridlens_sources";
constexpr std::string_view instance_variable = "gridlens_instance";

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

// Elsewhere the toolkit declares these itself, and its headers overload them.
#if __CUDA_ARCH__ >= 700
#define __shfl(...) __shfl_sync(__activemask(), __VA_ARGS__)
#define __shfl_up(...) __shfl_up_sync(__activemask(), __VA_ARGS__)
#define __shfl_down(...) __shfl_down_sync(__activemask(), __VA_ARGS__)
#define __shfl_xor(...) __shfl_xor_sync(__activemask(), __VA_ARGS__)
#define __ballot(vote) __ballot_sync(__activemask(), vote)
#endif
#endif
)";

void replace_all(std::string& text, std::string_view from, std::string_view to) {
    for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size()))
        text.replace(at, from.size(), to);
}

std::string folder_link(std::size_t index) { return fmt::format("gridlens_folder_{}", index); }

std::string macro_definitions(const Source& source) {
    std::string text;
    for (const std::string& macro : source.macros) {
        const std::size_t equals = macro.find('=');
        text += fmt::format("#define {} {}\n", macro.substr(0, equals),
                            equals == std::string::npos ? "1" : macro.substr(equals + 1));
    }
    return text;
}

/// Writes the job's files into `folder`, and returns the options with which nvcc finds them.
std::vector<std::string> lay_out(const ToolFolder& folder, const CompileJob& job) {
    const Source& source = job.source;
    // The headers are written before the links are made, so that no header's name can lead through a link and overwrite
    // one of the user's files.
    for (const auto& [name, text] : source.headers)
        if (const fs::path path = (source_folder / name).lexically_normal();
            path.is_relative() && *path.begin() == *source_folder.begin())
            folder.write(path, text);
    const std::string instance =
        job.instantiate.empty() ? ""
                                : fmt::format("\n\n__device__ auto {} = &{};\n", instance_variable, job.instantiate);
    const std::string linked =
        source::is_in_project(source) ? fmt::format("\n\n#include \"{}\"\n", source::linked_files_header) : "";
    folder.write(source_folder / nvcc_source_name, source.text + linked + instance);
    folder.write(std::string(nvcc_prelude_name), std::string(prelude) + macro_definitions(source));
    std::vector<std::string> options{"--pre-include", std::string(nvcc_prelude_name), "-I" + source_folder.string()};
    // A toolkit that gridlens has fetched lacks the libraries. Any header of NVIDIA's own is found before these.
    for (const std::string header : {"cublas_v2.h", "curand.h", "cusolverDn.h"})
        folder.write("gridlens_libraries/" + header, embedded_sources().at("gpu/record/stand_in/libraries/" + header));
    options.emplace_back("-Xcompiler=-idirafter,gridlens_libraries");
    for (std::size_t index = 0; index < source.include_folders.size(); ++index) {
        std::error_code ignored;
        fs::create_directory_symlink(fs::absolute(source.include_folders[index], ignored),
                                     folder.path() / folder_link(index), ignored);
        options.push_back("-I" + folder_link(index));
    }
    return options;
}

/// To instantiate a template kernel, `lay_out` adds a variable that points to it. This returns the kernel's mangled
/// name from that variable's initialiser, and replaces the initialiser with a null pointer.
std::string take_instance(std::string& ptx) {
    const std::size_t name = ptx.find(fmt::format(" {} = ", instance_variable));
    if (name == std::string::npos) throw Error(ErrorKind::Internal, {std::string(instance_variable)});
    const std::size_t value = ptx.find("= ", name) + 2;
    const std::size_t end = ptx.find(';', value);
    std::string kernel = ptx.substr(value, end - value);
    ptx.replace(value, end - value, "0");
    return kernel;
}

}  // namespace

void compile_in(const ToolFolder& folder, const Toolkit& toolkit, const CompileJob& job, std::chrono::seconds limit,
                const std::stop_token& stop) {
    std::vector<std::string> command = lay_out(folder, job);
    command.insert(command.begin(), {toolkit.nvcc, "-w", "-Wno-deprecated-gpu-targets", "--expt-relaxed-constexpr",
                                     "--extended-lambda", source_folder / nvcc_source_name});
    command.insert(command.end(), job.options.begin(), job.options.end());
    auto [succeeded, log] = folder.run(command, limit, stop);
    if (succeeded) return;
    for (const char* phrase :
         {"Failed to preprocess host compiler properties", "cannot execute 'cc1plus'", "gcc: No such file"})
        if (log.find(phrase) != std::string::npos && log.find(nvcc_source_name) == std::string::npos)
            throw Error(ErrorKind::NoHostCompiler);
    replace_all(log, folder.path().string() + '/', "");
    replace_all(log, source_folder.string() + '/', "");
    replace_all(log, nvcc_source_name, job.source.name);
    for (std::size_t index = 0; index < job.source.include_folders.size(); ++index)
        replace_all(log, folder_link(index) + '/', job.source.include_folders[index] + '/');
    throw Error(ErrorKind::CompileFailed, {log});
}

CompileOutput run_nvcc(const Toolkit& toolkit, CompileJob job, std::chrono::seconds limit,
                       const std::stop_token& stop) {
    const ToolFolder folder;
    job.options.insert(job.options.end(), {"-ptx", "-o", "out.ptx"});
    compile_in(folder, toolkit, job, limit, stop);
    CompileOutput output{folder.read("out.ptx"), {}, {}, {}};
    replace_all(output.ptx, folder.path().string() + '/', "");
    if (!job.instantiate.empty()) output.instantiated = take_instance(output.ptx);
    return output;
}

}  // namespace gridlens::compile
