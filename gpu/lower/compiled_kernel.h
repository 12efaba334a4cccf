#pragma once

#include <memory>
#include <variant>

#include "gpu/compile/compiler.h"
#include "gpu/lower/kernel.h"
#include "gpu/model/error.h"
#include "gpu/ptx/axis_use.h"

namespace gridlens {

/// One kernel, compiled twice: optimised, as it would really run, and with `-G`, which follows the source as written.
struct CompiledKernel {
    std::string name;  ///< As in the source.
    Signature signature;
    std::vector<std::size_t> parameter_bytes;
    ptx::AxisUse axes;
    std::vector<std::string> kernels_in_file;  ///< All kernels in the same file, each by a name that selects it.
    std::optional<Error> host_error;           ///< Why only the device code could be compiled.

    // The optimised build as the compiler left it, which is what gets timed.
    std::string ptx, entry;
    std::optional<compile::CompileJob> job;  ///< The job that compiled it. Empty if the user supplied PTX.
    std::vector<std::string> global_variables;

    std::shared_ptr<const Kernel> optimised;
    /// The `-G` build, or why it cannot be traced.
    std::variant<std::shared_ptr<const Kernel>, Error> debug_build;

    /// The optimiser can remove a `malloc`, so both builds are asked.
    [[nodiscard]] bool uses_heap() const {
        return optimised->uses_heap || (debug_build_if_any() && debug_build_if_any()->uses_heap);
    }

    /// The `-G` build, or null if it cannot be traced.
    [[nodiscard]] std::shared_ptr<const Kernel> debug_build_if_any() const {
        return debug_build.index() == 0 ? std::get<0>(debug_build) : nullptr;
    }
};

CompiledKernel compile_kernel(compile::Compiler& compiler, const Source& source, const std::string& kernel,
                              int architecture, const std::stop_token& stop = {});

/// The names that `CompiledKernel::kernels_in_file` would hold. Works even if none of the kernels can be traced.
std::vector<std::string> list_kernels(compile::Compiler& compiler, const Source& source, int architecture,
                                      const std::stop_token& stop = {});

}  // namespace gridlens
