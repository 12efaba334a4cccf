#include "gpu/compile/compiled_kernel.h"

#include "gpu/compile/names.h"
#include "gpu/compile/signature.h"
#include "gpu/ptx/parser.h"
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

}  // namespace

CompiledKernel compile_kernel(compile::Compiler& compiler, const Source& source, const std::string& kernel,
                              int architecture, const std::stop_token& stop) {
    const compile::Toolkit& toolkit = compiler.toolkit();
    const compile::Job job = make_job(toolkit, source, kernel, architecture);
    const Build optimised = build(compiler, job, "-lineinfo", kernel, stop);
    const Build debug = build(compiler, job, "-G", kernel, stop);
    const IsUserFile is_user_file = [&](const std::string& path) {
        return path.find("__nv_nvrtc_builtin_header") == std::string::npos &&
               (toolkit.include_folder.empty() || !path.starts_with(toolkit.include_folder));
    };

    CompiledKernel compiled;
    compiled.name = compile::function_name(optimised.entry);
    compiled.signature = compile::read_signature(debug.module, debug.kernel());
    compiled.ptx = optimised.ptx;
    compiled.entry = optimised.entry;
    for (const ptx::Variable& variable : optimised.module.variables)
        if (variable.space == ptx::Space::Global) compiled.global_variables.push_back(variable.name);
    compiled.axes = ptx::find_axis_use(optimised.module, optimised.kernel());
    compiled.optimised = std::make_shared<Kernel>(lower(optimised.module, optimised.kernel(), is_user_file));
    try {
        compiled.as_written = std::make_shared<Kernel>(lower(debug.module, debug.kernel(), is_user_file));
    } catch (const Error& error) {
        compiled.as_written = error;
    }
    return compiled;
}

}  // namespace gridlens
