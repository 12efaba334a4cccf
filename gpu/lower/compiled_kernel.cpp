#include "gpu/lower/compiled_kernel.h"

#include <algorithm>
#include <filesystem>

#include "gpu/compile/build.h"
#include "gpu/compile/clang.h"
#include "gpu/compile/names.h"
#include "gpu/compile/signature.h"
#include "gpu/lower/debug_info.h"
#include "gpu/lower/device_library.h"
#include "gpu/lower/lowering.h"
#include "gpu/lower/shared_declarations.h"
#include "gpu/lower/texture_parameters.h"
#include "gpu/ptx/parser.h"
#include "gpu/source/formula.h"
#include "gpu/source/host_lines.h"
#include "gpu/source/outline.h"

namespace gridlens {
namespace {

using compile::Build;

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
Signature complete_signature(compile::Compiler& compiler, const Build& debug, const compile::dwarf::Entries& entries,
                             const std::stop_token& stop) {
    // Other compilers may describe a kernel in their debug info, and yet leave out its parameters.
    const auto has_parameters = [&](const auto& entry) {
        return entry.second.describes(debug.kernel()) &&
               std::ranges::any_of(entry.second.children, [&](std::uint64_t child) {
                   return entries.contains(child) && entries.at(child).tag == compile::dwarf::Tag::FormalParameter;
               });
    };
    if (!debug.job && std::ranges::none_of(entries, has_parameters)) return compile::infer_signature(debug.kernel());
    Signature signature = compile::read_signature(entries, debug.kernel());
    if (!debug.job ||
        std::ranges::none_of(signature, [](const Parameter& parameter) { return parameter.type.is_incomplete; }))
        return signature;
    compile::CompileJob job = *debug.job;
    job.source.text += type_completer;
    job.instantiate = "gridlens_complete<decltype(&" + compile::function_name(debug.entry) + ")>";
    job.options.emplace_back("-G");
    try {
        const ptx::Module module = ptx::parse(compiler.compile(job, stop).ptx);
        if (const ptx::Function* kernel = module.function(debug.entry))
            return compile::read_signature(compile::dwarf::read_entries(module), *kernel);
    } catch (const Error& error) {
        // `decltype` cannot name an overloaded kernel. Its incomplete types are then treated as bytes.
        if (error.kind() != ErrorKind::CompileFailed) throw;
    }
    return signature;
}

/// A template that nothing instantiates has no code, but can still be chosen.
std::vector<std::string> kernels_in(const Build& built, const Source& source) {
    std::vector<std::string> names = compile::kernel_names(built.module);
    const source::Outline outline(source.text);
    for (const source::Item& item : outline.items())
        if (item.kind == source::Item::Kernel && item.tokens[0].is("template") &&
            std::ranges::count(names, item.name, source::bare_name) == 0)
            names.emplace_back(item.name);
    return names;
}

}  // namespace

std::vector<std::string> list_kernels(compile::Compiler& compiler, const Source& source, int architecture,
                                      const std::stop_token& stop) {
    return kernels_in(compile::build_optimised(compiler, source, std::nullopt, architecture, stop), source);
}

CompiledKernel compile_kernel(compile::Compiler& compiler, const Source& source, const std::string& kernel,
                              int architecture, const std::stop_token& stop) {
    const compile::Toolkit& toolkit = compiler.toolkit();
    Build optimised = compile::build_optimised(compiler, source, kernel, architecture, stop);
    Build debug = compile::build_debug(compiler, source, optimised, kernel, stop);
    const IsUserFile is_user_file = [&](const std::string& path) {
        if (optimised.job && optimised.job->is_whole_file) return !path.starts_with('/');
        if (path.starts_with(compile::mingw_folder()) || path.ends_with("gridlens_declarations.h") ||
            path.ends_with("gridlens_device_side.h"))
            return false;
        return path.find("__nv_nvrtc_builtin_header") == std::string::npos && !path.ends_with(source::wrapper_file) &&
               (toolkit.include_folder.empty() ||
                !std::filesystem::path(path).generic_string().starts_with(toolkit.include_folder));
    };

    const compile::dwarf::Entries entries = compile::dwarf::read_entries(debug.module);
    CompiledKernel compiled;
    const auto lowered = [&](const Build& built) {
        auto result = std::make_shared<Kernel>(lower(built.module, built.kernel(), is_user_file));
        describe_arrays(debug.module, entries, *result);
        describe_shared_arrays(source, compiled.name, compiled.signature, *result);
        if (&built == &debug) describe_variables(debug.module, entries, *result);
        return result;
    };

    compiled.name = compile::function_name(optimised.entry);
    compiled.signature = complete_signature(compiler, debug, entries, stop);
    compiled.ptx = optimised.ptx;
    compiled.entry = optimised.entry;
    compiled.job = optimised.job;
    compiled.host_error = optimised.host_error;
    compiled.kernels_in_file = kernels_in(optimised, source);
    for (const ptx::Variable& variable : optimised.module.variables)
        if (variable.space == ptx::Space::Global) compiled.global_variables.push_back(variable.name);
    compiled.axes = ptx::find_axis_use(optimised.module, optimised.kernel(), source::wrapper_function);
    // Cooperative groups read all three axes to number the threads, so only the axes that the user names count.
    if (source.text.find("cooperative_groups") != std::string::npos) {
        const auto names = [&](const std::string& axis) {
            return source.mentions("Idx." + axis) || source.mentions("index()." + axis);
        };
        compiled.axes.rank = std::min(compiled.axes.rank, names("z") ? 3 : names("y") ? 2 : 1);
    }
    for (const std::size_t parameter : optimised.kernel().parameters)
        compiled.parameter_bytes.push_back(optimised.kernel().variables[parameter].bytes);
    describe_texture_parameters(source, optimised.kernel(), compiled.signature);
    for (Build* built : {&optimised, &debug}) link_device_library(compiler, built->module, architecture);
    compiled.optimised = lowered(optimised);
    try {
        compiled.debug_build = lowered(debug);
    } catch (const Error& error) {
        compiled.debug_build = error;
    }
    return compiled;
}

}  // namespace gridlens
