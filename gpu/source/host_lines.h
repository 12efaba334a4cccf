#pragma once

#include <map>

#include "gpu/model/scenario.h"
#include "gpu/source/expression.h"

namespace gridlens::source {

/// What a text's host lines say about a launch. They are read for their arithmetic, and never run.
struct HostLaunch {
    std::optional<Dim3> block;
    /// In terms of the kernel's parameters and `blockDim`, so that they follow when those are changed. Empty if
    /// unknown.
    AxisSizes grid;
    std::string shared_bytes;
    std::map<std::string, std::string> scalars;
    /// The functions that the lines call, and the kernels that they launch in vain.
    std::vector<std::string> not_run;
    std::vector<std::string> not_understood;  ///< Parts of the launch that are more than arithmetic.

    bool operator==(const HostLaunch&) const = default;
};

/// Takes the first launch of `kernel`, or else the first of a kernel that is defined nowhere, or else loose `dim3`s.
HostLaunch read_host_launch(const Source& source, const std::string& kernel, const Signature& signature);

/// The kernels that host lines launch, with any template arguments.
std::vector<std::string> launched_kernels(const Source& source);

/// The values of macros and of variables outside functions.
std::map<std::string, Number, std::less<>> read_constants(const Source& source);

/// `scale` of `image::scale<float>`.
std::string bare_name(const std::string& kernel);

}  // namespace gridlens::source
