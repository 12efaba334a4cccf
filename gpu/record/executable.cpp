#include "gpu/record/executable.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "gpu/compile/build.h"
#include "gpu/compile/clang.h"
#include "gpu/compile/nvcc.h"
#include "gpu/model/error.h"
#include "gpu/platform/conventions.h"
#include "gpu/platform/folders.h"
#include "gpu/record/stand_in_link.h"
#include "gpu/source/includes.h"

namespace gridlens::record {
namespace {

/// Gives `__FILE__` the file's own name, which nvcc itself must not be told.
std::string line_directive(const std::string& name) {
    std::string escaped;
    for (const unsigned char c : name) escaped += fmt::format("\\{:03o}", c);
    return fmt::format("#line 1 \"{}\"\n", escaped);
}

bool uses_openmp(const Project& project) {
    return std::ranges::any_of(project.all_files(),
                               [](const Source& file) { return file.text.find("<omp.h>") != std::string::npos; });
}

/// As plain nvcc does, this leaves the host code unoptimised: a beginner's mistakes then behave as they do without
/// gridlens.
std::string compile_host_code(const compile::Toolkit& toolkit, const Project& project, const Source& file,
                              int architecture, const std::stop_token& stop) {
    const std::string language = !is_host_file(file.name) ? "cuda" : file.name.ends_with(".c") ? "c" : "c++";
    compile::CompileJob job{source::ready_to_compile(file),
                            {fmt::format("-gencode=arch=compute_{0},code=compute_{0}", architecture), "-c", "-o",
                             "user.o", "-Xcompiler=-gdwarf-4,-g1"}};
    job.source.text.insert(0, line_directive(file.name));
    if (uses_openmp(project)) job.options.emplace_back("-Xcompiler=-fopenmp");
    if (language != "cuda") job.options.push_back("-x=" + language);
    if (language != "c") job.options.emplace_back("-std=c++17");
    if (!project.is_one_file()) job.options.emplace_back("-rdc=true");
    for (;; job.options.emplace_back("-rdc=true")) {
        try {
            const compile::ToolFolder folder;
            if (toolkit.nvcc.empty())
                compile::compile_with_clang(folder, toolkit, job.source, language, architecture, tool_limit, stop);
            else
                compile::compile_in(folder, toolkit, job, tool_limit, stop);
            return folder.read("user.o");
        } catch (const Error& error) {
            if (!compile::needs_separate_compilation(error) || job.options.back() == "-rdc=true")
                throw compile::with_missing_header_named(error);
        }
    }
}

std::vector<std::string> link_command(const compile::Toolkit& toolkit, const Project& project,
                                      const std::string& program) {
    std::vector<std::string> command{
        toolkit.nvcc,
        "-Wno-deprecated-gpu-targets",
        "--cudart=none",
        "--cudadevrt=none",
        "--no-device-link",
        uses_openmp(project) ? "-Xcompiler=-no-pie,-pthread,-fopenmp" : "-Xcompiler=-no-pie,-pthread",
        "-o",
        program};
    if (toolkit.nvcc.empty()) command = compile::lld_command(toolkit, program);
    for (const std::string& name : wrapped_functions())
        command.push_back((toolkit.nvcc.empty() ? "-wrap:" : "-Xlinker=--wrap=") + name);
    return command;
}

}  // namespace

Executable::Executable(const compile::Toolkit& toolkit, const Project& project, int architecture,
                       const std::stop_token& stop)
    : path_(project.built_program.empty() ? folder_.path() / ("program" + platform::conventions().program_suffix)
                                          : project.built_program),
      lines_(path_,
             std::filesystem::weakly_canonical(toolkit.nvcc.empty() ? toolkit.zig : toolkit.nvcc)
                 .parent_path()
                 .parent_path(),
             project.main_file().name) {
    if (project.built_program.empty()) build(toolkit, project, architecture, stop);
}

void Executable::build(const compile::Toolkit& toolkit, const Project& project, int architecture,
                       const std::stop_token& stop) const {
    if (!platform::can_run_programs_in(folder_.path()))
        throw Error(ErrorKind::TemporaryFolderNoExec, {folder_.path().parent_path().string()});
    std::vector<std::string> command = link_command(toolkit, project, path_.filename().string());
    std::vector<Source> files = project.all_files();
    // The files must register their kernels in this order, and MinGW runs their constructors from the last to the
    // first.
    if (toolkit.nvcc.empty()) std::ranges::reverse(files);
    for (const Source& file : files) {
        command.push_back(fmt::format("{}.o", command.size()));
        folder_.write(command.back(), compile_host_code(toolkit, project, file, architecture, stop));
    }
    const auto link = [&](const std::vector<std::string>& more) {
        std::vector<std::string> whole = command;
        whole.insert(whole.end(), more.begin(), more.end());
        return folder_.run(whole, tool_limit, stop);
    };
    const auto [succeeded, log] = link_with_stand_in(folder_, toolkit, link, stop);
    if (succeeded) return;
    const std::vector<std::string> undefined = undefined_symbols(log);
    if (std::ranges::count(undefined, "main") != 0) throw Error(ErrorKind::NotAProgram, {project.main_file().name});
    if (!undefined.empty()) throw Error(ErrorKind::MissingDefinitions, {fmt::format("{}", fmt::join(undefined, ", "))});
    throw Error(ErrorKind::LinkFailed, {log});
}

}  // namespace gridlens::record
