#include "gpu/record/executable.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <sys/statvfs.h>
#include <algorithm>
#include <set>
#include <sstream>

#include "gpu/compile/code_cache.h"
#include "gpu/compile/nvcc.h"
#include "gpu/device/own_code.h"
#include "gpu/model/error.h"
#include "gpu/source/includes.h"

namespace gridlens::record {
namespace {

using compile::ToolFolder;
using compile::Toolkit;

constexpr std::chrono::seconds tool_limit(120);
constexpr const char* program_name = "program";

std::string compile_stand_in(const Toolkit& toolkit, int architecture, const std::stop_token& stop) {
    std::string inputs = fmt::format("{} {} {}", toolkit.version, toolkit.nvcc, architecture);
    for (const auto& [path, text] : device::own_sources()) inputs += text;
    return compile::cached_code(inputs, [&] {
        const ToolFolder folder;
        std::string all;
        for (const auto& [path, text] : device::own_sources()) {
            folder.write(path, text);
            if (path.ends_with(".cpp")) all += fmt::format("#include \"{}\"\n", path);
        }
        folder.write("all.cpp", all);
        const auto [succeeded, log] =
            folder.run({toolkit.nvcc, "-c", "-w", "-std=c++17", "-O1", "-I.",
                        fmt::format("-DGRIDLENS_ARCHITECTURE={}", architecture), "all.cpp", "-o", "all.o"},
                       tool_limit, stop);
        if (!succeeded) throw Error(Problem::CompileFailed, {log});
        return folder.read("all.o");
    });
}

/// Gives `__FILE__` the file's own name, which nvcc itself must not be told.
std::string line_directive(const std::string& name) {
    std::string escaped;
    for (const unsigned char c : name) escaped += fmt::format("\\{:03o}", c);
    return fmt::format("#line 1 \"{}\"\n", escaped);
}

std::set<std::string> undefined_in(const std::string& log) {
    constexpr std::string_view phrase = "undefined reference to `";
    std::set<std::string> names;
    for (std::size_t at = 0; (at = log.find(phrase, at)) != std::string::npos;) {
        at += phrase.size();
        names.insert(log.substr(at, log.find("'\n", at) - at));
    }
    return names;
}

/// Such as `cudaGraphLaunch`, `cuMemMap`, `cublasSgemm_v2` or `nvtxRangePop`.
bool is_nvidias(const std::string& name) {
    const std::size_t capital = name.find_first_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ");
    const std::set<std::string> prefixes{"cuda",  "__cuda", "cu",  "cublas", "curand", "cufft", "cusparse", "cusolver",
                                         "cudnn", "nccl",   "npp", "nppi",   "nvtx",   "nvrtc", "nvml"};
    return prefixes.contains(name.substr(0, capital)) &&
           std::ranges::all_of(name, [](unsigned char c) { return std::isalnum(c) != 0 || c == '_'; });
}

}  // namespace

Executable::Executable(const Toolkit& toolkit, const Source& source, int architecture, const std::stop_token& stop)
    : source_name_(source.name) {
    if (struct statvfs mount{}; statvfs(folder_.path().c_str(), &mount) == 0 && (mount.f_flag & ST_NOEXEC) != 0)
        throw Error(Problem::TemporaryFolderNoExec, {folder_.path().parent_path()});
    // As plain nvcc does, this leaves the host code unoptimised: a beginner's slips then do what they do at home.
    compile::Job job{
        source::ready_to_compile(source),
        {"-c", "-o", "user.o", "-std=c++17", fmt::format("-gencode=arch=compute_{0},code=compute_{0}", architecture),
         "-Xcompiler=-gdwarf-4,-g1"}};
    job.source.text.insert(0, line_directive(source.name));
    const bool uses_openmp = source.text.find("<omp.h>") != std::string::npos;
    if (uses_openmp) job.options.emplace_back("-Xcompiler=-fopenmp");
    compile::compile_in(folder_, toolkit, job, tool_limit, stop);
    folder_.write("stand_in.o", compile_stand_in(toolkit, architecture, stop));
    link(toolkit, uses_openmp, stop);
}

std::filesystem::path Executable::path() const { return folder_.path() / program_name; }

void Executable::link(const Toolkit& toolkit, bool uses_openmp, const std::stop_token& stop) const {
    std::vector<std::string> command{toolkit.nvcc,
                                     "-Wno-deprecated-gpu-targets",
                                     "--cudart=none",
                                     "--cudadevrt=none",
                                     "--no-device-link",
                                     "-Xcompiler=-no-pie,-pthread",
                                     "user.o",
                                     "stand_in.o",
                                     "-o",
                                     program_name};
    for (const char* name :
         {"malloc", "calloc", "realloc", "free", "_Znam", "_ZdaPv", "_ZdaPvm", "_ZdlPvm", "fwrite", "fread"})
        command.push_back(fmt::format("-Xlinker=--wrap={}", name));
    if (uses_openmp) command.emplace_back("-Xcompiler=-fopenmp");
    ToolFolder::Finished linked = folder_.run(command, tool_limit, stop);
    if (linked.succeeded) return;
    const std::set<std::string> undefined = undefined_in(linked.log);
    if (undefined.contains("main")) throw Error(Problem::NotAProgram, {source_name_});
    // A program may never get to the call that is missing, so each stops it only then.
    std::string stubs = "void gridlens_lacks(const char*);\n";
    std::vector<std::string> foreign;
    for (const std::string& name : undefined)
        if (is_nvidias(name))
            stubs += fmt::format("void {0}(void) {{ gridlens_lacks(\"{0}\"); }}\n", name);
        else
            foreign.push_back(name);
    if (!foreign.empty()) throw Error(Problem::MissingDefinitions, {fmt::format("{}", fmt::join(foreign, ", "))});
    folder_.write("missing.c", stubs);
    command.emplace_back("missing.c");
    linked = folder_.run(command, tool_limit, stop);
    if (!linked.succeeded) throw Error(Problem::LinkFailed, {linked.log});
}

SourceLine Executable::line_of(const protocol::Callers& callers) {
    std::vector<protocol::Word> unknown;
    // The program lies low, and the system's libraries high.
    for (const protocol::Word address : callers)
        if (lines_.try_emplace(address).second && address != 0 && address >> 32 == 0) unknown.push_back(address);
    if (!unknown.empty()) look_up(unknown);
    SourceLine in_header;
    for (const protocol::Word address : callers) {
        for (const SourceLine& line : lines_[address]) {
            if (line.file == source_name_) return line;
            if (in_header.line == 0) in_header = line;
        }
    }
    return in_header;
}

void Executable::look_up(const std::vector<protocol::Word>& addresses) {
    std::vector<std::string> command{"addr2line", "--addresses", "--inlines", "--exe", program_name};
    command.reserve(command.size() + addresses.size());
    // A return address is that of what follows the call.
    for (const protocol::Word address : addresses) command.push_back(fmt::format("{:x}", address - 1));
    std::istringstream found(folder_.run(command, tool_limit, {}).log);
    protocol::Word address = 0;
    for (std::string row; std::getline(found, row);) {
        if (row.starts_with("0x")) address = std::stoull(row, nullptr, 16) + 1;
        const std::size_t colon = row.rfind(':');
        if (!row.starts_with(folder_.path().string()) || colon == std::string::npos) continue;
        const std::string file = std::filesystem::path(row.substr(0, colon)).filename();
        const auto line = static_cast<int>(std::strtol(row.c_str() + colon + 1, nullptr, 10));
        if (line != 0 && file != compile::nvcc_prelude_name && !file.starts_with("tmpxft_"))
            lines_[address].push_back({file, line});
    }
}

}  // namespace gridlens::record
