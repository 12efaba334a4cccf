#include "gpu/record/build_hooks.h"

#include <algorithm>
#include <fstream>
#include <iostream>
#include <set>

#include "gpu/compile/compiler.h"
#include "gpu/model/error.h"
#include "gpu/platform/conventions.h"
#include "gpu/platform/folders.h"
#include "gpu/platform/process.h"
#include "gpu/record/build_notes.h"
#include "gpu/record/project.h"
#include "gpu/record/stand_in_link.h"

namespace gridlens::record {
namespace {

namespace fs = std::filesystem;
using Words = std::vector<std::string>;

constexpr std::array hooked_parts{"cc1", "cc1plus", "collect2"};
// These tell the hooks that they are hooks, and which toolkit compiles the stand-in.
constexpr const char* nvcc_variable = "GRIDLENS_BUILD_NVCC";
constexpr const char* version_variable = "GRIDLENS_BUILD_CUDA_VERSION";

/// nvcc's own version of this file registers all separately compiled files as one module.
constexpr const char* device_link_stub = R"(
extern "C" {
void gridlens_register_module(void (*)(void**));
#define DEFINE_REGISTER_FUNC(id) void __cudaRegisterLinkedBinary##id(void (*names)(void**)) { gridlens_register_module(names); }
#include REGISTERLINKBINARYFILE
}
)";

std::string setting(const char* name) {
    const char* value = std::getenv(name);
    return value != nullptr ? value : "";
}

int run_to_end(platform::ProcessSetup setup) {
    setup.program = setup.arguments.front();
    const platform::ExitStatus status = platform::Process(std::move(setup)).wait();
    return status.signal != 0 ? 128 + status.signal : status.code;
}

/// GCC names itself in `COLLECT_GCC`.
std::string real_part(const std::string& name) {
    const compile::ToolFolder folder;
    std::string found = folder.run({setting("COLLECT_GCC"), "-print-prog-name=" + name}, tool_limit, {}).log;
    return found.erase(found.find_last_not_of('\n') + 1);
}

bool has(const Words& words, std::string_view word) { return std::ranges::find(words, word) != words.end(); }

/// GCC gives its compiler each option's value as a word of its own.
Words values_of(const Words& words, std::initializer_list<std::string_view> options) {
    Words values;
    for (std::size_t index = 0; index + 1 < words.size(); ++index)
        if (std::ranges::find(options, words[index]) != options.end()) values.push_back(words[++index]);
    return values;
}

/// Nothing unless this run makes the host code of one of the user's files. For CUDA, that is a run of the preprocessor,
/// since the later runs get only nvcc's own files.
std::optional<BuildNote> note_for(const Words& words) {
    const Words macros = values_of(words, {"-D"});
    const auto is_device_pass = [](const std::string& macro) { return macro.starts_with("__CUDA_ARCH__"); };
    const bool is_cuda = has(macros, "__CUDACC__");
    if (has(words, "-E") != is_cuda || std::ranges::any_of(macros, is_device_pass)) return std::nullopt;
    const Words not_sources = values_of(words, {"-o", "-include", "-MF", "-MT", "-MD", "-MMD", "-MQ", "-dumpbase"});
    const auto source = std::find_if(words.begin() + 1, words.end(), [&](const std::string& word) {
        return !word.starts_with('-') && !has(not_sources, word) && fs::is_regular_file(word);
    });
    if (source == words.end() || (!is_cuda && !is_host_file(*source))) return std::nullopt;
    BuildNote note{fs::absolute(*source).string()};
    for (const std::string& macro : macros) {
        if (is_cuda && macro.starts_with("__CUDA_ARCH_LIST__="))
            note.architecture = std::stoi(macro.substr(macro.find_last_of("=,") + 1)) / 10;
        // nvcc defines these itself.
        if (!macro.starts_with("__CUDA") && !macro.starts_with("__NV") && !macro.starts_with("CUDA_DOUBLE_MATH"))
            note.macros.push_back(macro);
    }
    const std::string toolkit =
        (fs::weakly_canonical(setting(nvcc_variable)).parent_path().parent_path() / "").string();
    for (const std::string& folder : values_of(words, {"-I", "-isystem"})) {
        const std::string path = fs::weakly_canonical(fs::absolute(folder)).string();
        if (!path.starts_with(toolkit + "include") && !path.starts_with(toolkit + "targets"))
            note.include_folders.push_back(path);
    }
    return note;
}

int compile_with_notes(Words words) {
    const compile::ToolFolder folder;

    const Words outputs = values_of(words, {"-o"});
    const std::optional<BuildNote> note = note_for(words);
    if (std::ranges::none_of(words, [](const std::string& word) { return word.starts_with("-g"); }))
        words.emplace_back("-g1");
    for (std::string& word : words) {
        if (!word.ends_with("/crt/link.stub")) continue;
        folder.write("link.cpp", device_link_stub);
        word = (folder.path() / "link.cpp").string();
    }
    const int status = run_to_end({.program = {}, .arguments = words});
    if (status != 0 || !note || outputs.empty()) return status;
    if (outputs.back().ends_with(".ii"))
        std::ofstream(outputs.back(), std::ios::app) << "asm(\"" << assembly_for(*note) << "\");\n";
    else if (outputs.back().ends_with(".s"))
        std::ofstream(outputs.back(), std::ios::app) << assembly_for(*note) << '\n';
    return status;
}

/// Takes an option such as `-lcudart_static`, or a path such as `/opt/libcublas.so.13`.
bool is_nvidia_library(const std::string& word) {
    const std::set<std::string> names{"cudart", "cudadevrt", "cuda",     "cublas", "cublasLt", "curand",
                                      "cufft",  "cusparse",  "cusolver", "cudnn",  "culibos",  "nvrtc"};
    const std::string file = fs::path(word).filename().string();
    const std::string name = word.starts_with("-l")                             ? word.substr(2)
                             : file.starts_with("lib") && !file.ends_with(".o") ? file.substr(3, file.find('.') - 3)
                                                                                : "";
    return names.contains(name.substr(0, name.find("_static")));
}

int link_for_record(Words words) {
    const auto first_library = std::ranges::find_if(words, is_nvidia_library);
    if (first_library == words.end() || has(words, "-shared") || has(words, "-r"))
        return run_to_end({.program = {}, .arguments = words});
    // Lines are found by fixed addresses, and the program's allocations need the addresses where it would otherwise
    // lie.
    std::ranges::replace(words, std::string("-pie"), std::string("-no-pie"));
    const std::ptrdiff_t place = first_library - words.begin();
    std::erase_if(words, is_nvidia_library);
    for (const std::string& name : wrapped_functions()) words.push_back("--wrap=" + name);
    const compile::ToolFolder folder;
    const auto link = [&](Words more) {
        more.insert(more.end(), {"-lstdc++", "-lm", "-lpthread", "-ldl"});
        Words whole = words;
        whole.insert(whole.begin() + place, more.begin(), more.end());
        const platform::File log = platform::File::create(folder.path() / "link.txt");
        const int status = run_to_end({.program = {},
                                       .arguments = whole,
                                       .files = {{platform::standard_error, &log}},
                                       .environment = {{"LC_ALL", "C"}}});
        return compile::ToolFolder::Finished{status == 0, folder.read("link.txt")};
    };
    compile::Toolkit toolkit;
    toolkit.nvcc = setting(nvcc_variable);
    toolkit.version = std::stoi(setting(version_variable));
    const auto [succeeded, log] = link_with_stand_in(folder, toolkit, link, {});
    std::cerr << log;
    return succeeded ? 0 : 1;
}

}  // namespace

