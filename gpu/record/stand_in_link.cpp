#include "gpu/record/stand_in_link.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "gpu/compile/clang.h"
#include "gpu/compile/code_cache.h"
#include "gpu/model/embedded_sources.h"
#include "gpu/model/error.h"
#include "gpu/platform/conventions.h"

namespace gridlens::record {
namespace {

using compile::ToolFolder;
using compile::Toolkit;

const std::filesystem::path stand_in_folder = "gpu/record/stand_in";

void compile_object(const ToolFolder& folder, const Toolkit& toolkit, const std::string& name, const std::string& text,
                    const char* optimisation, const std::stop_token& stop) {
    folder.write(name + ".cpp", text);
    std::vector<std::string> command{toolkit.nvcc, "-c", "-w", "-std=c++17"};
    if (toolkit.nvcc.empty()) command = compile::clang_command(toolkit);
    command.insert(command.end(), {optimisation, "-I.", name + ".cpp", "-o", name + ".o"});
    const auto [succeeded, log] = folder.run(command, tool_limit, stop);
    if (!succeeded) throw Error(ErrorKind::CompileFailed, {log});
}

/// Compiles the embedded files of one folder together, with those of its subfolder for this system.
std::string compile_folder(const Toolkit& toolkit, const std::filesystem::path& wanted, const char* optimisation,
                           const std::stop_token& stop) {
    const std::string& system = platform::conventions().name;
    const std::array folders{wanted, wanted / system.substr(0, system.find('-'))};
    return compile::cached_code(
        fmt::format("{} {} {} {}", toolkit.version, toolkit.nvcc + toolkit.zig, wanted.string(), stand_in_mark()), [&] {
            const ToolFolder folder;
            std::string all =
                fmt::format("[[gnu::used, gnu::section(\".note.gridlens\")]] static const char mark[] = \"{}\";\n",
                            stand_in_mark());
            for (const auto& [path, text] : embedded_sources()) {
                folder.write(path, text);
                if (path.ends_with(".cpp") &&
                    std::ranges::count(folders, std::filesystem::path(path).parent_path()) != 0)
                    all += fmt::format("#include \"{}\"\n", path);
            }
            compile_object(folder, toolkit, "all", all, optimisation, stop);
            return folder.read("all.o");
        });
}

/// The small letters that a function's name starts with, such as `cublas`.
std::string prefix_of(const std::string& name) {
    return name.substr(0, name.find_first_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ"));
}

/// Such as `cudaIpcGetMemHandle`, `cuMemMap`, `cufftPlan1d` or `nvtxRangePop`.
bool is_nvidia_function(const std::string& name) {
    const std::set<std::string> prefixes{"cuda",  "__cuda", "cu",  "cublas", "curand", "cufft", "cusparse", "cusolver",
                                         "cudnn", "nccl",   "npp", "nppi",   "nvtx",   "nvrtc", "nvml"};
    return prefixes.contains(prefix_of(name)) &&
           std::ranges::all_of(name, [](unsigned char c) { return std::isalnum(c) != 0 || c == '_'; });
}

bool is_in_libraries(const std::string& name) {
    return name.starts_with("cublas") || name.starts_with("curand") || name.starts_with("cusolver") ||
           name.starts_with("cudaGraphics") || name.starts_with("cudaGL");
}

std::set<std::string> drawing_libraries_for(const std::vector<std::string>& symbols) {
    const std::map<std::string, std::string> by_prefix{{"gl", "-lGL"},     {"glu", "-lGLU"},     {"glut", "-lglut"},
                                                       {"glew", "-lGLEW"}, {"__glew", "-lGLEW"}, {"glfw", "-lglfw"}};
    std::set<std::string> options;
    for (const std::string& symbol : symbols)
        if (const auto library = by_prefix.find(prefix_of(symbol)); library != by_prefix.end())
            options.insert(library->second);
    return options;
}

/// With `--default-stream per-thread`, a call that uses a stream gets a suffix. Its stub calls the plain function,
/// while a null stream means the thread's own. No such function takes a float or more than 16 words, so one stub suits
/// all.
constexpr std::string_view per_thread_stub = R"(
#define WORDS(T) T a, T b, T c, T d, T e, T f, T g, T h, T i, T j, T k, T l, T m, T n, T o, T p
#define PER_THREAD(name, plain)                                    \
    [[gnu::weak]] int plain_##name(WORDS(void*)) asm(#plain);      \
    int name(WORDS(void*)) {                                       \
        if (!plain_##name) gridlens_unsupported(#plain);           \
        gridlens_count_per_thread_call(1);                         \
        const int status = plain_##name(WORDS());                  \
        gridlens_count_per_thread_call(-1);                        \
        return status;                                             \
    }
void gridlens_count_per_thread_call(int);
)";

std::string stubs_for(const std::vector<std::string>& symbols) {
    std::string text =
        "extern \"C\" {\nvoid gridlens_unsupported(const char*);\nvoid gridlens_register_module(void (*)(void**));\n";
    text += per_thread_stub;
    for (const std::string& name : symbols)
        if (is_nvidia_function(name) && (name.ends_with("_ptsz") || name.ends_with("_ptds")))
            text += fmt::format("PER_THREAD({}, {})\n", name, name.substr(0, name.rfind('_')));
        else if (name.starts_with("__cudaRegisterLinkedBinary"))
            text += fmt::format("void {}(void (*names)(void**)) {{ gridlens_register_module(names); }}\n", name);
        else if (is_nvidia_function(name))
            text += fmt::format("void {0}() {{ gridlens_unsupported(\"{0}\"); }}\n", name);
    return text + "}\n";
}

}  // namespace

std::string stand_in_mark() {
    std::string all;
    for (const auto& [path, text] : embedded_sources())
        if (path.starts_with(stand_in_folder.string())) all += text;
    return fmt::format("{}{:016x}", stand_in_mark_start, std::hash<std::string>()(all));
}

std::vector<std::string> wrapped_functions() {
    const std::string size = typeid(std::size_t).name();
    return {"malloc", "calloc",        "realloc",       "free",   "_Zna" + size,
            "_ZdaPv", "_ZdaPv" + size, "_ZdlPv" + size, "fwrite", "fread"};
}

std::vector<std::string> undefined_symbols(const std::string& log) {
    std::set<std::string> names;
    // The first words are those of GNU's linker, and the second lld's.
    for (const auto& [before, after] :
         {std::pair<std::string_view, std::string_view>("undefined reference to `", "'\n"),
          {"undefined symbol: ", "\n"}}) {
        for (std::size_t at = 0; (at = log.find(before, at)) != std::string::npos;) {
            at += before.size();
            names.insert(log.substr(at, log.find(after, at) - at));
        }
    }
    return {names.begin(), names.end()};
}

ToolFolder::Finished link_with_stand_in(
    const ToolFolder& folder, const Toolkit& toolkit,
    const std::function<ToolFolder::Finished(const std::vector<std::string>&)>& link, const std::stop_token& stop) {
    folder.write("stand_in.o", compile_folder(toolkit, stand_in_folder, "-O1", stop));
    std::vector<std::string> more{(folder.path() / "stand_in.o").string()};
    ToolFolder::Finished linked = link(more);
    if (std::ranges::any_of(undefined_symbols(linked.log), is_in_libraries)) {
        folder.write("libraries.o", compile_folder(toolkit, stand_in_folder / "libraries", "-O3", stop));
        more.push_back((folder.path() / "libraries.o").string());
        linked = link(more);
    }
    const std::vector<std::string> undefined = undefined_symbols(linked.log);
    if (undefined.empty()) return linked;
    compile_object(folder, toolkit, "stubs", stubs_for(undefined), "-O1", stop);
    more.push_back((folder.path() / "stubs.o").string());
    if (!toolkit.nvcc.empty()) std::ranges::copy(drawing_libraries_for(undefined), std::back_inserter(more));
    return link(more);
}

}  // namespace gridlens::record
