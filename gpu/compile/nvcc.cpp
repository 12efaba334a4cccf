#include "gpu/compile/nvcc.h"

#include <fmt/format.h>

#include "gpu/compile/tool_folder.h"
#include "gpu/model/error.h"
#include "gpu/source/whole_file.h"

namespace gridlens::compile {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view instance_variable = "gridlens_instance";

std::string folder_link(std::size_t index) { return fmt::format("gridlens_folder_{}", index); }

/// Writes the job's files into `folder`, and returns the options with which nvcc finds them.
std::vector<std::string> lay_out(const ToolFolder& folder, const CompileJob& job) {
    const Source& source = job.source;
    const std::string instance =
        job.instantiate.empty() ? ""
                                : fmt::format("\n\n__device__ auto {} = &{};\n", instance_variable, job.instantiate);
    const std::string linked =
        source::is_in_project(source) ? fmt::format("\n\n#include \"{}\"\n", source::linked_files_header) : "";
    // The headers are written before the links are made, so that no header's name can lead through a link and overwrite
    // one of the user's files.
    lay_out_source(folder, source, linked + instance);
    std::vector<std::string> options{"--pre-include", std::string(nvcc_prelude_name), "-I" + laid_out_sources,
                                     "-Xcompiler=-idirafter," + laid_out_libraries};
    // The user's include folders are reached through links, so that their names stay off the command line.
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
                                     "--extended-lambda", fmt::format("{}/{}", laid_out_sources, nvcc_source_name)});
    command.insert(command.end(), job.options.begin(), job.options.end());
    auto [succeeded, log] = folder.run(command, limit, stop);
    if (succeeded) return;
    for (const char* phrase :
         {"Failed to preprocess host compiler properties", "cannot execute 'cc1plus'", "gcc: No such file"})
        if (log.find(phrase) != std::string::npos && log.find(nvcc_source_name) == std::string::npos)
            throw Error(ErrorKind::NoHostCompiler);
    log = with_own_names(std::move(log), folder, job.source);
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
