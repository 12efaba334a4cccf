#include "gpu/record/executable.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "gpu/compile/build.h"
#include "gpu/compile/nvcc.h"
#include "gpu/model/error.h"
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

/// As plain nvcc does, this leaves the host code unoptimised: a beginner's mistakes then behave as they do without
/// gridlens.
std::string compile_host_code(const compile::Toolkit& toolkit, const Source& source, std::vector<std::string> options,
                              const std::stop_token& stop) {
    options.insert(options.end(), {"-c", "-o", "user.o", "-Xcompiler=-gdwarf-4,-g1"});
    if (!source.name.ends_with(".c")) options.emplace_back("-std=c++17");
    compile::CompileJob job{source::ready_to_compile(source), std::move(options)};
    job.source.text.insert(0, line_directive(source.name));
    for (;; job.options.emplace_back("-rdc=true")) {
        try {
            const compile::ToolFolder folder;
            compile::compile_in(folder, toolkit, job, tool_limit, stop);
            return folder.read("user.o");
        } catch (const Error& error) {
            if (!compile::needs_separate_compilation(error) || job.options.back() == "-rdc=true")
                throw compile::with_missing_header_named(error);
        }
    }
}

}  // namespace

Executable::Executable(const compile::Toolkit& toolkit, const Project& project, int architecture,
                       const std::stop_token& stop)
    : path_(project.built_program.empty() ? folder_.path() / "program" : project.built_program),
      lines_(path_, std::filesystem::weakly_canonical(toolkit.nvcc).parent_path().parent_path(),
             project.main_file().name) {
    if (project.built_program.empty()) build(toolkit, project, architecture, stop);
}

void Executable::build(const compile::Toolkit& toolkit, const Project& project, int architecture,
                       const std::stop_token& stop) const {
    if (!platform::can_run_programs_in(folder_.path()))
        throw Error(ErrorKind::TemporaryFolderNoExec, {folder_.path().parent_path()});
    std::vector<std::string> command{toolkit.nvcc,
                                     "-Wno-deprecated-gpu-targets",
                                     "--cudart=none",
                                     "--cudadevrt=none",
                                     "--no-device-link",
                                     "-Xcompiler=-no-pie,-pthread",
                                     "-o",
                                     path_.filename()};
    for (const char* name : wrapped_functions) command.push_back(fmt::format("-Xlinker=--wrap={}", name));
    std::vector<std::string> options{fmt::format("-gencode=arch=compute_{0},code=compute_{0}", architecture)};
    const std::vector<Source> files = project.all_files();
    if (std::ranges::any_of(files, [](const Source& file) { return file.text.find("<omp.h>") != std::string::npos; }))
        for (auto* words : {&options, &command}) words->emplace_back("-Xcompiler=-fopenmp");
    if (!project.is_one_file()) options.emplace_back("-rdc=true");
    for (const Source& file : files) {
        std::vector<std::string> own = options;
        if (is_host_file(file.name)) own.emplace_back(file.name.ends_with(".c") ? "-x=c" : "-x=c++");
        command.push_back(fmt::format("{}.o", command.size()));
        folder_.write(command.back(), compile_host_code(toolkit, file, std::move(own), stop));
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
