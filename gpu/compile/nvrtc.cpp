#include "gpu/compile/nvrtc.h"

#include <fmt/format.h>
#include <nvrtc.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <memory>

#include "gpu/compile/ascii_names.h"
#include "gpu/model/error.h"
#include "gpu/platform/conventions.h"
#include "gpu/platform/folders.h"
#include "gpu/platform/library.h"
#include "gpu/platform/process.h"

namespace gridlens::compile {
namespace {

namespace fs = std::filesystem;

/// A package brings NVRTC, and nothing else of the toolkit.
fs::path packaged_toolkit_folder() { return platform::own_folder() / "cuda"; }

/// `GRIDLENS_CUDA` names the only toolkit to try. An empty path stands for the system's library folders.
std::vector<fs::path> library_folders() {
    const platform::Conventions& system = platform::conventions();
    std::vector<fs::path> folders;
    const auto add = [&](const fs::path& root) {
        for (const std::string& below : system.library_subfolders) folders.push_back(root / below);
    };
    if (const char* chosen = std::getenv("GRIDLENS_CUDA")) {
        add(chosen);
        return folders;
    }
    if (!exists(packaged_toolkit_folder())) add(GRIDLENS_TOOLKIT_ROOT);
    std::ranges::for_each(system.toolkit_folders, add);
    add(own_toolkit_folder());
    folders.emplace_back();
    add(packaged_toolkit_folder());
    return folders;
}

/// NVRTC loads its builtins library by file name alone. Outside the system's folders, that works only if the library is
/// loaded already.
void preload_builtins(const fs::path& folder) {
    std::error_code ignored;
    for (const auto& entry : fs::directory_iterator(folder, ignored))
        if (entry.path().filename().string().starts_with(platform::conventions().nvrtc_builtins_start))
            std::ignore = platform::Library(entry.path());
}

platform::Library open_library() {
    std::string reason;
    for (const fs::path& folder : library_folders()) {
        for (const std::string& name : platform::conventions().nvrtc_libraries) {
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

/// Depending on the packager, the library is in `lib64`, `targets/x86_64-linux/lib`, `/usr/lib/x86_64-linux-gnu` or
/// `bin/x64`.
std::string find_program(const fs::path& library, const std::string& name) {
    const std::string file = "bin/" + name + platform::conventions().program_suffix;
    std::error_code ignored;
    // Resolve links, because nvcc looks for its own files beside the path that it was started by.
    return fs::canonical(find_near(library, {file, "../../" + file, "../" + file}), ignored).string();
}

/// Changes the working folder while it lives, unless `folder` is empty. NVRTC has its process to itself.
class WorkingFolder {
public:
    explicit WorkingFolder(const fs::path& folder) : before_(folder.empty() ? folder : fs::current_path()) {
        if (!folder.empty()) fs::current_path(folder);
    }
    WorkingFolder(const WorkingFolder&) = delete;
    WorkingFolder& operator=(const WorkingFolder&) = delete;
    ~WorkingFolder() {
        std::error_code ignored;
        if (!before_.empty()) fs::current_path(before_, ignored);
    }

private:
    fs::path before_;
};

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

std::string own_toolkit_folder() { return (platform::user_data_folder() / "gridlens" / "cuda").string(); }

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
    // Where host code is built with clang, what has been fetched has no NVRTC of its own, and adds to the one in use.
    const bool uses_nvcc = platform::conventions().uses_nvcc;
    const fs::path in_fetched = fs::path(own_toolkit_folder()) / "bin/zig";
    const std::string zig = uses_nvcc ? "" : find_program(in_fetched, "zig");
    const fs::path in_toolkit = zig.empty() ? library : in_fetched;
    return {.library = library.string(),
            .include_folder =
                find_near(in_toolkit, {"include/cuda_fp16.h", "../include/cuda_fp16.h"}).parent_path().generic_string(),
            .nvcc = uses_nvcc ? find_program(library, "nvcc") : "",
            .assembler = find_program(in_toolkit, "ptxas"),
            .zig = zig,
            .version = major * 1000 + minor * 10,
            .architectures = architectures};
}

CompileOutput run_nvrtc(const CompileJob& job) {
    Source source = job.source;
    std::vector<std::string> option_texts = job.options;
    const bool needs_ascii = platform::conventions().nvrtc_needs_ascii;
    const bool is_respelled = needs_ascii && spell_names_in_ascii(source);
    const WorkingFolder folder(needs_ascii ? spell_folders_in_ascii(option_texts) : "");
    std::vector<const char*> header_names;
    std::vector<const char*> header_texts;
    for (const auto& [name, text] : source.headers) {
        header_names.push_back(name.c_str());
        header_texts.push_back(text.c_str());
    }
    nvrtcProgram program = nullptr;
    check(NVRTC(CreateProgram)(&program, source.text.c_str(), source.name.c_str(),
                               static_cast<int>(header_names.size()), header_texts.data(), header_names.data()));
    const std::unique_ptr<nvrtcProgram, decltype(&nvrtcDestroyProgram)> owner(&program, NVRTC(DestroyProgram));
    if (!job.instantiate.empty()) check(NVRTC(AddNameExpression)(program, job.instantiate.c_str()));

    std::vector<const char*> options(option_texts.size());
    std::ranges::transform(option_texts, options.begin(), &std::string::c_str);
    const nvrtcResult result = NVRTC(CompileProgram)(program, static_cast<int>(options.size()), options.data());
    CompileOutput output;
    output.log = read_text(program, NVRTC(GetProgramLogSize), NVRTC(GetProgramLog));
    if (is_respelled) output.log = with_names_restored(output.log);
    // CUDA 12.8 and 12.9 print this warning whenever the target is an older card. Earlier versions reject the option
    // that turns it off.
    if (output.log.starts_with("nvrtc: warning: Architectures prior")) output.log.erase(0, output.log.find('\n') + 1);
    if (result != NVRTC_SUCCESS && !output.log.empty()) throw Error(ErrorKind::CompileFailed, {output.log});
    check(result);
    output.ptx = read_text(program, NVRTC(GetPTXSize), NVRTC(GetPTX));
    if (is_respelled) output.ptx = with_names_restored(output.ptx);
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
