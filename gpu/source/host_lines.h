#pragma once

#include <map>

#include "gpu/expression/evaluator.h"
#include "gpu/model/scenario.h"

namespace gridlens::source {

/// What the *host lines* of a text say about a launch. Host lines are the CPU code that was pasted with a kernel, such
/// as `dim3 block(16, 16);` and the `<<<…>>>` call. Their arithmetic is evaluated, but they are never run.
struct HostLaunch {
    std::optional<Dim3> block;
    /// Formulas in terms of the kernel's parameters and `blockDim`, so that they stay right when the user changes one
    /// of those. Empty if unknown.
    AxisSizes grid;
    std::string shared_bytes;
    std::map<std::string, std::string> scalars;
    /// What is ignored: the functions that the lines call, and the other kernels that they launch.
    std::vector<std::string> not_run;
    std::vector<std::string> not_understood;  ///< Parts of the launch that are more than arithmetic.

    bool operator==(const HostLaunch&) const = default;
};

/// Reads the first launch of `kernel`. Failing that, it reads the first launch of a kernel that the text does not
/// define, and failing that, `dim3` variables whose names suggest a grid or a block.
HostLaunch read_host_launch(const Source& source, const std::string& kernel, const Signature& signature);

/// The kernels that host lines launch, with any template arguments.
std::vector<std::string> launched_kernels(const Source& source);

/// The values of macros and of variables outside functions.
std::map<std::string, Number, std::less<>> read_constants(const Source& source);

/// Strips the namespace, template arguments and parameters: `image::scale<float>` becomes `scale`.
std::string bare_name(const std::string& kernel);

}  // namespace gridlens::source
