#include "gpu/compile/nvrtc.h"

#include <fmt/format.h>
#include <nvrtc.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <memory>

#include "gpu/model/error.h"
#include "gpu/platform/folders.h"
#include "gpu/platform/library.h"

namespace gridlens::compile {
namespace {

namespace fs = std::filesystem;

/// `GRIDLENS_CUDA` names the only toolkit to try. An empty path stands for the system's library folders.
std::vector<fs::path> library_folders() {
    std::vector<fs::path> roots;
    const char* chosen = std::getenv("GRIDLENS_CUDA");
    if (chosen != nullptr) {
        roots = {chosen};
    } else {
        roots = {GRIDLENS_TOOLKIT_ROOT, "/usr/local/cuda", own_toolkit_folder()};
        if (const char* home = std::getenv("CUDA_HOME")) roots.insert(roots.begin() + 1, home);
    }
    std::vector<fs::path> folders;
    for (const fs::path& root : roots) folders.insert(folders.end(), {root / "lib64", root / "lib"});
    if (chosen == nullptr) folders.emplace_back();
    return folders;
}

/// NVRTC loads its builtins library by file name alone. Outside the system's folders, that works only if the library is
/// loaded already.
void preload_builtins(const fs::path& folder) {
    std::error_code ignored;
    for (const auto& entry : fs::directory_iterator(folder, ignored))
        if (entry.path().filename().string().starts_with("libnvrtc-builtins.so."))
            std::ignore = platform::Library(entry.path());
}

platform::Library open_library() {
    std::string reason;
    for (const fs::path& folder : library_folders()) {
        for (const char* name : {"libnvrtc.so.13", "libnvrtc.so.12"}) {
            platform::Library library(folder / name);
            if (library.is_loaded()) {
                preload_builtins(folder);
                return library;
            }
            if (reason.empty()) reason = library.failure();
        }
    }
    throw Error(ErrorKind::NoCompiler, {reason});
}

template <class Function>
Function* entry_point(const char* name) {
    static const platform::Library library = open_library();
    void* address = library.find(name);
    if (address == nullptr) throw Error(ErrorKind::NoCompiler, {name});
    return reinterpret_cast<Function*>(address);
}

#define NVRTC(name) entry_point<decltype(nvrtc##name)>("nvrtc" #name)

/// Returns the first of `files` that exists, relative to the parent of the library's folder. Packagers such as conda
/// build toolkits out of links, so the library's real location is tried too.
fs::path find_near(const fs::path& library, const std::vector<fs::path>& files) {
    std::error_code ignored;
    for (const fs::path& place : {library, fs::canonical(library, ignored)})
        for (const fs::path& file : files)
            if (const fs::path path = (place.parent_path().parent_path() / file).lexically_normal();
                fs::is_regular_file(path, ignored))
                return fs::absolute(path);
    return {};
}

/// Depending on the packager, the library is in `lib64`, `targets/x86_64-linux/lib` or `/usr/lib/x86_64-linux-gnu`.
fs::path find_program(const fs::path& library, const std::string& name) {
    std::error_code ignored;
    // Resolve links, because nvcc looks for its own files beside the path that it was started by.
    return fs::canonical(find_near(library, {"bin/" + name, "../../bin/" + name, "../bin/" + name}), ignored);
}

void check(nvrtcResult result) {
    if (result != NVRTC_SUCCESS) throw Error(ErrorKind::CompileFailed, {NVRTC(GetErrorString)(result)});
}

std::string read_text(nvrtcProgram program, decltype(&nvrtcGetPTXSize) get_size, decltype(&nvrtcGetPTX) get_text) {
    std::size_t size = 0;
    check(get_size(program, &size));
    std::string text(size + 1, '\0');
    check(get_text(program, text.data()));
    text.resize(text.find('\0'));
    return text;
}

}  // namespace

std::string own_toolkit_folder() { return platform::user_data_folder() / "gridlens/cuda"; }

std::string format_cuda_version(int version) { return fmt::format("{}.{}", version / 1000, version % 1000 / 10); }

Toolkit load_nvrtc() {
    int major = 0;
    int minor = 0;
    check(NVRTC(Version)(&major, &minor));
    int count = 0;
    check(NVRTC(GetNumSupportedArchs)(&count));
    std::vector<int> architectures(count);
    check(NVRTC(GetSupportedArchs)(architectures.data()));

    std::ranges::sort(architectures);

    const fs::path library = platform::Library::path_of(reinterpret_cast<void*>(NVRTC(Version)));
    return {.library = library,
            .include_folder = find_near(library, {"include/cuda_fp16.h"}).parent_path(),
            .nvcc = find_program(library, "nvcc"),
            .assembler = find_program(library, "ptxas"),
            .version = major * 1000 + minor * 10,
            .architectures = architectures};
}

CompileOutput run_nvrtc(const CompileJob& job) {
    std::vector<const char*> header_names;
    std::vector<const char*> header_texts;
    for (const auto& [name, text] : job.source.headers) {
        header_names.push_back(name.c_str());
        header_texts.push_back(text.c_str());
    }
    nvrtcProgram program = nullptr;
    check(NVRTC(CreateProgram)(&program, job.source.text.c_str(), job.source.name.c_str(),
                               static_cast<int>(header_names.size()), header_texts.data(), header_names.data()));
    const std::unique_ptr<nvrtcProgram, decltype(&nvrtcDestroyProgram)> owner(&program, NVRTC(DestroyProgram));
    if (!job.instantiate.empty()) check(NVRTC(AddNameExpression)(program, job.instantiate.c_str()));

    std::vector<const char*> options(job.options.size());
    std::ranges::transform(job.options, options.begin(), &std::string::c_str);
    const nvrtcResult result = NVRTC(CompileProgram)(program, static_cast<int>(options.size()), options.data());
    CompileOutput output;
    output.log = read_text(program, NVRTC(GetProgramLogSize), NVRTC(GetProgramLog));
    // CUDA 12.8 and 12.9 print this warning whenever the target is an older card. Earlier versions reject the option
    // that turns it off.
    if (output.log.starts_with("nvrtc: warning: Architectures prior")) output.log.erase(0, output.log.find('\n') + 1);
    if (result != NVRTC_SUCCESS && !output.log.empty()) throw Error(ErrorKind::CompileFailed, {output.log});
    check(result);
    output.ptx = read_text(program, NVRTC(GetPTXSize), NVRTC(GetPTX));
    std::size_t cubin_bytes = 0;
    check(NVRTC(GetCUBINSize)(program, &cubin_bytes));
    output.cubin.resize(cubin_bytes);
    if (cubin_bytes != 0) check(NVRTC(GetCUBIN)(program, output.cubin.data()));
    if (!job.instantiate.empty()) {
        const char* mangled = nullptr;
        check(NVRTC(GetLoweredName)(program, job.instantiate.c_str(), &mangled));
        output.instantiated = mangled;
    }
    return output;
}

}  // namespace gridlens::compile
