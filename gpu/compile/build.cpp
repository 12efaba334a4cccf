#include "gpu/compile/build.h"

#include <algorithm>
#include <filesystem>

#include "gpu/compile/names.h"
#include "gpu/compile/nvcc.h"
#include "gpu/compile/usual_names.h"
#include "gpu/ptx/parser.h"
#include "gpu/ptx/printer.h"
#include "gpu/source/device_code.h"
#include "gpu/source/formula.h"
#include "gpu/source/header_collector.h"
#include "gpu/source/includes.h"
#include "gpu/source/limits.h"
#include "gpu/source/outline.h"
#include "gpu/source/reached_code.h"
#include "gpu/source/undecoded.h"
#include "gpu/source/whole_file.h"

namespace gridlens::compile {
namespace {

using KernelName = std::optional<std::string>;

CompileJob make_job(const Toolkit& toolkit, const Source& source, const std::string& kernel, int architecture) {
    CompileJob job{
        source,
        {"-arch=compute_" + std::to_string(architecture), "-std=c++17", "--device-int128", "--no-source-include"}};
    // A template produces no code until it is instantiated.
    if (kernel.find('<') != std::string::npos) job.instantiate = kernel;
    for (const std::string& macro : source.macros) job.options.push_back("--define-macro=" + macro);
    for (const std::string& folder : source.include_folders) job.options.push_back("--include-path=" + folder);
    // With `--no-source-include`, NVIDIA's headers no longer find their neighbours by themselves.
    if (!toolkit.include_folder.empty())
        for (const char* below : {"", "/cccl", "/crt", "/cooperative_groups", "/cooperative_groups/details"})
            job.options.push_back("--include-path=" + toolkit.include_folder + below);
    return job;
}

Build build(Compiler& compiler, const CompileJob& job, const char* option, const KernelName& kernel,
            const std::stop_token& stop) {
    CompileJob full = job;
    full.options.emplace_back(option);
    const CompileOutput output = compiler.compile(full, stop);
    Build built{job, ptx::in_ascii(output.ptx), {}, {}};
    built.module = ptx::parse(built.ptx);
    for (auto& [number, path] : built.module.files)
        if (job.is_whole_file && std::filesystem::path(path).filename() == nvcc_source_name) path = job.source.name;
    if (kernel)
        built.entry =
            choose_kernel(built.module, job.instantiate.empty() ? *kernel : output.instantiated, job.source.name).name;
    return built;
}

bool log_has(const Error& error, std::initializer_list<std::string_view> phrases) {
    return error.kind() == ErrorKind::CompileFailed && std::ranges::any_of(phrases, [&](std::string_view phrase) {
               return error.values().front().find(phrase) != std::string::npos;
           });
}

/// Compiles with NVRTC. If that fails for lack of something that nvcc provides by default, adds it and tries again. It
/// is not added from the start, because a text may define `uint64_t` or `M_PI` in its own way.
Build build_as_nvcc_would(Compiler& compiler, CompileJob job, const KernelName& kernel, const std::stop_token& stop) {
    for (bool has_names = false, has_halves = false, has_default_device = false;;) {
        try {
            return build(compiler, job, "-lineinfo", kernel, stop);
        } catch (const Error& error) {
            if (!has_names && log_has(error, {"is undefined", "has no member", "namespace name"})) {
                has_names = true;
                job.source.headers[std::string(usual_names_header)] = usual_names();
                job.options.push_back("--pre-include=" + std::string(usual_names_header));
            } else if (!has_halves && log_has(error, {"half\" is", "half2\" is", "bfloat16\" is", "bfloat162\" is"})) {
                // PyTorch's headers, which are left out, bring these.
                has_halves = true;
                job.options.insert(job.options.end(), {"--pre-include=cuda_fp16.h", "--pre-include=cuda_bf16.h"});
            } else if (!has_default_device && log_has(error, {"execution space annotations"}) &&
                       source::Outline(job.source.text).names_of(source::Item::HostFunction).empty()) {
                // NVRTC takes a generic lambda for a host function.
                has_default_device = true;
                job.options.emplace_back("--device-as-default-execution-space");
            } else {
                throw;
            }
        }
    }
}

/// Does for NVRTC what nvcc's linker would.
void link_by_including(CompileJob& job, const Source& source) {
    if (source::is_in_project(source))
        job.source.text += "\n#include \"" + std::string(source::linked_files_header) + "\"\n";
    if (source::is_in_project(source) || source::without_launches_from_kernels(source.text) != source.text)
        job.options.emplace_back("-rdc=true");
}

/// Compiles the text without its host code. Macros can make device code look like host code, so if that fails, the
/// unchanged text is tried too.
Build build_device_code(Compiler& compiler, const Source& source, const KernelName& kernel, int architecture,
                        const std::stop_token& stop) {
    const CompileJob unchanged = make_job(compiler.toolkit(), source, kernel.value_or(""), architecture);
    CompileJob job = unchanged;
    job.source.text = source::device_code(source, compiler.toolkit().nvcc.empty());
    if (compiler.toolkit().nvcc.empty()) link_by_including(job, source);
    try {
        return build_as_nvcc_would(compiler, job, kernel, stop);
    } catch (const Error& first) {
        if (first.kind() == ErrorKind::CompilerStopped || job == unchanged) throw;
        try {
            return build_as_nvcc_would(compiler, unchanged, kernel, stop);
        } catch (const Error&) {
            throw Error(first);
        }
    }
}

Build build_whole_file(Compiler& compiler, const Source& source, const KernelName& kernel, int architecture,
                       const std::stop_token& stop) {
    CompileJob job{source, {"-arch=compute_" + std::to_string(architecture), "-std=c++17"}, {}, true};
    if (source::is_in_project(source)) job.options.emplace_back("-rdc=true");
    for (;;) {
        try {
            return build(compiler, job, "-lineinfo", kernel, stop);
        } catch (const Error& error) {
            const bool lacks_instance =
                (error.kind() == ErrorKind::UnknownKernel || error.kind() == ErrorKind::NoKernel) && kernel &&
                kernel->find('<') != std::string::npos;
            if (lacks_instance && job.instantiate.empty())
                job.instantiate = *kernel;
            else if (needs_separate_compilation(error) && job.options.back() != "-rdc=true")
                job.options.emplace_back("-rdc=true");
            else
                throw;
        }
    }
}

/// Whether NVRTC's first error is in a header, or is a missing header. nvcc may succeed then, whereas a mistake in the
/// text itself is not worth a slow second compile.
bool blames_a_header(const Error& error, const Source& source) {
    const std::string& log = error.values().front();
    const std::size_t line = log.rfind('\n', log.find("error")) + 1;
    return log_has(error, {"open source file"}) || log.compare(line, source.name.size() + 1, source.name + '(') != 0;
}

Build build_with_either_compiler(Compiler& compiler, const Source& source, const KernelName& kernel, int architecture,
                                 const std::stop_token& stop) {
    if (source::is_ptx(source.text)) {
        Build built{{}, ptx::in_ascii(source.text), ptx::parse(source.text), {}};
        if (kernel) built.entry = choose_kernel(built.module, *kernel, source.name).name;
        return built;
    }
    const bool has_nvcc = !compiler.toolkit().nvcc.empty() && !source::is_only_for_pytorch(source.text);
    std::optional<Error> host_error;
    std::optional<Error> own_error;
    if (has_nvcc && (source::is_in_project(source) || source::is_program(source.text))) {
        try {
            return build_whole_file(compiler, source, kernel, architecture, stop);
        } catch (const Error& error) {
            if (error.kind() != ErrorKind::CompileFailed && error.kind() != ErrorKind::NoHostCompiler) throw;
            host_error = with_missing_header_named(error);
        }
    }
    try {
        // A mistake in the host code need not keep a kernel from running.
        Build built = build_device_code(compiler, source, kernel, architecture, stop);
        built.host_error = host_error;
        return built;
    } catch (const Error& error) {
        if (host_error && error.kind() == ErrorKind::CompileFailed) throw Error(*host_error);
        if (!has_nvcc || error.kind() != ErrorKind::CompileFailed) throw with_missing_header_named(error);
        if (!blames_a_header(error, source)) own_error = error;
        // Two failures in the text itself are still worth trying with nvcc: NVRTC lacks the types of `cuda.h`, and is
        // stricter about spaces after `extern "C"`.
        if (own_error && source.text.find("cuda.h") == std::string::npos &&
            source.text.find("\"C\"_") == std::string::npos)
            throw;
    }
    try {
        return build_whole_file(compiler, source, kernel, architecture, stop);
    } catch (const Error& error) {
        throw own_error.value_or(with_missing_header_named(error));
    }
}

Build build_reached_code(Compiler& compiler, const Source& source, const KernelName& kernel, int architecture,
                         const std::stop_token& stop) {
    const Source whole = source::with_headers_copied(source);
    source::require_within_limits(whole);
    CompileJob job = make_job(compiler.toolkit(),
                              source::ready_to_compile(source::with_only_reached_code(whole, kernel.value_or(""))),
                              kernel.value_or(""), architecture);
    link_by_including(job, source);
    try {
        return build_as_nvcc_would(compiler, job, kernel, stop);
    } catch (const Error& error) {
        throw with_missing_header_named(error);
    }
}

/// Where there is no nvcc to take over, a program or a header that NVRTC refuses is cut down to its device code.
Build build_any_way(Compiler& compiler, const Source& source, const KernelName& kernel, int architecture,
                    const std::stop_token& stop) {
    try {
        return build_with_either_compiler(compiler, source::ready_to_compile(source), kernel, architecture, stop);
    } catch (const Error& error) {
        const bool may_be_host_code = error.kind() == ErrorKind::MissingHeader ||
                                      (error.kind() == ErrorKind::CompileFailed &&
                                       (source::is_program(source.text) || source::is_in_project(source) ||
                                        blames_a_header(error, source) || log_has(error, {"dynamic initialization"})));
        if (!may_be_host_code || !compiler.toolkit().nvcc.empty() || source::read_formula(source)) throw;
    }
    return build_reached_code(compiler, source, kernel, architecture, stop);
}

bool lacks_nvidias_header(const Toolkit& toolkit, const std::string& header) {
    const auto starts = {"cooperative_groups", "cuda/", "cuda_", "cuComplex.h", "mma.h", "cub/", "thrust/", "vector_"};
    return !std::filesystem::exists(std::filesystem::path(toolkit.include_folder) / "cuda_runtime.h") &&
           std::ranges::any_of(starts, [&](const char* start) { return header.starts_with(start); });
}

/// Removes from the error's text the folder names that `source::ready_to_compile` invented.
Error with_users_names(const Error& error) {
    std::vector<std::string> values = error.values();
    for (std::string& text : values)
        for (std::size_t at = 0; (at = text.find(source::header_folder, at)) != std::string::npos;)
            text.erase(at, std::max(text.find('/', at) + 1, at + source::header_folder.size()) - at);
    return Error(error.kind(), values);
}

}  // namespace

Error with_missing_header_named(const Error& error) {
    if (error.kind() != ErrorKind::CompileFailed) return error;
    const std::string& log = error.values().front();
    for (const auto& [before, after] :
         {std::pair<std::string_view, std::string_view>("fatal error: '", "' file not found"),
          {"fatal error: ", ": No such file"},
          {"open source file \"", "\""}}) {
        const std::size_t start = log.find(before);
        const std::size_t end = start == std::string::npos ? start : log.find(after, start + before.size());
        if (end != std::string::npos)
            return Error(ErrorKind::MissingHeader,
                         {log, log.substr(start + before.size(), end - start - before.size())});
    }
    return error;
}

bool needs_separate_compilation(const Error& error) {
    return log_has(error, {"separate compilation", "from a __global__ function", "from a __device__ function"}) &&
           !log_has(error, {"calling a __host__ function"});
}

Build build_optimised(Compiler& compiler, const Source& source, const KernelName& kernel, int architecture,
                      const std::stop_token& stop) {
    source::require_within_limits(source);
    source::refuse_ambiguous_comments(source);
    if (kernel && kernel->find_first_of("\r\n") != std::string::npos) throw Error(ErrorKind::BrokenName, {*kernel});
    try {
        return build_any_way(compiler, source, kernel, architecture, stop);
    } catch (const Error& error) {
        if (error.kind() == ErrorKind::MissingHeader && lacks_nvidias_header(compiler.toolkit(), error.values().back()))
            throw Error(ErrorKind::NeedsToolkit, {error.values().back()});
        if (log_has(error, {source::outside_header_mark})) throw Error(ErrorKind::OutsideHeader);
        throw with_users_names(error);
    }
}

Build build_debug(Compiler& compiler, const Source& source, const Build& optimised, const std::string& kernel,
                  const std::stop_token& stop) {
    if (optimised.job) return build(compiler, *optimised.job, "-G", kernel, stop);
    if (source.debug_ptx.empty()) return optimised;
    Build built{{}, source.debug_ptx, ptx::parse(source.debug_ptx), {}};
    built.entry = choose_kernel(built.module, kernel, source.name).name;
    return built;
}

}  // namespace gridlens::compile
