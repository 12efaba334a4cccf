#include "gpu/compile/compiled_kernel.h"

#include <algorithm>
#include <utility>

#include "gpu/compile/debug_info.h"
#include "gpu/compile/names.h"
#include "gpu/compile/shared_declarations.h"
#include "gpu/compile/signature.h"
#include "gpu/ptx/parser.h"
#include "gpu/source/device_code.h"
#include "gpu/source/formula.h"
#include "gpu/trace/lowering.h"

namespace gridlens {
namespace {

struct Build {
    std::string ptx;
    ptx::Module module;
    std::string entry;

    [[nodiscard]] const ptx::Function& kernel() const { return *module.function(entry); }
};

compile::Job make_job(const compile::Toolkit& toolkit, const Source& source, const std::string& kernel,
                      int architecture) {
    compile::Job job{source, {"-arch=compute_" + std::to_string(architecture), "-std=c++17", "--device-int128"}};
    // A template has no code until it is asked for.
    if (kernel.find('<') != std::string::npos) job.instantiate = kernel;
    for (const std::string& macro : source.macros) job.options.push_back("--define-macro=" + macro);
    for (const std::string& folder : source.include_folders) job.options.push_back("--include-path=" + folder);
    if (!toolkit.include_folder.empty())
        for (const char* below : {"", "/cccl"})
            job.options.push_back("--include-path=" + toolkit.include_folder + below);
    return job;
}

Build build(compile::Compiler& compiler, compile::Job job, const char* option, const std::string& kernel,
            const std::stop_token& stop) {
    job.options.emplace_back(option);
    compile::Output output = compiler.compile(job, stop);
    Build built{std::move(output.ptx), {}, {}};
    built.module = ptx::parse(built.ptx);
    built.entry =
        compile::choose_kernel(built.module, job.instantiate.empty() ? kernel : output.instantiated, job.source.name)
            .name;
    return built;
}

/// Leaves in `job` the text that compiled. Macros can make device code look like the host's, so the text as it is gets
/// a try too.
Build build_device_code(compile::Compiler& compiler, compile::Job& job, const std::string& kernel,
                        const std::stop_token& stop) {
    const std::string whole = std::exchange(job.source.text, source::device_code(job.source));
    try {
        return build(compiler, job, "-lineinfo", kernel, stop);
    } catch (const Error& first) {
        if (first.problem() == Problem::CompilerStopped || std::exchange(job.source.text, whole) == whole) throw;
        try {
            return build(compiler, job, "-lineinfo", kernel, stop);
        } catch (const Error&) {
            throw Error(first);
        }
    }
}

constexpr const char* type_completer = R"(
template <class T> __device__ auto gridlens_use(T** pointer, int) -> decltype(void(sizeof(T))) {
    struct Holder { T value; };
    asm volatile("" : : "l"(&((Holder*)pointer)->value));
}
template <class T> __device__ void gridlens_use(T*, long) {}
template <class... Parameters> __device__ void gridlens_use_all(void (*)(Parameters...)) {
    (gridlens_use((Parameters*)nullptr, 0), ...);
}
template <class Kernel> __global__ void gridlens_complete() { gridlens_use_all(Kernel()); }
)";

/// The debug info leaves out the size of a struct that the kernel never looks into, as when it only casts the pointer.
/// Compiling once more, with code that does, brings it in.
Signature complete_signature(compile::Compiler& compiler, compile::Job job, const Build& debug,
                             const compile::dwarf::Entries& entries, const std::stop_token& stop) {
    Signature signature = compile::read_signature(entries, debug.kernel());
    if (std::ranges::none_of(signature, [](const Parameter& parameter) { return parameter.type.is_incomplete; }))
        return signature;
    job.source.text += type_completer;
    job.instantiate = "gridlens_complete<decltype(&" + compile::function_name(debug.entry) + ")>";
    job.options.emplace_back("-G");
    try {
        const ptx::Module module = ptx::parse(compiler.compile(job, stop).ptx);
        if (const ptx::Function* kernel = module.function(debug.entry))
            return compile::read_signature(compile::dwarf::read_entries(module), *kernel);
    } catch (const Error& error) {
        // An overloaded kernel cannot be named so; its unknown types then count as bytes.
        if (error.problem() != Problem::CompileFailed) throw;
    }
    return signature;
}

}  // namespace

CompiledKernel compile_kernel(compile::Compiler& compiler, const Source& source, const std::string& kernel,
                              int architecture, const std::stop_token& stop) {
    const compile::Toolkit& toolkit = compiler.toolkit();
    compile::Job job = make_job(toolkit, source, kernel, architecture);
    const Build optimised = build_device_code(compiler, job, kernel, stop);
    const Build debug = build(compiler, job, "-G", kernel, stop);
    const IsUserFile is_user_file = [&](const std::string& path) {
        return path.find("__nv_nvrtc_builtin_header") == std::string::npos && !path.ends_with(source::wrapper_file) &&
               (toolkit.include_folder.empty() || !path.starts_with(toolkit.include_folder));
    };

    const compile::dwarf::Entries entries = compile::dwarf::read_entries(debug.module);
    CompiledKernel compiled;
    const auto lowered = [&](const Build& built) {
        auto result = std::make_shared<Kernel>(lower(built.module, built.kernel(), is_user_file));
        compile::describe_arrays(debug.module, entries, *result);
        compile::describe_shared_arrays(source, compiled.name, compiled.signature, *result);
        if (&built == &debug) compile::describe_variables(debug.module, entries, *result);
        return result;
    };

    compiled.name = compile::function_name(optimised.entry);
    compiled.signature = complete_signature(compiler, job, debug, entries, stop);
    compiled.ptx = optimised.ptx;
    compiled.entry = optimised.entry;
    compiled.job = job;
    for (const ptx::Variable& variable : optimised.module.variables)
        if (variable.space == ptx::Space::Global) compiled.global_variables.push_back(variable.name);
    compiled.axes = ptx::find_axis_use(optimised.module, optimised.kernel(), source::wrapper_function);
    for (const std::size_t parameter : optimised.kernel().parameters)
        compiled.parameter_bytes.push_back(optimised.kernel().variables[parameter].bytes);
    compiled.optimised = lowered(optimised);
    try {
        compiled.as_written = lowered(debug);
    } catch (const Error& error) {
        compiled.as_written = error;
    }
    return compiled;
}

}  // namespace gridlens
