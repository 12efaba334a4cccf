#include "gpu/compile/nvcc.h"

#include <fmt/format.h>

#include "gpu/compile/tool_folder.h"
#include "gpu/model/error.h"

namespace gridlens::compile {
namespace {

namespace fs = std::filesystem;

/// Deep enough that a stored header named `../../common/a.h` still lies inside the private folder.
const fs::path source_folder = "1/2/3/4/5/6";
constexpr std::string_view instance_variable = "gridlens_instance";

/// What tutorials leave out, and what they use that newer toolkits have removed.
constexpr std::string_view prelude = R"(
#include <cassert>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <cstring>

#if CUDART_VERSION >= 13000
#define cudaThreadSynchronize cudaDeviceSynchronize
#define cudaThreadExit cudaDeviceReset
// Members of cudaDeviceProp. The host code only has to compile, so any other number will do.
#define clockRate maxSurface1D
#define memoryClockRate maxSurfaceCubemap
#define deviceOverlap asyncEngineCount
#define computeMode maxTexture1DMipmap
#define kernelExecTimeoutEnabled maxTextureCubemap
cudaError_t cudaMemPrefetchAsync(const void*, size_t, int, cudaStream_t = 0);
cudaError_t cudaMemAdvise(const void*, size_t, cudaMemoryAdvise, int);
#endif

#define __shfl(...) __shfl_sync(__activemask(), __VA_ARGS__)
#define __shfl_up(...) __shfl_up_sync(__activemask(), __VA_ARGS__)
#define __shfl_down(...) __shfl_down_sync(__activemask(), __VA_ARGS__)
#define __shfl_xor(...) __shfl_xor_sync(__activemask(), __VA_ARGS__)
#define __ballot(vote) __ballot_sync(__activemask(), vote)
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

/// Returns the options that lead the compiler to it all.
std::vector<std::string> lay_out(const ToolFolder& folder, const Job& job) {
    const Source& source = job.source;
    // Before the links are made, so that no name can lead through one to the user's own files.
    for (const auto& [name, text] : source.headers)
        if (const fs::path path = (source_folder / name).lexically_normal();
            path.is_relative() && *path.begin() == *source_folder.begin())
            folder.write(path, text);
    const std::string instance =
        job.instantiate.empty() ? ""
                                : fmt::format("\n\n__device__ auto {} = &{};\n", instance_variable, job.instantiate);
    folder.write(source_folder / nvcc_source_name, source.text + instance);
    folder.write("prelude.h", std::string(prelude) + macro_definitions(source));
    std::vector<std::string> options{"--pre-include", "prelude.h", "-I" + source_folder.string()};
    for (std::size_t index = 0; index < source.include_folders.size(); ++index) {
        std::error_code ignored;
        fs::create_directory_symlink(fs::absolute(source.include_folders[index], ignored),
                                     folder.path() / folder_link(index), ignored);
        options.push_back("-I" + folder_link(index));
    }
    return options;
}

/// Returns the kernel that the variable points to, and makes that a null pointer.
std::string take_instance(std::string& ptx) {
    const std::size_t name = ptx.find(fmt::format(" {} = ", instance_variable));
    if (name == std::string::npos) throw Error(Problem::Internal, {std::string(instance_variable)});
    const std::size_t value = ptx.find("= ", name) + 2;
    const std::size_t end = ptx.find(';', value);
    std::string kernel = ptx.substr(value, end - value);
    ptx.replace(value, end - value, "0");
    return kernel;
}

}  // namespace

Output run_nvcc(const Toolkit& toolkit, const Job& job, std::chrono::seconds limit, const std::stop_token& stop) {
    const ToolFolder folder;
    std::vector<std::string> command = lay_out(folder, job);
    command.insert(command.begin(), {toolkit.nvcc, "-ptx", "-w", "--expt-relaxed-constexpr", "--extended-lambda",
                                     source_folder / nvcc_source_name, "-o", "out.ptx"});
    command.insert(command.end(), job.options.begin(), job.options.end());
    ToolFolder::Finished finished = folder.run(std::move(command), limit, stop);
    Output output{folder.read("out.ptx"), std::move(finished.log), {}, {}};
    for (std::string* text : {&output.ptx, &output.log}) replace_all(*text, folder.path().string() + '/', "");
    replace_all(output.log, source_folder.string() + '/', "");
    replace_all(output.log, nvcc_source_name, job.source.name);
    for (std::size_t index = 0; index < job.source.include_folders.size(); ++index)
        replace_all(output.log, folder_link(index) + '/', job.source.include_folders[index] + '/');
    if (!finished.succeeded) throw Error(Problem::CompileFailed, {output.log});
    if (!job.instantiate.empty()) output.instantiated = take_instance(output.ptx);
    return output;
}

}  // namespace gridlens::compile