int run_build(const Words& command) {
    if (!platform::conventions().uses_nvcc) throw Error(ErrorKind::BuildNeedsLinux);
    compile::Compiler compiler;
    const compile::Toolkit& toolkit = compiler.toolkit();
    if (toolkit.nvcc.empty()) throw Error(ErrorKind::NoNvcc);
    const compile::ToolFolder folder;
    if (!platform::can_run_programs_in(folder.path()))
        throw Error(ErrorKind::TemporaryFolderNoExec, {folder.path().parent_path().string()});
    for (const char* part : hooked_parts)
        fs::create_symlink(fs::canonical(platform::own_program()), folder.path() / part);
    try {
        // A cache of compilers' results would hand back objects that have no notes.
        return run_to_end(
            {.program = {},
             .arguments = command,
             .environment = {{"COMPILER_PATH", folder.path().string()},
                             {"CCACHE_DISABLE", "1"},
                             {nvcc_variable, toolkit.nvcc},
                             {version_variable, std::to_string(toolkit.version)},
                             {"PATH", setting("PATH") + ':' + fs::path(toolkit.nvcc).parent_path().string()}}});
    } catch (const std::system_error& failure) {
        throw Error(ErrorKind::BuildNotStarted, {command.front(), failure.code().message()});
    }
}

std::optional<int> serve_if_started_by_gcc(const Words& arguments) {
    const std::string part = arguments.empty() ? "" : fs::path(arguments.front()).filename().string();
    if (setting(nvcc_variable).empty() || std::ranges::count(hooked_parts, part) == 0) return std::nullopt;
    Words words = arguments;
    words.front() = real_part(part);
    return part == "collect2" ? link_for_record(std::move(words)) : compile_with_notes(std::move(words));
}

}  // namespace gridlens::record
