#pragma once

#include <memory>
#include <variant>

#include "gpu/compile/compiler.h"
#include "gpu/model/error.h"
#include "gpu/ptx/axis_use.h"
#include "gpu/trace/kernel.h"

namespace gridlens {

/// One kernel of one source, in both builds.
struct CompiledKernel {
    std::string name;  ///< As in the source.
    Signature signature;
    std::vector<std::size_t> parameter_bytes;
    ptx::AxisUse axes;
    std::vector<std::string> neighbours;  ///< All the kernels of its file, by names that choose them.
    std::optional<Error> host_error;      ///< Why only the device code could be compiled.

    // The optimised build as the compiler left it, which is what gets timed.
    std::string ptx, entry;
    std::optional<compile::Job> job;  ///< What made it, unless it came as PTX.
    std::vector<std::string> global_variables;

    std::shared_ptr<const Kernel> optimised;
    /// The `-G` build, or why it cannot be traced.
    std::variant<std::shared_ptr<const Kernel>, Error> as_written;

    /// Null where it cannot be traced.
    [[nodiscard]] std::shared_ptr<const Kernel> as_written_if_any() const {
        return as_written.index() == 0 ? std::get<0>(as_written) : nullptr;
    }
};

CompiledKernel compile_kernel(compile::Compiler& compiler, const Source& source, const std::string& kernel,
                              int architecture, const std::stop_token& stop = {});

/// As `CompiledKernel::neighbours`, whether or not any of them can run.
std::vector<std::string> list_kernels(compile::Compiler& compiler, const Source& source, int architecture,
                                      const std::stop_token& stop = {});

}  // namespace gridlens
