#include "gpu/compile/clang.h"

#include <fmt/format.h>

#include "gpu/compile/tool_folder.h"
#include "gpu/model/embedded_sources.h"
#include "gpu/model/error.h"
#include "gpu/platform/process.h"
#include "gpu/source/device_code.h"

namespace gridlens::compile {

std::string mingw_folder() { return (platform::own_folder() / "mingw").generic_string(); }

std::vector<std::string> clang_command(const Toolkit& toolkit, bool is_c) {
    const std::string clangs_own = (std::filesystem::path(toolkit.zig).parent_path().parent_path() / "clang").string();
    std::vector<std::string> command{toolkit.zig,
                                     "clang",
                                     "--target=x86_64-w64-mingw32",
                                     "-c",
                                     "-w",
                                     "-nostdinc",
                                     "-fno-color-diagnostics",
                                     "-femulated-tls",
                                     "-D_USE_MATH_DEFINES",
                                     "-D__USE_MINGW_ANSI_STDIO=1"};
    if (!is_c) command.insert(command.end(), {"-std=c++17", "-isystem", mingw_folder() + "/c++"});
    for (const std::string& folder :
         {clangs_own, mingw_folder() + "/include", toolkit.include_folder, toolkit.include_folder + "/cccl"})
        command.insert(command.end(), {"-isystem", folder});
    return command;
}

namespace {

/// Compiles the source in `folder`, with these options before the common ones.
void run_clang(const ToolFolder& folder, const Toolkit& toolkit, Source source, const std::string& language,
               const std::vector<std::string>& options, std::chrono::seconds limit, const std::stop_token& stop) {
    source.text = source::with_launch_brackets_joined(source.text);
    for (auto& [name, text] : source.headers) text = source::with_launch_brackets_joined(text);
    lay_out_source(folder, source, "");
    for (const std::string name : {"declarations", "device_side"})
        folder.write("gridlens_" + name + ".h", embedded_sources().at("gpu/compile/clang/" + name + ".cuh"));
    std::vector<std::string> command = clang_command(toolkit, language == "c");
    command.insert(command.end(), options.begin(), options.end());
    // nvcc only warns of a number that is narrowed in braces.
    command.insert(command.end(),
                   {"-Wno-c++11-narrowing", "-gline-tables-only", "-include", std::string(nvcc_prelude_name), "-I",
                    laid_out_sources, "-idirafter", laid_out_libraries});
    for (const std::string& more : source.include_folders)
        command.push_back("-I" + std::filesystem::absolute(more).string());
    command.insert(command.end(), {"-x", language, fmt::format("{}/{}", laid_out_sources, nvcc_source_name)});
    const auto [succeeded, log] = folder.run(command, limit, stop);
    if (!succeeded) throw Error(ErrorKind::CompileFailed, {with_own_names(log, folder, source)});
}

std::vector<std::string> cuda_options(int architecture) {
    // Deferring makes clang overlook what only the other side would call wrongly, such as the C library in device code.
    // The version chooses the current way to launch.
    return {fmt::format("--cuda-gpu-arch=sm_{}", architecture),
            "-nocudainc",
            "-nocudalib",
            "-fgpu-defer-diag",
            "-Xclang",
            "-target-sdk-version=12.0"};
}

}  // namespace

void compile_with_clang(const ToolFolder& folder, const Toolkit& toolkit, Source source, const std::string& language,
                        int architecture, std::chrono::seconds limit, const std::stop_token& stop) {
    // clang would want separate compilation for these launches, which the host side has no part in.
    source.text = source::without_launches_from_kernels(source::with_launch_brackets_joined(source.text));
    std::vector<std::string> options;
    if (language == "cuda") {
        // Only with some device code to embed does clang write the calls that register the kernels.
        folder.write("no_device_code", "");
        options = cuda_options(architecture);
        options.insert(options.end(), {"--cuda-host-only", "-Xclang", "-fcuda-include-gpubinary", "-Xclang",
                                       "no_device_code", "-include", "gridlens_declarations.h"});
    }
    options.insert(options.end(), {"-gcodeview", "-o", "user.o"});
    run_clang(folder, toolkit, source, language, options, limit, stop);
}

std::string ptx_from_clang(const Toolkit& toolkit, const Source& source, int architecture, std::chrono::seconds limit,
                           const std::stop_token& stop) {
    const ToolFolder folder;
    std::vector<std::string> options = cuda_options(architecture);
    options.insert(options.end(), {"--cuda-device-only", "--cuda-feature=+ptx80", "-O2", "-S", "-o", "out.ptx",
                                   "-fdebug-compilation-dir=.", "-include", "gridlens_device_side.h"});
    run_clang(folder, toolkit, source, "cuda", options, limit, stop);
    return with_own_names(folder.read("out.ptx"), folder, source);
}

std::vector<std::string> lld_command(const Toolkit& toolkit, const std::string& program) {
    // The stack is as large as on Linux, where courses are mostly written.
    std::vector<std::string> command{toolkit.zig,
                                     "lld-link",
                                     "-lldmingw",
                                     "-out:" + program,
                                     "-subsystem:console",
                                     "-entry:mainCRTStartup",
                                     "-base:0x400000",
                                     "-dynamicbase:no",
                                     "-highentropyva:no",
                                     "-stack:8388608",
                                     "-debug",
                                     "-errorlimit:0",
                                     "-alternatename:__image_base__=__ImageBase",
                                     mingw_folder() + "/lib/crt2.o"};
    for (const char* library : {"stdc++", "mingw32", "gcc", "gcc_eh", "moldname", "mingwex", "msvcrt", "winpthread",
                                "kernel32", "user32", "advapi32"})
        command.push_back(fmt::format("-defaultlib:{}/lib/lib{}.a", mingw_folder(), library));
    return command;
}

}  // namespace gridlens::compile
